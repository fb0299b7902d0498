// Normalisations. Their statistics are in float32 at least.
#include "compute/shapes.hpp"
#include "nn/operators/families.hpp"
#include "nn/operators/operands.hpp"
#include "nn/tensor/views.hpp"

namespace treadle::nn {
namespace {

using namespace compute;

Tensor inverseDeviation(const Call& call, const Tensor& variance) {
  return formula("1 / sqrt({0})", variance.dtype(), {variance + call.number("epsilon", 1e-5)});
}

struct Moments {
  Tensor mean;
  Tensor variance;
};

Moments momentsOf(const Tensor& x, const Dims& axes) {
  const Tensor mean = fold(Fold::Mean, x, axes);
  return {mean, fold(Fold::Mean, formula("({0} - {1}) * ({0} - {1})", x.dtype(), {x, mean}), axes)};
}

Tensor standardized(const Call& call, const Tensor& x, const Dims& axes) {
  const auto [mean, variance] = momentsOf(x, axes);
  return (x - mean) * inverseDeviation(call, variance);
}

Tensor affine(const Tensor& x, const Tensor& scale, const std::optional<Tensor>& bias, DType dtype) {
  const Tensor result =
      bias ? formula("{0} * {1} + {2}", dtype, {x, scale, *bias}) : formula("{0} * {1}", dtype, {x, scale});
  require(result.shape() == x.shape(), "the scale and the bias do not broadcast to the shape {}", x.shape());
  return result;
}

Tensor inputOf(const Call& call, std::int64_t leastRank) {
  return widened(checkLeastRank(checkReal(call.input(0), "the input"), leastRank, "the input"));
}

/// So that it broadcasts along axis 1.
Tensor perChannel(const Tensor& values, const Tensor& x) {
  checkShape(values, {x.extent(1)}, "a value for each channel");
  return reshape(cast(values, x.dtype()), joined({-1}, repeated(x.rank() - 2, 1)));
}

Outputs layerNormalization(Call& call) {
  const Tensor x = inputOf(call, 1);
  const Dims axes = axesBetween(checkAxis(call.integer("axis", -1), x.rank()), x.rank());
  const auto [mean, variance] = momentsOf(x, axes);
  const Tensor inverse = inverseDeviation(call, variance);
  const DType stash = call.type("stash_type", DType::Float32);
  return {bounded(affine((x - mean) * inverse, call.input(1), call.optional(2), call.input(0).dtype())),
          cast(mean, stash), cast(inverse, stash)};
}

Outputs rmsNormalization(Call& call) {
  const Tensor x = inputOf(call, 1);
  const Dims axes = axesBetween(checkAxis(call.integer("axis", -1), x.rank()), x.rank());
  const Tensor inverse = inverseDeviation(call, fold(Fold::Mean, x * x, axes));
  return {bounded(affine(x * inverse, call.input(1), std::nullopt, call.input(1).dtype()))};
}

Outputs trainBatch(const Call& call, const Tensor& x) {
  const auto [mean, variance] = momentsOf(x, joined({0}, axesBetween(2, x.rank())));
  const double momentum = call.number("momentum", 0.9);
  const auto updated = [&](const Tensor& old, const Tensor& now) {
    return cast(reshape((perChannel(old, x) * momentum) + (now * (1 - momentum)), {-1}), old.dtype());
  };
  return {affine((x - mean) * inverseDeviation(call, variance), perChannel(call.input(1), x),
                 perChannel(call.input(2), x), call.input(0).dtype()),
          updated(call.input(3), mean), updated(call.input(4), variance)};
}

Outputs batchNormalization(Call& call) {
  const Tensor x = inputOf(call, 2);
  if (call.flag("training_mode")) return trainBatch(call, x);
  const auto [scale, bias] = call.prepare({1, 2, 3, 4}, [&] {
    const auto input = [&](std::size_t index) { return reshape(perChannel(call.input(index), x), {-1}); };
    const Tensor factor = input(1) * inverseDeviation(call, input(4));
    return std::pair(contiguous(factor), contiguous(input(2) - (input(3) * factor)));
  });
  return {affine(x, perChannel(scale, x), perChannel(bias, x), call.input(0).dtype())};
}

Outputs instanceNormalization(Call& call) {
  const Tensor x = inputOf(call, 3);
  return {affine(standardized(call, x, axesBetween(2, x.rank())), perChannel(call.input(1), x),
                 perChannel(call.input(2), x), call.input(0).dtype())};
}

// Before opset 21, the scale and the bias have a value for each group.
Outputs groupNormalization(Call& call) {
  const Tensor x = inputOf(call, 2);
  const std::int64_t groups = checkCount(call.integer("num_groups"), "the number of groups", 1);
  require(x.extent(1) % groups == 0, "{} channels do not make {} groups", x.extent(1), groups);
  const std::int64_t members = x.extent(1) / groups;
  const Tensor grouped = reshape(x, {x.extent(0), groups, members, volume(part(x.shape(), 2, x.rank()))});
  const Dims shape{groups, call.opset() < 21 ? 1 : members, 1};
  return {reshape(affine(standardized(call, grouped, {2, 3}), reshape(call.input(1), shape),
                         reshape(call.input(2), shape), call.input(0).dtype()),
                  x.shape())};
}

Outputs meanVarianceNormalization(Call& call) {
  const Tensor x = inputOf(call, 1);
  const Dims axes = call.dims("axes", Dims{0, 2, 3});
  const auto [mean, variance] = momentsOf(x, axes.empty() ? axesBetween(0, x.rank()) : axes);
  const Tensor epsilon = Tensor::scalar(call.number("epsilon", 1e-9), x.dtype());
  return {formula("({0} - {1}) / (sqrt({2}) + {3})", call.input(0).dtype(), {x, mean, variance, epsilon})};
}

Outputs lpNormalization(Call& call) {
  const Tensor x = inputOf(call, 1);
  const std::int64_t order = call.integer("p", 2);
  require(order == 1 || order == 2, "p must be 1 or 2, not {}", order);
  const Tensor sum =
      fold(Fold::Sum, formula(order == 1 ? "fabs({0})" : "{0} * {0}", x.dtype(), {x}), {call.integer("axis", -1)});
  return {formula(order == 1 ? "{1} == 0 ? 0 : {0} / {1}" : "{1} == 0 ? 0 : {0} / sqrt({1})", call.input(0).dtype(),
                  {x, sum})};
}

}  // namespace

Operators normalizationOperators() {
  return {
      {"BatchNormalization", batchNormalization},
      {"GroupNormalization", groupNormalization},
      {"InstanceNormalization", instanceNormalization},
      {"LayerNormalization", layerNormalization},
      {"LpNormalization", lpNormalization},
      {"MeanVarianceNormalization", meanVarianceNormalization},
      {"RMSNormalization", rmsNormalization},
  };
}

}  // namespace treadle::nn
