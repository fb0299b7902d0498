#include "compiler/frontend/reachable.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/InstrTypes.h>

namespace treadle::compiler {
namespace {

void visit(llvm::Function& function, llvm::SmallPtrSetImpl<llvm::Function*>& seen,
           std::vector<llvm::Function*>& postOrder) {
  if (!seen.insert(&function).second) return;
  for (llvm::Function* callee : directCallees(function)) visit(*callee, seen, postOrder);
  postOrder.push_back(&function);
}

}  // namespace

bool isKernel(const llvm::GlobalValue& value) {
  const auto* function = llvm::dyn_cast<llvm::Function>(&value);
  return function != nullptr && !function->isDeclaration() &&
         function->getCallingConv() == llvm::CallingConv::SPIR_KERNEL;
}

std::vector<llvm::Function*> directCallees(llvm::Function& function) {
  llvm::SetVector<llvm::Function*, std::vector<llvm::Function*>> callees;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    if (call != nullptr && call->getCalledFunction() != nullptr) callees.insert(call->getCalledFunction());
  }
  return callees.takeVector();
}

std::vector<llvm::Function*> reachableFunctions(llvm::Function& root) {
  llvm::SmallPtrSet<llvm::Function*, 32> seen;
  std::vector<llvm::Function*> postOrder;
  visit(root, seen, postOrder);
  return postOrder;
}

}  // namespace treadle::compiler
