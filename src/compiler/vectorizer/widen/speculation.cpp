#include "compiler/vectorizer/widen/speculation.hpp"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

#include "compiler/vectorizer/widen/arithmetic.hpp"
#include "compiler/vectorizer/widen/lane_tests.hpp"

namespace treadle::compiler {
namespace {

using namespace llvm;
using namespace llvm::PatternMatch;
using Because = LikelyStride::Because;

bool readsSign(const Instruction& instruction) {
  if (const auto* clamp = dyn_cast<MinMaxIntrinsic>(&instruction)) return clamp->isSigned();
  if (isa<ZExtInst>(instruction)) return instruction.hasNonNeg();
  return is_contained({Instruction::SDiv, Instruction::SRem, Instruction::AShr}, instruction.getOpcode()) ||
         isa<SExtInst>(instruction);
}

class Speculator {
 public:
  Speculator(WideCode& code, LikelyStrides& strides)
      : code_(code), builder_(code.builder), strides_(strides), condition_(builder_.getTrue()) {}

  Value* condition() { return isa<ConstantInt>(condition_) ? condition_ : builder_.CreateFreeze(condition_); }

  Value* base(const Value* value, unsigned row) {
    if (code_.shapes.of(value).isLinear) return code_.base(value, row);
    if (Value* known = bases_.lookup({value, row})) return known;
    Value* result = compute(*cast<Instruction>(value), row);
    return bases_[{value, row}] = result;
  }

 private:
  void require(Value* test) { condition_ = createBoth(builder_, condition_, test); }

  std::int64_t spanOf(const Value* value) { return strides_.of(value)->stride * (code_.layout.columns - 1); }

  /// Requires that the lanes of `value` lie on a line in the integers, and not only modulo a power of two.
  void requireNoWrap(const Value* value, unsigned row, bool isSigned) {
    // With all lanes on, each has computed the sum, which its flag says did not overflow.
    const Value* a = nullptr;
    const Value* b = nullptr;
    if (!code_.mask && isSigned && match(value, m_NSWAdd(m_Value(a), m_Value(b)))) {
      if (code_.shapes.of(a).isUniformInRow()) std::swap(a, b);
      if (code_.shapes.of(b).isUniformInRow() && strides_.of(a)) {
        requireNoWrap(a, row, isSigned);
        return;
      }
    }
    require(createNoWrapTest(builder_, base(value, row), spanOf(value), isSigned));
  }

  /// The instruction on scalars, with `replacement` for one operand.
  Value* evaluate(const Instruction& instruction, unsigned row, const Value* replaced = nullptr,
                  Value* replacement = nullptr) {
    return cloneForBase(builder_, instruction,
                        [&](const Value* operand) { return operand == replaced ? replacement : base(operand, row); });
  }

  Value* compute(const Instruction& instruction, unsigned row) {
    const LikelyStride likely = *strides_.of(&instruction);
    const Value* moving = instruction.getOperand(likely.moving);
    switch (likely.because) {
      case Because::Proven:
      case Because::Arithmetic:
        return evaluate(instruction, row);
      case Because::Observed:
        return observe(instruction, likely.stride, row);
      case Because::Selected:
        require(createAllTest(code_, instruction.getOperand(0), likely.moving == 1));
        return base(moving, row);
      case Because::HighBits:
        require(createAlignedTest(
            builder_.CreateOr(base(moving, row), base(instruction.getOperand(1 - likely.moving), row))));
        return evaluate(instruction, row);
      case Because::NoWrap:
        requireNoWrap(moving, row, readsSign(instruction));
        if (isa<CastInst>(instruction)) {
          return builder_.CreateIntCast(base(moving, row), instruction.getType(), readsSign(instruction));
        }
        return evaluate(instruction, row);
      default:
        return compareEnds(instruction, likely, row);
    }
  }

  /// The functions that are linear on a whole row if they are at its two ends.
  Value* compareEnds(const Instruction& instruction, const LikelyStride& likely, unsigned row) {
    const Value* moving = instruction.getOperand(likely.moving);
    const std::int64_t span = spanOf(moving);
    Value* first = base(moving, row);
    Value* last = createOffset(builder_, first, span);
    Value* lowest = span > 0 ? first : last;
    Value* highest = span > 0 ? last : first;
    Value* other = base(instruction.getOperand(1 - likely.moving), row);
    requireNoWrap(moving, row, readsSign(instruction));

    if (likely.because == Because::Unclamped) {
      const ICmpInst::Predicate keeps =
          ICmpInst::getNonStrictPredicate(cast<MinMaxIntrinsic>(instruction).getPredicate());
      require(builder_.CreateICmp(keeps, ICmpInst::isLE(keeps) ? highest : lowest, other));
      return first;
    }
    if (likely.because == Because::Quotient) {
      Value* result = evaluate(instruction, row);
      require(builder_.CreateICmpEQ(result, evaluate(instruction, row, moving, last)));
      return result;
    }
    Value* largest = other;
    if (likely.because == Because::LowBits) {
      require(builder_.CreateIsNull(builder_.CreateAnd(other, createOffset(builder_, other, 1))));
    } else {
      largest = createOffset(builder_, other, -1);
      require(builder_.CreateIsNotNull(other));
      if (readsSign(instruction)) require(builder_.CreateIsNotNeg(builder_.CreateOr(lowest, other)));
    }
    Value* remainder = evaluate(instruction, row, moving, lowest);
    require(builder_.CreateICmpULE(builder_.CreateSub(highest, lowest), builder_.CreateSub(largest, remainder)));
    return span > 0 ? remainder : createOffset(builder_, remainder, -span);
  }

  Value* createAlignedTest(Value* bits) {
    return builder_.CreateIsNull(builder_.CreateAnd(bits, code_.layout.columns - 1));
  }

  Value* observe(const Instruction& instruction, std::int64_t stride, unsigned row) {
    Value* actual = builder_.CreateFreeze(code_.vector(&instruction));
    Values firsts;
    for (const unsigned each : seq(code_.layout.rows)) {
      firsts.push_back(builder_.CreateExtractElement(actual, std::uint64_t{each} * code_.layout.columns));
      bases_[{&instruction, each}] = firsts.back();
    }
    Value* strays = builder_.CreateICmpNE(actual, code_.createLinear(firsts, stride));
    require(builder_.CreateIsNull(createLaneBits(builder_, builder_.CreateAnd(strays, code_.maskVector()))));
    return firsts[row];
  }

  WideCode& code_;
  IRBuilder<>& builder_;
  LikelyStrides& strides_;
  Value* condition_;
  DenseMap<std::pair<const Value*, unsigned>, Value*> bases_;
};

}  // namespace

Speculation speculate(WideCode& code, LikelyStrides& strides, const Value* value) {
  Speculator speculator(code, strides);
  Values bases = map_to_vector<4>(seq(code.layout.rows), [&](unsigned row) { return speculator.base(value, row); });
  return {std::move(bases), speculator.condition()};
}

}  // namespace treadle::compiler
