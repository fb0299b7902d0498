// Operators that sample an image at points that a tensor gives.
#include "compute/names.hpp"
#include "nn/kernels/sources.hpp"
#include "nn/layers/lines.hpp"
#include "nn/layers/products.hpp"
#include "nn/operators/families.hpp"
#include "nn/operators/operands.hpp"
#include "nn/operators/windows.hpp"
#include "nn/tensor/kernel.hpp"

namespace treadle::nn {
namespace {

using compute::require;
using compute::volume;

constexpr std::int64_t kMaxSpatialAxes = 4;

/// As kernels/sample_points.cl describes it.
struct Sampler {
  std::int64_t taps = 2;
  std::int64_t padding = 0;
  bool corners = false;
  bool normalized = false;
};

/// At points of the shape (batch, ..., spatial axes of x). The result has the shape (batch, channels, ...).
Tensor sample(const Tensor& x, const Tensor& points, const Sampler& sampler) {
  const Dims extents = part(x.shape(), 2, x.rank());
  require(std::ssize(extents) <= kMaxSpatialAxes, "a grid has at most {} axes, not {}", kMaxSpatialAxes,
          extents.size());
  require(volume(extents) > 0, "cannot sample the shape {}", x.shape());
  const Dims places = part(points.shape(), 1, points.rank() - 1);
  const Array y = allocate(joined(part(x.shape(), 0, 2), places), x.dtype());
  Kernel kernel("sample_points", kernels::kSamplePoints);
  kernel.define("RANK", std::ssize(extents)).define("TAPS", sampler.taps).define("PADDING", sampler.padding);
  kernel.define("CORNERS", sampler.corners).define("NORMALIZED", sampler.normalized);
  kernel.read("x", x).read("points", points).memory("y", y);
  kernel.read("extents", fromIntegers({extents.begin(), extents.end()}, DType::Int64, {std::ssize(extents)}));
  kernel.pass("channels", x.extent(1)).pass("count", volume(places)).run(x.extent(0) * x.extent(1), volume(places));
  return Tensor(y);
}

Outputs gridSample(Call& call) {
  const Tensor& x = checkLeastRank(call.input(0), 3, "the input");
  const Tensor& grid = checkRank(checkReal(call.input(1), "the grid"), x.rank(), "the grid");
  const std::int64_t axes = x.rank() - 2;
  checkShape(grid, withExtent(withExtent(grid.shape(), 0, x.extent(0)), -1, axes), "the grid");

  std::string mode = call.text("mode", "linear");
  // Before opset 20 they were "bilinear" and "bicubic".
  if (mode.starts_with("bi")) mode.erase(0, 2);
  const Sampler sampler{
      .taps = 1 << compute::named<int>(mode, {"nearest", "linear", "cubic"}),
      .padding = compute::named<int>(call.text("padding_mode", "zeros"), {"zeros", "border", "reflection"}),
      .corners = call.flag("align_corners"),
      .normalized = true};
  const bool isExact = sampler.taps == 1 || compute::kindOf(x.dtype()) == compute::Kind::Real;
  // A grid names the last axis first.
  const Tensor points = slice(grid, -1, axes - 1, axes, -1);
  return {cast(sample(isExact ? x : cast(x, DType::Float32), points, sampler), x.dtype())};
}

Outputs affineGrid(Call& call) {
  const Dims size(call.input(1).integers());
  const std::int64_t axes = std::ssize(size) - 2;
  require(axes == 2 || axes == 3, "the size must have 4 or 5 extents, not {}", size);
  const Tensor theta = checkShape(checkReal(call.input(0), "theta"), {size[0], axes, axes + 1}, "theta");
  const Tensor matrices = widened(unsqueeze(theta, axesBetween(1, 1 + axes)));

  Tensor grid = at(matrices, -1, axes);
  for (std::int64_t axis = 0; axis < axes; ++axis) {
    const std::int64_t extent = checkCount(size[2 + axis], "an extent");
    const std::int64_t steps = call.flag("align_corners") ? extent - 1 : extent;
    const Tensor position = cast(positions(extent, 1 + axis, axes + 2), grid.dtype());
    const Tensor coordinate =
        formula("{2} == 0 ? -1 : (2 * {0} + 1 - {1}) / {2}", grid.dtype(), {position, whole(extent), whole(steps)});
    grid = grid + coordinate * at(matrices, -1, axes - 1 - axis);
  }
  return {precise(cast(grid, theta.dtype()))};
}

/// Where a plain convolution would sample, with the shape (taps, places, spatial axes).
Tensor pointsOf(const Window& window) {
  const std::int64_t axes = std::ssize(window.taps);
  std::vector<Tensor> coordinates;
  for (std::int64_t axis = 0; axis < axes; ++axis) {
    const Tensor coordinate = formula("{0} * {1} + {2} * {3} - {4}", DType::Int64,
                                      {positions(window.taps[axis], axis, 2 * axes), whole(window.dilations[axis]),
                                       positions(window.places[axis], axes + axis, 2 * axes),
                                       whole(window.strides[axis]), whole(window.before[axis])});
    coordinates.push_back(reshape(expand(coordinate, joined(window.taps, window.places)),
                                  {volume(window.taps), volume(window.places), 1}));
  }
  return concat(coordinates, 2);
}

Outputs deformConv(Call& call) {
  const Tensor& x = checkLeastRank(checkReal(call.input(0), "the input"), 3, "the input");
  const Tensor& weights = checkRank(checkType(call.input(1), x.dtype(), "the weights"), x.rank(), "the weights");
  const Window window = windowOf(call, x.shape(), part(weights.shape(), 2, x.rank()));
  const std::int64_t batch = x.extent(0);
  const std::int64_t channels = x.extent(1);
  const std::int64_t outputs = weights.extent(0);
  const std::int64_t groups = checkCount(call.integer("group", 1), "group", 1);
  const std::int64_t shifts = checkCount(call.integer("offset_group", 1), "offset_group", 1);
  require(channels == weights.extent(1) * groups && outputs % groups == 0 && channels % shifts == 0,
          "the shapes {} and {} do not make {} groups and {} groups of offsets", x.shape(), weights.shape(), groups,
          shifts);

  const std::int64_t axes = x.rank() - 2;
  const std::int64_t taps = volume(window.taps);
  const std::int64_t places = volume(window.places);
  const Tensor& given = checkShape(call.input(2), joined({batch, shifts * taps * axes}, window.places), "the offsets");
  const Tensor offsets =
      widened(moveAxis(reshape(checkReal(given, "the offsets"), {batch * shifts, taps, axes, places}), 2, 3));
  const Tensor images = reshape(x, joined({batch * shifts, channels / shifts}, part(x.shape(), 2, x.rank())));
  Tensor columns = sample(images, precise(offsets + cast(pointsOf(window), offsets.dtype())), {});
  if (const auto mask = call.optional(4)) {
    checkShape(*mask, joined({batch, shifts * taps}, window.places), "the mask");
    columns = columns * reshape(*mask, {batch * shifts, 1, taps, places});
  }

  const std::int64_t depth = weights.extent(1) * taps;
  const Tensor sums =
      matmul(reshape(weights, {groups, outputs / groups, depth}), reshape(columns, {batch, groups, depth, places}));
  Tensor y = reshape(sums, joined({batch, outputs}, window.places));
  if (const auto bias = call.optional(3))
    y = y + unsqueeze(checkShape(*bias, {outputs}, "the bias"), axesBetween(1, 1 + axes));
  return {y};
}

}  // namespace

Operators samplingOperators() {
  return {{"AffineGrid", affineGrid}, {"DeformConv", deformConv}, {"GridSample", gridSample}};
}

}  // namespace treadle::nn
