#include "nn/layers/weights.hpp"

#include <algorithm>
#include <limits>
#include <ranges>

#include "compute/integers.hpp"
#include "compute/require.hpp"
#include "compute/shapes.hpp"
#include "compute/types.hpp"
#include "nn/kernels/sources.hpp"
#include "nn/layers/convolution.hpp"
#include "nn/tensor/data.hpp"
#include "nn/tensor/kernel.hpp"
#include "nn/tensor/target.hpp"
#include "nn/tensor/views.hpp"

namespace treadle::nn {
namespace {

using namespace compute;

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr std::int64_t kUsualInt4Block = 32;
// The last layer of a language model has a few huge inputs, which magnify the errors of 4 bits beyond use.
constexpr std::int64_t kLeastWords = 16384;
constexpr std::int64_t kLeastWordsPerChannel = 6;

/// With as many rows, they fill the registers.
std::int64_t mostVectors() { return target().lanes() >= 16 ? 4 : 2; }

/// Narrow panels waste less on padding, and load more for each product.
std::int64_t vectorsFor(std::int64_t outputs) {
  const auto cost = [&](std::int64_t vectors) {
    constexpr std::array kSlowness{1.5, 1.1, 1.02, 1.0};
    return static_cast<double>(roundUp(outputs, vectors * target().lanes())) * kSlowness.at(vectors - 1);
  };
  return std::ranges::min(std::views::iota(std::int64_t{1}, mostVectors() + 1), {}, cost);
}

/// Each block's least and greatest values get the first and the last code.
Quantized quantize(const Tensor& weights, std::int64_t bits, std::int64_t block) {
  const std::int64_t outputs = weights.extent(0);
  const std::int64_t channels = weights.extent(1);
  const std::int64_t blocks = divideUp(channels, block);
  const auto inBlocks = [&](double filler) {
    const Dims missing{0, (blocks * block) - channels, 0};
    return reshape(pad(weights, {0, 0, 0}, missing, Tensor::scalar(filler, weights.dtype())), {outputs, blocks, -1});
  };
  // What fills a short last block must be no extreme of it.
  const Tensor values = inBlocks(kInfinity);
  const Tensor offsets = contiguous(cast(fold(Fold::Min, values, {2}), DType::Float32));
  const Tensor scales = contiguous(formula(fmt::format("({{0}} - {{1}}) / {}", (1 << bits) - 1), DType::Float32,
                                           {fold(Fold::Max, inBlocks(-kInfinity), {2}), offsets}));
  const Tensor codes =
      formula("{2} > 0 ? convert_uchar_sat_rte(({0} - {1}) / {2}) : 0", DType::UInt8, {values, offsets, scales});
  return {slice(reshape(codes, {outputs, blocks * block, -1}), 1, 0, channels), scales, offsets, bits, block};
}

std::optional<Quantized> quantizedFor(const Tensor& weights, const Dims& flat) {
  if (const auto& stored = weights.data().quantized) {
    if (std::optional<Quantized> codes = stored(/*isTransposed=*/false)) return codes;
  }
  const Precision precision = target().options.precision;
  const bool isEligible = !weights.varies() && workingOf(weights.dtype()) == DType::Float32 && weights.size() > 0;
  if (!isEligible || (precision != Precision::Int8 && precision != Precision::Int4)) return std::nullopt;
  const bool isInt4 = precision == Precision::Int4;
  const std::int64_t asked = target().options.block.value_or(isInt4 ? kUsualInt4Block : 0);
  const bool isVocabulary = flat[0] >= kLeastWords && flat[0] >= kLeastWordsPerChannel * flat[1];
  return quantize(reshape(weights, flat), isInt4 && !isVocabulary ? 4 : 8,
                  asked == 0 ? flat[1] : std::min(asked, flat[1]));
}

/// `source` is (outputs of all groups, channels, taps).
Array pack(const Weights& weights, const Tensor& source, DType stored, std::int64_t bits = 0) {
  const std::int64_t inWord = bits == 0 ? 1 : Weights::kWordBits / bits;
  const Dims rows{weights.groups, weights.panels(), source.extent(2), divideUp(source.extent(1), inWord)};
  Array packed = allocate(joined(rows, {weights.width()}), stored);
  Kernel("pack_panels", kernels::kPanels)
      .memory("source", source.array())
      .pass("strides", source.array().strides())
      .pass("extents", rows)
      .pass("outputs", weights.outputs)
      .pass("channels", source.extent(1))
      .memory("packed", packed)
      .define("BITS", bits)
      .run(volume(rows), weights.width());
  return packed;
}

}  // namespace

std::int64_t Weights::width() const { return vectors * target().lanes(); }
std::int64_t Weights::panels() const { return divideUp(outputs, width()); }

void Weights::passCodes(Kernel& kernel) const {
  kernel.define("BITS", bits).define("HAS_OFFSETS", offsets ? 1 : 0);
  if (scales) kernel.memory("scales", *scales).pass("block", block).pass("blocks", divideUp(channels, block));
  if (offsets) kernel.memory("offsets", *offsets);
}

Tensor dequantized(const Quantized& weights) {
  const auto decode = [weights] {
    const auto& [codes, scales, offsets, bits, block, isCentred] = weights;
    const Tensor blocks =
        formula("{0} / {1}", DType::Int64,
                {positions(codes.extent(1)), Tensor::scalar(static_cast<double>(block), DType::Int64)});
    const auto spread = [&](const Tensor& values) {
      return unsqueeze(gather(values, blocks, 1), axesBetween(2, codes.rank()));
    };
    return formula("{0} * {1} + {2}", DType::Float32, {codes, spread(scales), spread(offsets)});
  };
  Tensor result = later(decode, weights.codes.shape(), DType::Float32);
  result.data().quantized = [weights](bool isTransposed) {
    return isTransposed ? std::nullopt : std::optional(weights);
  };
  return result;
}

std::shared_ptr<Weights> packWeights(const Tensor& weights, std::int64_t groups) {
  require(weights.rank() >= 2 && groups > 0 && weights.extent(0) % groups == 0,
          "weights of the shape {} do not make {} groups", weights.shape(), groups);
  auto result = std::make_shared<Weights>(Weights{.dtype = weights.dtype(),
                                                  .groups = groups,
                                                  .outputs = weights.extent(0) / groups,
                                                  .channels = weights.extent(1),
                                                  .taps = part(weights.shape(), 2, weights.rank()),
                                                  .packed = allocate({0}, weights.dtype()),
                                                  .varies = weights.varies()});
  const Dims flat{weights.extent(0), result->channels, volume(result->taps)};
  if (result->isDepthwise()) {
    result->packed = copyOf(permute(reshape(weights, {flat[0], flat[2]}), {1, 0}));
  } else if (const std::optional<Quantized> quantized = quantizedFor(weights, flat)) {
    result->vectors = mostVectors();
    result->bits = quantized->bits;
    result->block = quantized->block;
    result->packed = pack(*result, reshape(quantized->codes, flat), DType::UInt32, result->bits);
    const DType ofScales = quantized->scales.dtype() == DType::Float16 ? DType::Float16 : DType::Float32;
    result->scales = pack(*result, reshape(quantized->scales, {flat[0], -1, 1}), ofScales);
    if (!quantized->isCentred)
      result->offsets = pack(*result, reshape(quantized->offsets, {flat[0], -1, 1}), DType::Float32);
  } else {
    const bool isNarrow =
        target().options.precision == Precision::Float16 && weights.dtype() == DType::Float32 && !weights.data().isHuge;
    result->vectors = target().usesImages() ? 4 : vectorsFor(result->outputs);
    result->packed = pack(*result, reshape(weights, flat), isNarrow ? DType::Float16 : weights.dtype());
  }
  return result;
}

}  // namespace treadle::nn
