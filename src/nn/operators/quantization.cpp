// Integers that stand for reals, by a scale and a zero point.
#include "compute/integers.hpp"
#include "nn/layers/convolution.hpp"
#include "nn/layers/lines.hpp"
#include "nn/layers/products.hpp"
#include "nn/operators/families.hpp"
#include "nn/operators/operands.hpp"
#include "nn/operators/windows.hpp"
#include "nn/tensor/data.hpp"
#include "nn/tensor/target.hpp"

namespace treadle::nn {
namespace {

using compute::require;

// ONNX's numbers for the types of 4 bits.
constexpr std::int64_t kUInt4 = 21;
constexpr std::int64_t kInt4 = 22;

/// A scale or zero point for all of x, for each position along an axis or for each block there, so that it broadcasts.
Tensor spread(const Tensor& parameter, const Dims& shape, std::int64_t axis, std::int64_t block = 0) {
  if (parameter.size() == 1 && (block == 0 || parameter.rank() == 0)) return reshape(parameter, {});
  const Lines lines(shape, axis);
  if (block == 0) {
    checkShape(parameter, {lines.length}, "a scale or zero point");
    return reshape(parameter, withExtent(repeated(std::ssize(shape), 1), axis, lines.length));
  }
  checkShape(parameter, withExtent(shape, axis, compute::divideUp(lines.length, block)), "a scale or zero point");
  return gather(parameter, positions(lines.length) / whole(block), axis);
}

Tensor spread(const Call& call, const Tensor& parameter) {
  return spread(parameter, call.input(0).shape(), call.integer("axis", 1),
                checkCount(call.integer("block_size", 0), "block_size"));
}

/// The nearest code, of so many bits, to a real in units of the scale. It has the type of the zero point.
Tensor toCodes(const Tensor& units, const Tensor& zero, std::int64_t bits = 0) {
  const DType dtype = checkInteger(zero, "the codes").dtype();
  require(sizeOf(dtype) <= 2, "codes cannot be {}", dtype);
  if (bits == 0) bits = 8 * static_cast<std::int64_t>(sizeOf(dtype));
  const std::int64_t least = compute::isSigned(dtype) ? -(std::int64_t{1} << (bits - 1)) : 0;
  const std::int64_t most = least + (std::int64_t{1} << bits) - 1;
  return formula(fmt::format("fmin(fmax((float)rint({{0}}) + {{1}}, {}.0f), {}.0f)", least, most), dtype,
                 {units, zero});
}

Outputs quantizeLinear(Call& call) {
  const std::int64_t wanted = call.integer("output_dtype", 0);
  const std::optional<Tensor> given = call.optional(2);
  const Tensor zero = given ? *given : Tensor::scalar(0, wanted == 0 ? DType::UInt8 : call.type("output_dtype"));
  if (wanted != 0) checkType(zero, call.type("output_dtype"), "the zero point");
  const bool hasNibbles = wanted == kUInt4 || wanted == kInt4 || (given && call.isConstant(2) && zero.hasNibbles());

  const Tensor& scale = call.input(1);
  const DType own = compute::kindOf(scale.dtype()) == compute::Kind::Real ? scale.dtype() : DType::Float32;
  const DType precision = call.integer("precision", 0) == 0 ? own : call.type("precision");
  const Tensor units =
      checkReal(cast(call.input(0), precision), "the precision") / spread(call, cast(scale, precision));
  return {toCodes(cast(widened(units), precision), spread(call, zero), hasNibbles ? 4 : 0)};
}

/// The inputs and attributes of DequantizeLinear.
struct Coded {
  Tensor codes;
  Tensor scale;
  Tensor zero;
  std::int64_t axis;
  std::int64_t block;
  bool hasZero;

  [[nodiscard]] Tensor decoded(DType dtype) const {
    return formula("((float){0} - {1}) * {2}", dtype,
                   {codes, spread(zero, codes.shape(), axis, block), spread(scale, codes.shape(), axis, block)});
  }

