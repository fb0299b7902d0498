#include "nn/layers/winograd.hpp"

#include "compute/integers.hpp"
#include "compute/shapes.hpp"
#include "compute/tape.hpp"
#include "nn/kernels/sources.hpp"
#include "nn/layers/convolution.hpp"
#include "nn/tensor/fusion.hpp"
#include "nn/tensor/target.hpp"
#include "nn/tensor/views.hpp"

namespace treadle::nn {
namespace {

using namespace compute;

constexpr std::int64_t kSide = 4;
constexpr std::int64_t kPoints = 36;
/// With fewer, reading four times the weights takes longer than the products that are saved.
constexpr std::int64_t kLeastTiles = 16;
/// With fewer, the transforms do.
constexpr std::int64_t kLeastChannels = 32;

/// Along the batch, down and across.
Dims tilesOf(std::int64_t batch, const Dims& places) {
  return {batch, divideUp(places[0], kSide), divideUp(places[1], kSide)};
}

/// Each point of a transformed tile is a group.
std::shared_ptr<Weights> transform(const Weights& weights) {
  const Tape::Pause pause;
  auto result = std::make_shared<Weights>(weights);
  result->groups = kPoints;
  result->taps = {};
  result->packed = allocate({kPoints, weights.panels(), 1, weights.channels, weights.width()}, DType::Float32);
  Kernel("transform_weights", kernels::kWinograd)
      .memory("weights", weights.packed)
      .memory("points", result->packed)
      .run(weights.panels(), weights.channels * weights.width());
  return result;
}

class Untransform final : public Head {
 public:
  Untransform(Array points, const Dims& tiles, const Dims& places)
      : points_(std::move(points)), tiles_(tiles), places_(places) {}

  [[nodiscard]] Dims order() const override { return channelsLastOrder(4); }

  void launch(const Fusion& ending) const override {
    Kernel kernel("transform_results", kernels::kWinograd);
    kernel.memory("points", points_).pass("tiles", tiles_).pass("places", places_);
    ending.attachTo(kernel);
    kernel.run(volume(tiles_), points_.shape()[1] / kPoints);
  }

 private:
  Array points_;
  Dims tiles_;
  Dims places_;
};

}  // namespace

// The transforms magnify rounding errors, so the weights and the products must be float32.
bool suitsWinograd(const Tensor& x, const Weights& weights, const Window& window) {
  return window.taps == Dims{3, 3} && window.strides == Dims{1, 1} && window.dilations == Dims{1, 1} &&
         weights.groups == 1 && weights.packed.dtype() == DType::Float32 && !weights.varies &&
         target().options.precision != Precision::Float16 &&
         std::min(weights.channels, weights.outputs) >= kLeastChannels &&
         volume(tilesOf(x.extent(0), window.places)) >= kLeastTiles;
}

Tensor convolveWinograd(const Tensor& x, Weights& weights, const Window& window) {
  if (!weights.winograd) weights.winograd = transform(weights);
  const Dims tiles = tilesOf(x.extent(0), window.places);
  const Array source = channelsLast(x);
  const Array points = allocate({volume(tiles), kPoints * weights.channels}, DType::Float32);
  Kernel("transform_input", kernels::kWinograd)
      .memory("x", source)
      .pass("steps", part(source.strides(), 0, 4))
      .pass("extents", part(x.shape(), 2, 4))
      .pass("before", window.before)
      .pass("tiles", tiles)
      .memory("points", points)
      .run(volume(tiles), weights.channels);
  const Array products = project(Tensor(points), weights.winograd).array();
  return resultOf(std::make_shared<Untransform>(products, tiles, window.places),
                  joined({x.extent(0), weights.outputs}, window.places), DType::Float32);
}

}  // namespace treadle::nn
