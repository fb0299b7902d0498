#include "compiler/frontend/guard_divisions.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>

namespace treadle::compiler {
namespace {

/// Divides by 1 instead of 0 or -1. A quotient by -1 is then that of the negated dividend.
void guard(llvm::Instruction& division) {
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

}  // namespace

void guardDivisions(llvm::Function& function) {
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (instruction.isIntDivRem()) guard(instruction);
  }
}

}  // namespace treadle::compiler