  /// Scales may be for all weights, for each output, or for the blocks of a matrix's channels.
  [[nodiscard]] std::optional<Quantized> asWeights(bool isTransposed) const {
    const auto oriented = [&](const Tensor& x) { return isTransposed && x.rank() == 2 ? permute(x, {1, 0}) : x; };
    const Tensor weights = oriented(codes);
    const bool isWhole = scale.size() == 1 && zero.size() == 1;
    const bool isAlongOutputs = !isWhole && compute::checkAxis(axis, codes.rank()) == (isTransposed ? 1 : 0);
    const bool isBlocked = !isWhole && !isAlongOutputs && block != 0 && codes.rank() == 2;
    if (!isWhole && !isBlocked && (!isAlongOutputs || block != 0)) return std::nullopt;

    const std::int64_t channels = isBlocked ? block : weights.extent(1);
    const Dims shape{weights.extent(0), compute::divideUp(weights.extent(1), channels)};
    const auto table = [&](const Tensor& x) {
      if (!isBlocked || x.rank() == 0) return expand(reshape(x, {-1, 1}), shape);
      return oriented(checkShape(x, isTransposed ? Dims{shape[1], shape[0]} : shape, "a scale or zero point"));
    };
    const std::int64_t bits = codes.hasNibbles() ? 4 : 8;
    const Tensor bias = whole(compute::isSigned(codes.dtype()) ? 1 << (bits - 1) : 0);
    return Quantized{formula("{0} + {1}", DType::UInt8, {weights, bias}),
                     table(scale),
                     formula("-({0} + {1}) * {2}", DType::Float32, {table(zero), bias, table(scale)}),
                     bits,
                     channels,
                     compute::isSigned(codes.dtype()) && !hasZero};
  }
};

Outputs dequantizeLinear(Call& call) {
  const Tensor& x = checkInteger(call.input(0), "the codes");
  const Coded coded{x,
                    checkReal(call.input(1), "the scale"),
                    checkType(call.optional(2).value_or(Tensor::scalar(0, x.dtype())), x.dtype(), "the zero point"),
                    call.integer("axis", 1),
                    checkCount(call.integer("block_size", 0), "block_size"),
                    call.optional(2).has_value()};
  const DType dtype = call.integer("output_dtype", 0) == 0 ? coded.scale.dtype() : call.type("output_dtype");
  if (target().varies || sizeOf(x.dtype()) != 1 || x.rank() < 2 || x.size() == 0 ||
      compute::workingOf(dtype) != DType::Float32)
    return {coded.decoded(dtype)};
  Tensor weights = later([coded, dtype] { return coded.decoded(dtype); }, x.shape(), dtype);
  weights.data().quantized = [coded](bool isTransposed) { return coded.asWeights(isTransposed); };
  return {weights};
}

Outputs dynamicQuantizeLinear(Call& call) {
  const Tensor& x = checkType(call.input(0), DType::Float32, "the input");
  const auto bound = [&](Fold kind) {
    return x.size() == 0 ? Tensor::scalar(0, x.dtype()) : reshape(fold(kind, flattened(x), {0}), {});
  };
  const Tensor least = formula("fmin({0}, 0.0f)", x.dtype(), {bound(Fold::Min)});
  const Tensor range = formula("fmax({0}, 0.0f) - {1}", x.dtype(), {bound(Fold::Max), least});
  const Tensor scale = precise(formula("{0} == 0 ? 1 : {0} / 255", x.dtype(), {range}));
  const Tensor zero = toCodes(least / scale * -1, Tensor::scalar(0, DType::UInt8));
  return {toCodes(x / scale, zero), scale, zero};
}

/// As int32, less a zero point that broadcasts.
Tensor centred(const Tensor& codes, const Tensor& zero) {
  checkType(zero, checkInteger(codes, "the codes").dtype(), "the zero point");
  return checkShape(formula("(int){0} - {1}", DType::Int32, {codes, zero}), codes.shape(), "codes less zero points");
}

Tensor zeroPoint(const Call& call, std::size_t codes, std::size_t zero) {
  return call.optional(zero).value_or(Tensor::scalar(0, call.input(codes).dtype()));
}

/// A list of the first factor's parameters has one for each row, and one of the second's has one for each column.
Tensor ofRows(const Tensor& parameter) {
  if (parameter.size() == 1) return reshape(parameter, {});
  return parameter.rank() == 1 ? unsqueeze(parameter, {1}) : parameter;
}

Tensor ofColumns(const Tensor& parameter) { return parameter.size() == 1 ? reshape(parameter, {}) : parameter; }

/// Which inputs are the factors of a product, and their zero points.
struct Factors {
  std::size_t first;
  std::size_t firstZero;
  std::size_t second;
  std::size_t secondZero;
};

constexpr Factors kIntegerFactors{.first = 0, .firstZero = 2, .second = 1, .secondZero = 3};
constexpr Factors kScaledFactors{.first = 0, .firstZero = 2, .second = 3, .secondZero = 5};

Tensor multiplyCodes(Call& call, const Factors& at) {
  const Tensor a = centred(call.input(at.first), ofRows(zeroPoint(call, at.first, at.firstZero)));
  const auto b = [&] { return centred(call.input(at.second), ofColumns(zeroPoint(call, at.second, at.secondZero))); };
  if (call.input(at.second).rank() != 2 || !call.isConstant(at.second)) return matmul(a, b());
  return project(a, call.prepare({at.second, at.secondZero}, [&] { return packWeights(permute(b(), {1, 0})); }));
}

Tensor convolveCodes(Call& call, const Factors& at) {
  const Tensor& x = call.input(at.first);
  const Dims shape = checkLeastRank(call.input(at.second), 3, "the weights").shape();
  const Window window = windowOf(call, x.shape(), part(shape, 2, std::ssize(shape)));
  const auto weights = call.prepare({at.second, at.secondZero}, [&] {
    const Tensor zero = spread(zeroPoint(call, at.second, at.secondZero), shape, 0);
    return packWeights(centred(call.input(at.second), zero), call.integer("group", 1));
  });
  return convolve(centred(x, reshape(zeroPoint(call, at.first, at.firstZero), {})), weights, window);
}

/// The sums, which are in units of the product of two scales, as codes of the scale and zero point in inputs 6 and 7.
Tensor requantize(const Call& call, const Tensor& sums, const Tensor& firstScale, const Tensor& secondScale) {
  const Tensor units =
      formula("(float){0} * ({1} * {2} / {3})", DType::Float32, {sums, firstScale, secondScale, ofRows(call.input(6))});
  return toCodes(units, ofRows(call.input(7)));
}

Outputs qLinearMatMul(Call& call) {
  return {requantize(call, multiplyCodes(call, kScaledFactors), ofRows(call.input(1)), ofColumns(call.input(4)))};
}

Outputs qLinearConv(Call& call) {
  Tensor sums = convolveCodes(call, kScaledFactors);
  if (const auto bias = call.optional(8)) sums = sums + spread(*bias, sums.shape(), 1);
  return {requantize(call, sums, reshape(call.input(1), {}), spread(call.input(4), sums.shape(), 1))};
}

}  // namespace

Operators quantizationOperators() {
  return {
      {"ConvInteger", [](Call& call) -> Outputs { return {convolveCodes(call, kIntegerFactors)}; }},
      {"DequantizeLinear", dequantizeLinear},
      {"DynamicQuantizeLinear", dynamicQuantizeLinear},
      {"MatMulInteger", [](Call& call) -> Outputs { return {multiplyCodes(call, kIntegerFactors)}; }},
      {"QLinearConv", qLinearConv},
      {"QLinearMatMul", qLinearMatMul},
      {"QuantizeLinear", quantizeLinear},
  };
}

}  // namespace treadle::nn
