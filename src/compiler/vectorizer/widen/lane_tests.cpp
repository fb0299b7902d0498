#include "compiler/vectorizer/widen/lane_tests.hpp"

#include <llvm/IR/PatternMatch.h>

namespace treadle::compiler {
namespace {

using namespace llvm;
using namespace llvm::PatternMatch;

/// Beyond this, one test of the vector is cheaper than scalar tests of what it was made from.
constexpr unsigned kMaxDepth = 6;

Value* createVectorAllTest(WideCode& code, const Value* flag, bool wanted) {
  IRBuilder<>& builder = code.builder;
  Value* bits = createLaneBits(builder, builder.CreateFreeze(code.vector(flag)));
  return builder.CreateICmpEQ(bits, ConstantInt::getSigned(bits->getType(), wanted ? -1 : 0));
}

/// Compares `first` to `first + span` with `bound`.
Value* createRangeTest(IRBuilderBase& builder, CmpInst::Predicate predicate, Value* first, std::int64_t span,
                       Value* bound) {
  if (predicate == CmpInst::ICMP_EQ) return builder.getFalse();
  Value* last = createOffset(builder, first, span);
  Value* lowest = span > 0 ? first : last;
  Value* highest = span > 0 ? last : first;
  if (predicate == CmpInst::ICMP_NE) {
    return builder.CreateICmpUGT(builder.CreateSub(bound, lowest), builder.CreateSub(highest, lowest));
  }
  const bool boundsAbove = ICmpInst::isLT(predicate) || ICmpInst::isLE(predicate);
  return createBoth(builder, createNoWrapTest(builder, first, span, CmpInst::isSigned(predicate)),
                    builder.CreateICmp(predicate, boundsAbove ? highest : lowest, bound));
}

/// Null unless one operand is a strided integer and the other is the same along the row.
Value* createComparisonTest(WideCode& code, const ICmpInst& comparison, bool wanted) {
  CmpInst::Predicate predicate = wanted ? comparison.getPredicate() : comparison.getInversePredicate();
  const Value* moving = comparison.getOperand(0);
  const Value* bound = comparison.getOperand(1);
  if (code.shapes.of(bound).isStrided()) {
    std::swap(moving, bound);
    predicate = CmpInst::getSwappedPredicate(predicate);
  }
  const Shape shape = code.shapes.of(moving);
  if (!shape.isStrided() || !code.shapes.of(bound).isUniformInRow() || !moving->getType()->isIntegerTy())
    return nullptr;
  std::int64_t span = 0;
  if (MulOverflow<std::int64_t>(shape.stride, code.layout.columns - 1, span) != 0) return nullptr;
  if (!isIntN(moving->getType()->getIntegerBitWidth(), span)) return nullptr;

  Value* result = code.builder.getTrue();
  for (const auto [first, limit] : zip_equal(code.bases(moving), code.bases(bound))) {
    result = createBoth(code.builder, result, createRangeTest(code.builder, predicate, first, span, limit));
  }
  return result;
}

/// Null if `flag` has to be tested as a vector.
Value* createScalarAllTest(WideCode& code, const Value* flag, bool wanted, unsigned depth) {
  IRBuilder<>& builder = code.builder;
  if (code.shapes.of(flag).isUniformInRow()) {
    Value* result = builder.getTrue();
    for (Value* row : code.bases(flag)) result = createBoth(builder, result, wanted ? row : builder.CreateNot(row));
    return result;
  }
  if (const auto* comparison = dyn_cast<ICmpInst>(flag)) return createComparisonTest(code, *comparison, wanted);
  if (depth == kMaxDepth) return nullptr;
  const Value* a = nullptr;
  const Value* b = nullptr;
  if (match(flag, m_Freeze(m_Value(a)))) return createScalarAllTest(code, a, wanted, depth);
  if (match(flag, m_Not(m_Value(a)))) return createScalarAllTest(code, a, !wanted, depth);
  if (wanted ? match(flag, m_LogicalAnd(m_Value(a), m_Value(b))) : match(flag, m_LogicalOr(m_Value(a), m_Value(b)))) {
    Value* first = createScalarAllTest(code, a, wanted, depth + 1);
    Value* second = first ? createScalarAllTest(code, b, wanted, depth + 1) : nullptr;
    return second ? createBoth(builder, first, second) : nullptr;
  }
  return nullptr;
}

}  // namespace

Value* createBoth(IRBuilderBase& builder, Value* a, Value* b) {
  if (match(a, m_One()) || a == b) return b;
  // Not `and`: where the first is false, the second may be poison.
  return match(b, m_One()) ? a : builder.CreateLogicalAnd(a, b);
}

Value* createLaneBits(IRBuilderBase& builder, Value* flags) {
  return builder.CreateBitCast(flags, builder.getIntNTy(cast<FixedVectorType>(flags->getType())->getNumElements()));
}

Value* createNoWrapTest(IRBuilderBase& builder, Value* base, std::int64_t span, bool isSigned) {
  const unsigned bits = base->getType()->getIntegerBitWidth();
  if (span == 0) return builder.getTrue();
  if (!isIntN(bits, span)) return builder.getFalse();
  const APInt distance(bits, span, /*isSigned=*/true);
  if (span > 0) {
    const APInt highest = isSigned ? APInt::getSignedMaxValue(bits) : APInt::getMaxValue(bits);
    return builder.CreateICmp(isSigned ? CmpInst::ICMP_SLE : CmpInst::ICMP_ULE, base,
                              builder.getInt(highest - distance));
  }
  const APInt lowest = isSigned ? APInt::getSignedMinValue(bits) : APInt::getMinValue(bits);
  return builder.CreateICmp(isSigned ? CmpInst::ICMP_SGE : CmpInst::ICMP_UGE, base, builder.getInt(lowest - distance));
}

Value* createAnyTest(WideCode& code, const Value* flag) {
  if (code.shapes.of(flag).isUniform()) return code.base(flag);
  return code.builder.CreateIsNotNull(createLaneBits(code.builder, code.vector(flag)));
}

Value* createAllTest(WideCode& code, const Value* flag, bool wanted) {
  Value* scalar = createScalarAllTest(code, flag, wanted, 0);
  if (!scalar) return createVectorAllTest(code, flag, wanted);
  return isa<ConstantInt>(scalar) ? scalar : code.builder.CreateFreeze(scalar);
}

}  // namespace treadle::compiler
