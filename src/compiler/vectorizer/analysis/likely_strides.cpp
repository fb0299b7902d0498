#include "compiler/vectorizer/analysis/likely_strides.hpp"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

namespace treadle::compiler {
namespace {

using namespace llvm;
using namespace llvm::PatternMatch;
using Because = LikelyStride::Because;

constexpr unsigned kMaxDepth = 24;
/// Keeps the products of strides and lane counts far from overflow. LLVM makes an int of a size_t by shifting it up by
/// 32 bits and back.
constexpr unsigned kMaxStrideBits = 48;

bool isInteger(const Type* type) {
  return type->isIntegerTy() && type->getIntegerBitWidth() > 1 && type->getIntegerBitWidth() <= 64;
}

}  // namespace

std::optional<LikelyStride> LikelyStrides::of(const Value* value) {
  if (const Shape shape = shapes_.of(value); shape.isLinear) {
    if (!isIntN(kMaxStrideBits, shape.stride)) return std::nullopt;
    return LikelyStride{Because::Proven, shape.stride};
  }
  // The entry stays empty while its operands are visited, which ends cycles.
  const auto [entry, isNew] = guesses_.try_emplace(value);
  if (!isNew) return entry->second;
  const auto* instruction = dyn_cast<Instruction>(value);
  if (!instruction || depth_ == kMaxDepth) return std::nullopt;
  if (!isInteger(value->getType()) && !value->getType()->isPointerTy()) return std::nullopt;
  ++depth_;
  std::optional<LikelyStride> result = guess(*instruction);
  --depth_;
  if (result && !isIntN(kMaxStrideBits, result->stride)) result.reset();
  return guesses_[value] = result;
}

Shape LikelyStrides::likelyShape(const Value* value) {
  const std::optional<LikelyStride> likely = of(value);
  return likely ? Shape::strided(likely->stride) : Shape::varying();
}

std::optional<LikelyStride> LikelyStrides::guess(const Instruction& instruction) {
  if (const auto* phi = dyn_cast<PHINode>(&instruction)) return guessPhi(*phi);
  if (!isa<BinaryOperator, CastInst, GetElementPtrInst, SelectInst, MinMaxIntrinsic, FreezeInst>(instruction)) {
    return std::nullopt;
  }
  const Shape shape = inferShape(instruction, [this](const Value* operand) { return likelyShape(operand); });
  if (shape.isLinear) return LikelyStride{Because::Arithmetic, shape.stride};
  if (const auto* select = dyn_cast<SelectInst>(&instruction)) return guessSelect(*select);

  const Shape first = likelyShape(instruction.getOperand(0));
  if (isa<SExtInst, ZExtInst>(instruction) && first.isLinear) return LikelyStride{Because::NoWrap, first.stride};
  if (!isa<BinaryOperator, MinMaxIntrinsic>(instruction)) return std::nullopt;
  const Shape second = likelyShape(instruction.getOperand(1));
  if (first.isStrided() && second.isUniform()) return guessWithUniform(instruction, 0);
  if (first.isUniform() && second.isStrided() && instruction.isCommutative()) return guessWithUniform(instruction, 1);
  return std::nullopt;
}

std::optional<LikelyStride> LikelyStrides::guessWithUniform(const Instruction& instruction, unsigned moving) {
  const std::int64_t stride = likelyShape(instruction.getOperand(moving)).stride;
  const std::uint64_t span = static_cast<std::uint64_t>(std::abs(stride)) * (columns_ - 1);
  const APInt* constant = nullptr;
  match(instruction.getOperand(1 - moving), m_APInt(constant));
  const auto unless = [&](bool hopeless, Because because, std::int64_t result) {
    return hopeless ? std::nullopt : std::optional(LikelyStride{because, result, moving});
  };

  switch (instruction.getOpcode()) {
    case Instruction::Call:
      return LikelyStride{Because::Unclamped, stride, moving};
    case Instruction::URem:
    case Instruction::SRem:
      return unless(constant && constant->ule(span), Because::Remainder, stride);
    case Instruction::UDiv:
    case Instruction::SDiv:
      return unless(constant && constant->ule(span), Because::Quotient, 0);
    case Instruction::LShr:
    case Instruction::AShr:
      if (constant && constant->ule(countr_zero(static_cast<std::uint64_t>(stride)))) {
        return LikelyStride{Because::NoWrap, stride >> constant->getZExtValue()};
      }
      return unless(constant && constant->ult(bit_width(span)), Because::Quotient, 0);
    case Instruction::And:
      if (constant && constant->isNegatedPowerOf2()) return unless((-*constant).ule(span), Because::Quotient, 0);
      if (constant && !constant->isMask())
        return unless(constant->countr_zero() < Log2_64_Ceil(span + 1), Because::Observed, 0);
      return unless(constant && constant->ult(span), Because::LowBits, stride);
    case Instruction::Or:
    case Instruction::Xor:
      return unless(stride != 1 || (constant && constant->urem(columns_) != 0), Because::HighBits, stride);
    default:
      return std::nullopt;
  }
}

std::optional<LikelyStride> LikelyStrides::guessSelect(const SelectInst& select) {
  const Shape ifTrue = likelyShape(select.getTrueValue());
  const Shape ifFalse = likelyShape(select.getFalseValue());
  if (ifTrue.isStrided() && ifTrue == ifFalse) return LikelyStride{Because::Observed, ifTrue.stride};
  if (ifTrue.isStrided() && ifFalse.isUniform()) return LikelyStride{Because::Selected, ifTrue.stride, 1};
  if (ifFalse.isStrided() && ifTrue.isUniform()) return LikelyStride{Because::Selected, ifFalse.stride, 2};
  return std::nullopt;
}

std::optional<LikelyStride> LikelyStrides::guessPhi(const PHINode& phi) {
  std::optional<Shape> shape;
  for (const Value* incoming : phi.incoming_values()) {
    const auto withoutPhi = [&](const Value* operand) {
      return operand == &phi ? Shape::strided(1) : shapes_.of(operand);
    };
    const auto* step = dyn_cast<Instruction>(incoming);
    const bool advances = step && isa<BinaryOperator, GetElementPtrInst>(step) && step->getOperand(0) == &phi &&
                          inferShape(*step, withoutPhi).stride == 1;
    if (advances || isa<UndefValue>(incoming)) continue;
    shape = shape ? either(*shape, likelyShape(incoming)) : likelyShape(incoming);
  }
  if (!shape || !shape->isStrided()) return std::nullopt;
  return LikelyStride{Because::Observed, shape->stride};
}

}  // namespace treadle::compiler
