// MNN's element-wise operators. Its truth values are int32.
#include <algorithm>

#include "nn/import/mnn/layer.hpp"

namespace treadle::nn::mnn {
namespace {

using compute::require;
using schema::BinaryKind;
using schema::OpType;
using schema::UnaryKind;

/// Gives the result the rank and the format of the operand that has the most axes.
Value broadcast(const Value& result, const Values& operands) {
  const Value& widest = *std::ranges::max_element(
      operands, {}, [](const Value& operand) { return operand.rank.value_or(std::int64_t{kMaxRank} + 1); });
  return result.withRank(widest.rank).withFormat(widest.format);
}

Value truth(Layer& layer, const Value& condition) { return layer.cast(condition.withType(DType::Bool), DType::Int32); }

Value floorDivide(Layer& layer, const Value& a, const Value& b) {
  if (a.dtype == DType::Float32) return layer.add("Floor", {layer.add("Div", {a, b})});
  return layer.add("Div", {layer.add("Sub", {a, layer.add("Mod", {a, b})}), b});
}

Value combine(Layer& layer, BinaryKind kind, const Value& a, const Value& b) {
  const std::string_view name = schema::EnumNameBinaryKind(kind);
  const bool isFloat = a.dtype == DType::Float32;
  switch (kind) {
    case BinaryKind::Add:
    case BinaryKind::Sub:
    case BinaryKind::Mul:
    case BinaryKind::Div:
    case BinaryKind::Pow:
    case BinaryKind::Min:
    case BinaryKind::Max:
    case BinaryKind::BitwiseAnd:
    case BinaryKind::BitwiseOr:
    case BinaryKind::BitwiseXor:
      return layer.add(name, {a, b});
    case BinaryKind::Greater:
    case BinaryKind::GreaterOrEqual:
    case BinaryKind::Less:
    case BinaryKind::LessOrEqual:
    case BinaryKind::Equal:
      return truth(layer, layer.add(name, {a, b}));
    case BinaryKind::NotEqual:
      return truth(layer, layer.add("Not", {layer.add("Equal", {a, b})}));
    case BinaryKind::Or:
    case BinaryKind::Xor:
      return truth(layer, layer.add(name, {layer.cast(a, DType::Bool), layer.cast(b, DType::Bool)}));
    case BinaryKind::RealDiv:
      return layer.add("Div", {a, b});
    case BinaryKind::FloorDiv:
      return floorDivide(layer, a, b);
    case BinaryKind::Mod:
      return layer.add("Mod", {a, b}, {{"fmod", isFloat}});
    case BinaryKind::FloorMod:
      // Of integers, MNN's has the sign of the dividend, and its Mod that of the divisor.
      if (!isFloat) return layer.add("Mod", {a, b}, {{"fmod", 1}});
      return layer.add("Sub", {a, layer.add("Mul", {floorDivide(layer, a, b), b})});
    case BinaryKind::SquaredDifference: {
      const Value difference = layer.add("Sub", {a, b});
      return layer.add("Mul", {difference, difference});
    }
    default:
      throw Unsupported(name.empty() ? std::to_string(static_cast<int>(kind)) : std::string(name));
  }
}

std::optional<RankSum> rankSumOf(BinaryKind kind, const Value& a, const Value& b) {
  if (!a.rankSum && b.rankSum && kind == BinaryKind::Add) return rankSumOf(kind, b, a);
  if (!a.rankSum || a.rankSum->isWrapped) return std::nullopt;
  const auto& [of, addend, isWrapped] = *a.rankSum;
  if (kind == BinaryKind::Add && b.integers && b.length == 1) return RankSum{of, addend + b.integers->front()};
  const bool isByRank = b.rankSum && b.rankSum->of == of && b.rankSum->addend == 0 && !b.rankSum->isWrapped;
  if (kind == BinaryKind::Mod && isByRank) return RankSum{of, addend, true};
  return std::nullopt;
}

Values binary(Layer& layer) {
  const auto& table = layer.parameters<schema::Binary>();
  require<Unsupported>(table.activation() == 0 || table.activation() == 1, "the activation {}", table.activation());
  Value result = broadcast(combine(layer, table.kind(), layer.input(0), layer.input(1)), layer.inputs());
  result.rankSum = rankSumOf(table.kind(), layer.input(0), layer.input(1));
  return {table.activation() == 1 ? layer.add("Relu", {result}) : result};
}

Values elementwise(Layer& layer) {
  const auto& table = layer.parameters<schema::Elementwise>();
  const std::string_view name = schema::EnumNameElementwiseKind(table.kind());
  require<Unsupported>(!name.empty(), "{}", static_cast<int>(table.kind()));
  require<Unsupported>(bytesOf(table.coefficients()).empty(), "with coefficients");
  Value result = layer.input(0);
  for (std::size_t index = 1; index < layer.inputs().size(); ++index)
    result = layer.add(name, {result, layer.input(index)});
  return {result};
}

/// Halves go away from zero, where ONNX's go to the even neighbour.
Value roundAway(Layer& layer, const Value& x) {
  const Value nearest = layer.add("Round", {x});
  const Value half = layer.add("Mul", {layer.add("Sign", {x}), layer.scalar(0.5F)});
  const Value wentInwards = layer.add("Equal", {layer.add("Sub", {x, nearest}), half});
  return layer.add("Where", {wentInwards, layer.add("Add", {x, half}), nearest});
}

Values unary(Layer& layer) {
  const UnaryKind kind = layer.parameters<schema::Unary>().kind();
  const std::string_view name = schema::EnumNameUnaryKind(kind);
  require<Unsupported>(!name.empty(), "{}", static_cast<int>(kind));
  require<Unsupported>(kind != UnaryKind::ErfInv, "{}", name);
  const Value& x = layer.input(0);
  switch (kind) {
    case UnaryKind::Square:
      return {layer.add("Mul", {x, x})};
    case UnaryKind::Rsqrt:
      return {layer.add("Reciprocal", {layer.add("Sqrt", {x})})};
    case UnaryKind::Log1p:
      return {layer.add("Log", {layer.add("Add", {x, layer.scalar(1)})})};
    case UnaryKind::Expm1:
      return {layer.add("Sub", {layer.add("Exp", {x}), layer.scalar(1)})};
    case UnaryKind::Erfc:
      return {broadcast(layer.add("Sub", {layer.scalar(1), layer.add("Erf", {x})}), {x})};
    case UnaryKind::Round:
      return {roundAway(layer, x)};
    case UnaryKind::TanhGelu:
      return {layer.add("Gelu", {x}, {{"approximate", "tanh"}})};
    case UnaryKind::Silu:
      return {layer.add("Mul", {x, layer.add("Sigmoid", {x})})};
    default:
      // The schema gives the others ONNX's names.
      return {layer.add(name, {x})};
  }
}

Values relu(Layer& layer) {
  const auto* const table = layer.findParameters<schema::Relu>();
  if (table == nullptr || table->slope() == 0) return {layer.add("Relu", {layer.input(0)})};
  return {layer.add("LeakyRelu", {layer.input(0)}, {{"alpha", table->slope()}})};
}

Values clip(Layer& layer) {
  const auto* const table = layer.findParameters<schema::Clip>();
  const Value& x = layer.input(0);
  const Value low = layer.scalar(table != nullptr ? table->low() : 0, x.dtype);
  const Value high = layer.scalar(table != nullptr ? table->high() : 6, x.dtype);
  return {layer.add("Clip", {x, low, high})};
}

Values prelu(Layer& layer) {
  const auto parts = layer.storage().parts(layer.op(), nullptr, {bytesOf(layer.parameters<schema::PRelu>().slopes())});
  return {layer.add("PRelu", {layer.input(0), layer.alongChannels(parts[0].floats(), layer.input(0))})};
}

Values elu(Layer& layer) {
  return {layer.add("Elu", {layer.input(0)}, {{"alpha", layer.parameters<schema::Elu>().alpha()}})};
}

Values selu(Layer& layer) {
  const auto& table = layer.parameters<schema::Selu>();
  return {layer.add("Selu", {layer.input(0)}, {{"alpha", table.alpha()}, {"gamma", table.gamma()}})};
}

Values scale(Layer& layer) {
  const auto& table = layer.parameters<schema::Scale>();
  const auto parts =
      layer.storage().parts(layer.op(), table.external(), {bytesOf(table.scales()), bytesOf(table.bias())});
  const Value& x = layer.input(0);
  const Value scaled = layer.add("Mul", {x, layer.alongChannels(parts[0].floats(), x)});
  return {parts[1].bytes.empty() ? scaled : layer.add("Add", {scaled, layer.alongChannels(parts[1].floats(), x)})};
}

Values cast(Layer& layer) {
  const schema::Element element = layer.parameters<schema::Cast>().to();
  const Value& x = layer.input(0);
  return {layer.cast(element == schema::Element::Bool ? layer.cast(x, DType::Bool) : x, dtypeOf(element))};
}

Values select(Layer& layer) {
  // For a triangle of floats, the converter writes an integer 0.
  const Value otherwise = layer.cast(layer.input(2), layer.input(1).dtype);
  const Value result = layer.add("Where", {layer.cast(layer.input(0), DType::Bool), layer.input(1), otherwise});
  return {broadcast(result.withType(layer.input(1).dtype), layer.inputs())};
}

}  // namespace

Rules arithmeticRules() {
  return {
      {OpType::BinaryOp, binary},
      {OpType::Cast, cast},
      {OpType::CastLike, [](Layer& layer) { return Values{layer.cast(layer.input(0), layer.input(1).dtype)}; }},
      {OpType::ELU, elu},
      {OpType::Eltwise, elementwise},
      {OpType::PReLU, prelu},
      {OpType::ReLU, relu},
      {OpType::ReLU6, clip},
      {OpType::Scale, scale},
      {OpType::Select, select},
      {OpType::Selu, selu},
      {OpType::Sigmoid, [](Layer& layer) { return Values{layer.add("Sigmoid", {layer.input(0)})}; }},
      {OpType::TanH, [](Layer& layer) { return Values{layer.add("Tanh", {layer.input(0)})}; }},
      {OpType::UnaryOp, unary},
  };
}

}  // namespace treadle::nn::mnn
