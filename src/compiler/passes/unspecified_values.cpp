#include "compiler/passes/unspecified_values.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>

namespace treadle::compiler {
namespace {

void freeze(llvm::Instruction& value) {
  llvm::Value* frozen = llvm::IRBuilder<>(value.getNextNode()).CreateFreeze(&value);
  value.replaceUsesWithIf(frozen, [&](const llvm::Use& use) { return use.getUser() != frozen; });
}

}  // namespace

// A quotient by -1 is that of the negated dividend.
void guardDivision(llvm::Instruction& division) {
  llvm::IRBuilder<> builder(&division);
  llvm::Value* divisor = division.getOperand(1);
  llvm::Constant* one = llvm::ConstantInt::get(division.getType(), 1);
  const unsigned opcode = division.getOpcode();
  const bool isSigned = opcode == llvm::Instruction::SDiv || opcode == llvm::Instruction::SRem;
  llvm::Value* isUnsafe =
      isSigned ? builder.CreateICmpULE(builder.CreateAdd(divisor, one), one) : builder.CreateIsNull(divisor);
  if (llvm::PatternMatch::match(isUnsafe, llvm::PatternMatch::m_Zero())) return;
  division.setOperand(1, builder.CreateSelect(isUnsafe, one, divisor));
  if (opcode != llvm::Instruction::SDiv) return;

  llvm::Value* dividend = division.getOperand(0);
  llvm::Value* negates = builder.CreateICmpEQ(divisor, llvm::Constant::getAllOnesValue(division.getType()));
  division.setOperand(0, builder.CreateSelect(negates, builder.CreateNeg(dividend), dividend));
}

void defineUnspecifiedValues(llvm::Function& function) {
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    // Clang has folded those of literals already.
    for (llvm::Use& operand : instruction.operands()) {
      if (llvm::isa<llvm::PoisonValue>(operand) && operand->getType()->isIntegerTy()) {
        operand.set(llvm::Constant::getNullValue(operand->getType()));
      }
    }
    if (instruction.isIntDivRem()) guardDivision(instruction);
    if (llvm::isa<llvm::FPToSIInst, llvm::FPToUIInst>(instruction)) freeze(instruction);
  }
}

}  // namespace treadle::compiler
