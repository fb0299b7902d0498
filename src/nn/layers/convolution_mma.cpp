#include "nn/layers/convolution_mma.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "blas/gemm/mma.hpp"
#include "compute/integers.hpp"
#include "compute/internals.hpp"
#include "compute/shapes.hpp"
#include "compute/tape.hpp"
#include "compute/types.hpp"
#include "nn/kernels/sources.hpp"
#include "nn/layers/convolution_wgmma.hpp"
#include "nn/tensor/fusion.hpp"
#include "nn/tensor/target.hpp"
#include "nn/tensor/views.hpp"
#include "treadle/operations.hpp"

namespace treadle::nn {
namespace {

using namespace compute;

/// The kernel counts in 32 bits.
constexpr std::int64_t kMostCount = std::numeric_limits<std::int32_t>::max() / 2;
constexpr std::int64_t kMostPaddedTaps = 32;

/// The channels that one aligned copy of up to 16 bytes can take.
std::int64_t lanesOf(const Array& x, std::int64_t channels) {
  if (x.strides()[4] != 1) return 1;
  std::int64_t lanes = std::gcd(alignmentOf(x) / static_cast<std::int64_t>(sizeOf(x.dtype())), channels);
  for (std::size_t axis = 0; axis < 4; ++axis) {
    if (x.shape()[axis] > 1) lanes = std::gcd(lanes, x.strides()[axis]);
  }
  return lanes;
}

/// Along each spatial axis, the extent that the window covers.
Dims reachOf(const Window& window) {
  Dims reach;
  for (std::size_t axis = 0; axis < 3; ++axis) reach.append(window.reach(axis));
  return reach;
}

bool isPadded(const Array& x, const Window& window) {
  return window.before != repeated(3, 0) ||
         !std::ranges::equal(reachOf(window), part(x.shape(), 1, 4), std::less_equal());
}

class Convolution final : public Head {
 public:
  Convolution(Array x, std::shared_ptr<const Weights> weights, const Window& window, const Dims& order)
      : x_(std::move(x)), weights_(std::move(weights)), window_(window), order_(order) {}

  [[nodiscard]] Dims order() const override { return order_; }

  void launch(const Fusion& ending) const override {
    const Weights& weights = *weights_;
    const Properties& device = target().properties();
    const std::int64_t rows = x_.shape()[0] * volume(window_.places);
    const std::int64_t depth = volume(window_.taps) * weights.channels;
    const blas::Cut cut = blas::chooseCut({weights.groups, rows, weights.outputs, depth}, 1, blas::mmaModel(x_.dtype()),
                                          device.computeUnits);
    const std::int64_t rowTiles = divideUp(rows, cut.rows);
    const std::int64_t columnTiles = divideUp(weights.outputs, cut.columns);
    const std::int64_t groups = weights.groups * rowTiles * columnTiles;
    const blas::Pipeline pipeline({.input = x_.dtype(), .isAAlongDepth = true}, cut.rows, cut.columns, 16, groups,
                                  device);

    Kernel kernel("convolve_mma", kernels::kConvolveMma);
    passInput(kernel);
    kernel.buffer("weights", x_.dtype() == DType::Float16 ? weights.packed : weights.widened.value(), false);
    kernel.pass("channels", weights.channels).pass("outputs", weights.outputs).pass("panels", weights.panels());
    kernel.pass("rows", rows).pass("depth", depth).pass("row_tiles", rowTiles).pass("column_tiles", columnTiles);
    kernel.define("WIDTH", weights.width()).define("TILE_ROWS", cut.rows).define("TILE_COLUMNS", cut.columns);
    kernel.define("A_ALONG_DEPTH", 1).define("B_ALONG_DEPTH", 0).add(pipeline.definitions(x_.dtype()));
    kernel.add(fmt::format("#define INPUT {}\n", storedName(x_.dtype())));
    if (weights.outputs % Fusion::kRunLanes == 0 && ending.isInRuns()) {
      ending.attachInRuns(kernel);
    } else {
      ending.attachTo(kernel);
    }
    kernel.runGroups(groups, pipeline.items());
  }

 private:
  void passInput(Kernel& kernel) const {
    Dims tapSteps = window_.dilations;
    for (std::size_t axis = 0; axis < 3; ++axis) tapSteps[axis] *= x_.strides()[axis + 1];
    kernel.memory("x", x_).pass("x_steps", part(x_.strides(), 0, 4)).pass("channel_step", x_.strides()[4]);
    kernel.pass("extents", part(x_.shape(), 1, 4)).pass("places", window_.places).pass("strides", window_.strides);
    kernel.pass("before", window_.before).pass("dilations", window_.dilations);
    kernel.pass("taps", window_.taps).pass("tap_steps", tapSteps);
    kernel.define("X_LANES", lanesOf(x_, weights_->channels)).define("HAS_TAPS", volume(window_.taps) > 1 ? 1 : 0);
    kernel.define("IS_PADDED", isPadded(x_, window_) ? 1 : 0);
  }

  Array x_;
  std::shared_ptr<const Weights> weights_;
  Window window_;
  Dims order_;
};

}  // namespace

std::shared_ptr<const Head> convolutionOnTensorCores(const Array& x, const std::shared_ptr<Weights>& weights,
                                                     const Window& window, const Dims& order) {
  const bool isHalf = x.dtype() == DType::Float16;
  if (!target().hasTensorCores() || weights->bits != 0 || weights->packed.dtype() != DType::Float16 ||
      (isHalf && lanesOf(x, weights->channels) == 1)) {
    return nullptr;
  }
  const std::int64_t rows = x.shape()[0] * volume(window.places);
  const std::int64_t largest =
      std::max({rows, std::ranges::max(reachOf(window)), memoryOf(x).bytes() / 2, weights->packed.size()});
  if (x.size() == 0 || largest > kMostCount ||
      (isPadded(x, window) && window.taps[0] + window.taps[1] + window.taps[2] > kMostPaddedTaps)) {
    return nullptr;
  }
  if (isHalf && lanesOf(x, weights->channels) == 8) {
    if (auto head = convolutionOnHopper(x, weights, window, order)) return head;
  }
  // An input of float32 may have any range. TF32 keeps that, and has the digits of float16.
  if (!isHalf && !weights->widened) {
    std::optional<Tape::Pause> pause;
    if (!weights->varies) pause.emplace();
    weights->widened = astype(weights->packed, DType::Float32);
  }
  return std::make_shared<Convolution>(x, weights, window, order);
}

}  // namespace treadle::nn
