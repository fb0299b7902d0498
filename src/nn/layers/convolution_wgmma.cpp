#include "nn/layers/convolution_wgmma.hpp"

#include <algorithm>
#include <bit>

#include "blas/gemm/wgmma.hpp"
#include "compute/integers.hpp"
#include "compute/internals.hpp"
#include "compute/shapes.hpp"
#include "nn/kernels/sources.hpp"
#include "nn/tensor/fusion.hpp"
#include "nn/tensor/target.hpp"
#include "nn/tensor/views.hpp"

namespace treadle::nn {
namespace {

using namespace compute;

/// With fewer, most of the smallest tile would be empty.
constexpr std::int64_t kLeastRows = 48;

/// The input as the copy engine sees it: across, down, and along the batch.
struct Plane {
  Dims extents;
  Dims strides;
  Dims places;
};

std::optional<Plane> planeOf(const Array& x, const Window& window) {
  Dims places = joined({x.shape()[0]}, window.places);
  Dims strides = part(x.strides(), 0, 4);
  Dims extents = part(x.shape(), 0, 4);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (window.strides[axis] == 1) continue;
    // Only a single tap lets the map skip pixels.
    if (window.taps[axis] != 1 || window.before[axis] != 0) return std::nullopt;
    extents[axis + 1] = divideUp(extents[axis + 1], window.strides[axis]);
    strides[axis + 1] *= window.strides[axis];
  }
  if (volume(window.taps) == 1 && window.before == repeated(3, 0) && extents == places) {
    if (const std::optional<Dims> even = reshapedStrides(places, strides, {volume(places)}))
      return Plane{{volume(places), 1, 1}, {(*even)[0], 0, 0}, {volume(places), 1, 1}};
  }
  if (extents[1] != 1 || places[1] != 1 || window.taps[0] != 1 || window.before[0] != 0) return std::nullopt;
  return Plane{select(extents, {3, 2, 0}), select(strides, {3, 2, 0}), select(places, {3, 2, 0})};
}

Dims boxesIn(const Dims& places, const Dims& box) {
  return {divideUp(places[0], box[0]), divideUp(places[1], box[1]), divideUp(places[2], box[2])};
}

/// The box of so many pixels that wastes the fewest, and of those the widest.
Dims boxOf(std::int64_t pixels, const Dims& places) {
  Dims best{pixels, 1, 1};
  for (std::int64_t across = pixels; across >= 1; across /= 2) {
    for (std::int64_t down = pixels / across; down >= 1; down /= 2) {
      const Dims box{across, down, pixels / across / down};
      if (volume(boxesIn(places, box)) < volume(boxesIn(places, best))) best = box;
    }
  }
  return best;
}

class Convolution final : public Head {
 public:
  Convolution(Array x, const Plane& plane, std::shared_ptr<const Weights> weights, const Window& window,
              const Dims& order)
      : x_(std::move(x)), plane_(plane), weights_(std::move(weights)), window_(window), order_(order) {}

  [[nodiscard]] Dims order() const override { return order_; }

  void launch(const Fusion& ending) const override {
    const Weights& weights = *weights_;
    const std::int64_t units = target().properties().computeUnits;
    const std::int64_t depth = volume(window_.taps) * weights.channels;
    const blas::Cut cut =
        blas::chooseCut({1, volume(plane_.places), weights.outputs, depth}, 1, blas::kWgmmaModel, units);
    const Dims box = boxOf(cut.rows, plane_.places);
    const Dims boxes = boxesIn(plane_.places, box);
    const std::int64_t columnTiles = divideUp(weights.outputs, cut.columns);
    const std::int64_t tiles = volume(boxes) * columnTiles;
    const auto axis = [&](std::size_t i) { return blas::MapAxis{plane_.extents[i], plane_.strides[i], box[i]}; };
    const auto bits = [&](std::size_t i) { return std::countr_zero(static_cast<std::uint64_t>(box[i])); };
    const std::int64_t width = weights.width();

    Kernel kernel("convolve_wgmma", kernels::kConvolveWgmma);
    kernel.map("x_map", x_, blas::mapOfLines(x_.offset(), weights.channels, {axis(0), axis(1), axis(2)}));
    kernel.map("weights_map", weights.packed,
               blas::mapOfLines(0, width, {{depth, width, blas::kWgmmaLine}, {weights.panels(), depth * width, 1}}));
    kernel.pass("extents", plane_.places).pass("box_bits", Dims{bits(0), bits(1), bits(2)}).pass("boxes", boxes);
    kernel.pass("taps", select(window_.taps, {2, 1})).pass("dilations", select(window_.dilations, {2, 1}));
    kernel.pass("before", select(window_.before, {2, 1})).pass("channels", weights.channels);
    kernel.pass("outputs", weights.outputs).pass("column_tiles", columnTiles).pass("tiles", tiles);
    kernel.define("WIDTH", width).define("TILE_ROWS", cut.rows).define("TILE_COLUMNS", cut.columns);
    kernel.define("A_ALONG_DEPTH", 1).define("B_ALONG_DEPTH", 0);
    kernel.add(blas::defineWgmma(DType::Float16, cut.rows, cut.columns));
    ending.isInRuns() ? ending.attachInRuns(kernel) : ending.attachTo(kernel);
    kernel.runGroups(std::min(tiles, units), blas::wgmmaItems(cut.rows));
  }

 private:
  Array x_;
  Plane plane_;
  std::shared_ptr<const Weights> weights_;
  Window window_;
  Dims order_;
};

}  // namespace

std::shared_ptr<const Head> convolutionOnHopper(const Array& x, const std::shared_ptr<Weights>& weights,
                                                const Window& window, const Dims& order) {
  const std::int64_t taps = volume(window.taps);
  const bool hasWholeLines =
      weights->width() % blas::kWgmmaLine == 0 && (taps == 1 || weights->channels % blas::kWgmmaLine == 0);
  if (!blas::hasWgmma(contextOf(x.device())) || weights->groups != 1 || !hasWholeLines ||
      taps * weights->channels < blas::kWgmmaLine || x.shape()[0] * volume(window.places) < kLeastRows) {
    return nullptr;
  }
  const std::optional<Plane> plane = planeOf(x, window);
  const auto goesForward = [](std::int64_t extent, std::int64_t stride) { return extent == 1 || stride > 0; };
  if (!plane || !std::ranges::equal(plane->extents, plane->strides, goesForward)) return nullptr;
  return std::make_shared<Convolution>(x, *plane, weights, window, order);
}

}  // namespace treadle::nn
