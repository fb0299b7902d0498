#include "compiler/passes/local_variables.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/DataLayout.h>
#include <llvm/IR/GlobalVariable.h>
#include <llvm/IR/InstIterator.h>

#include <map>

#include "compiler/address_spaces.hpp"
#include "compiler/passes/call_graph.hpp"

namespace treadle::compiler {
namespace {

constexpr std::uint64_t kCacheLine = 64;

/// No device has this much, and sums that stop here cannot wrap around.
constexpr std::uint64_t kTooManyBytes = std::uint64_t{1} << 62U;

using Variables = llvm::SmallSetVector<llvm::GlobalVariable*, 8>;

void collect(llvm::User& user, Variables& variables) {
  for (llvm::Value* operand : user.operands()) {
    if (auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(operand)) {
      if (variable->getAddressSpace() == kLocalSpace) variables.insert(variable);
    } else if (llvm::isa<llvm::ConstantExpr, llvm::ConstantAggregate>(operand)) {
      collect(*llvm::cast<llvm::Constant>(operand), variables);
    }
  }
}

std::uint64_t sizeOf(const llvm::GlobalVariable& variable) {
  return variable.getDataLayout().getTypeAllocSize(variable.getValueType());
}

llvm::Align alignmentOf(const llvm::GlobalVariable& variable) {
  const llvm::Align own =
      variable.getDataLayout().getValueOrABITypeAlignment(variable.getAlign(), variable.getValueType());
  return sizeOf(variable) >= kCacheLine ? std::max(own, llvm::Align(kCacheLine)) : own;
}

}  // namespace

LocalLayout layOutLocalVariables(llvm::Function& kernel) {
  Variables found;
  for (llvm::Function* function : calleesFirst(kernel)) {
    for (llvm::Instruction& instruction : llvm::instructions(*function)) collect(instruction, found);
  }
  // The most aligned come first, which leaves little padding.
  std::multimap<llvm::Align, llvm::GlobalVariable*, std::greater<>> variables;
  for (llvm::GlobalVariable* variable : found) variables.emplace(alignmentOf(*variable), variable);

  LocalLayout layout;
  for (const auto& [alignment, variable] : variables) {
    const std::uint64_t offset = llvm::alignTo(layout.bytes, alignment);
    layout.offsets.emplace_back(variable, offset);
    layout.bytes = std::min(offset + sizeOf(*variable), kTooManyBytes);
  }
  return layout;
}

}  // namespace treadle::compiler
