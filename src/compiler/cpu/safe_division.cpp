#include "compiler/cpu/safe_division.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>

#include "compiler/passes/call_graph.hpp"
#include "compiler/passes/unspecified_values.hpp"

namespace treadle::compiler {
namespace {

using namespace llvm;

bool isSigned(const BinaryOperator& division) {
  return is_contained({Instruction::SDiv, Instruction::SRem}, division.getOpcode());
}
bool isRemainder(const BinaryOperator& division) {
  return is_contained({Instruction::SRem, Instruction::URem}, division.getOpcode());
}

/// Exact: with a significand wider than the integers, rounding cannot carry a quotient up to the next integer.
Value* divideAsFloats(IRBuilderBase& builder, const BinaryOperator& division) {
  Type* type = division.getType();
  Type* real = type->getWithNewType(type->getScalarSizeInBits() <= 16 ? builder.getFloatTy() : builder.getDoubleTy());
  const auto toReal = [&](Value* value) {
    return isSigned(division) ? builder.CreateSIToFP(value, real) : builder.CreateUIToFP(value, real);
  };
  Value* dividend = division.getOperand(0);
  Value* divisor = division.getOperand(1);
  Value* numerator = toReal(dividend);
  Value* ratio = builder.CreateFDiv(numerator, toReal(divisor));
  Value* quotient =
      builder.CreateFreeze(isSigned(division) ? builder.CreateFPToSI(ratio, type) : builder.CreateFPToUI(ratio, type));
  return isRemainder(division) ? builder.CreateSub(dividend, builder.CreateMul(quotient, divisor)) : quotient;
}

}  // namespace

void makeDivisionSafe(Function& function) {
  for (BinaryOperator* division : instructionsOf<BinaryOperator>(function)) {
    if (!division->isIntDivRem() || isSafeToSpeculativelyExecute(division)) continue;
    IRBuilder<> builder(division);
    const bool fitsFloats = division->getType()->isVectorTy() && division->getType()->getScalarSizeInBits() <= 32;
    if (fitsFloats) {
      division->replaceAllUsesWith(divideAsFloats(builder, *division));
      division->eraseFromParent();
    } else {
      division->setOperand(1, builder.CreateFreeze(division->getOperand(1)));
      guardDivision(*division);
    }
  }
}

}  // namespace treadle::compiler
