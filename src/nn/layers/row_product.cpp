#include "nn/layers/row_product.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

#include "compute/integers.hpp"
#include "compute/internals.hpp"
#include "compute/shapes.hpp"
#include "nn/kernels/sources.hpp"
#include "nn/tensor/fusion.hpp"
#include "nn/tensor/target.hpp"

namespace treadle::nn {
namespace {

using namespace compute;

/// With four outputs each they read a line of 128 bytes. Narrow strips give every multiprocessor some.
constexpr std::int64_t kGpuLanes = 8;
constexpr std::int64_t kFour = 4;
/// Other GPUs may allow fewer to a kernel with so many registers.
constexpr std::int64_t kItemsOnNvidia = 512;

std::int64_t stepOf(const Weights& weights) {
  return std::gcd(std::gcd(weights.block, weights.channels), weights.bits == 0 ? 8 : 32);
}

bool isInFours(const Array& array) {
  return (array.dtype() == DType::Float32 || array.dtype() == DType::Float16) &&
         std::cmp_greater_equal(alignmentOf(array), kFour * sizeOf(array.dtype()));
}

class RowProduct final : public Head {
 public:
  RowProduct(Array x, std::shared_ptr<const Weights> weights, const Dims& order)
      : x_(std::move(x)), weights_(std::move(weights)), order_(order) {}

  [[nodiscard]] Dims order() const override { return order_; }

  void launch(const Fusion& ending) const override {
    const Weights& weights = *weights_;
    const Properties& device = target().properties();
    const std::int64_t step = stepOf(weights);
    const std::int64_t steps = weights.channels / step;
    const std::int64_t lanes = device.isGpu ? kGpuLanes : target().lanes();
    const std::int64_t vectors = device.isGpu ? kFour : weights.vectors;
    const std::int64_t items = device.nvidiaArchitecture != 0 ? device.groupItems(kItemsOnNvidia) : device.groupItems();
    const std::int64_t slices = device.isGpu ? std::min(powerOfTwoAbove(steps), items / lanes) : 1;

    Kernel kernel("multiply_row", kernels::kRowProduct);
    kernel.memory("x", x_).memory("weights", weights.packed).pass("outputs", weights.outputs).pass("steps", steps);
    weights.passCodes(kernel);
    kernel.define("WIDTH", weights.width()).define("VECTORS", vectors).define("IS_ON_GPU", device.isGpu ? 1 : 0);
    kernel.define("STEP", step).define("STEPS_OF_BLOCK", weights.block / step);
    kernel.define("HAS_TERNARY", device.isGpu || device.vectorBytes == 64 ? 1 : 0);
    kernel.pass("infinity", std::numeric_limits<double>::infinity(), DType::Float32);
    ending.attachTo(kernel);
    kernel.runGroups(divideUp(weights.outputs, vectors * lanes), lanes, slices);
  }

 private:
  Array x_;
  std::shared_ptr<const Weights> weights_;
  Dims order_;
};

}  // namespace

bool suitsRowProduct(const Weights& weights) {
  if (weights.groups != 1 || volume(weights.taps) != 1 || weights.channels == 0) return false;
  if (weights.bits != 0) return stepOf(weights) * weights.bits >= Weights::kWordBits;
  return target().properties().isGpu && stepOf(weights) >= kFour && isInFours(weights.packed);
}

std::shared_ptr<const Head> rowProduct(const Array& x, std::shared_ptr<const Weights> weights, const Dims& order) {
  if (x.size() != weights->channels || x.strides()[4] != 1 || (target().properties().isGpu && !isInFours(x)))
    return nullptr;
  return std::make_shared<RowProduct>(x, std::move(weights), order);
}

}  // namespace treadle::nn
