// Walks over calls. OpenCL C has neither recursion nor function pointers, so the graph is known and acyclic.
#pragma once

#include <llvm/ADT/SmallVector.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

#include <vector>

namespace treadle::compiler {

/// A list that stays valid while the function changes.
template <typename Kind>
llvm::SmallVector<Kind*> instructionsOf(llvm::Function& function) {
  llvm::SmallVector<Kind*> found;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (auto* match = llvm::dyn_cast<Kind>(&instruction)) found.push_back(match);
  }
  return found;
}

/// The name of the function that `value` calls; empty if it is no call.
llvm::StringRef calleeName(const llvm::Value& value);

/// The function that `value` calls, if it is a call and that function has a body.
llvm::Function* definedCallee(const llvm::Value& value);

/// `root` and all that it calls, each after its callees. Reads the bodies of a lazily loaded module.
std::vector<llvm::Function*> calleesFirst(llvm::Function& root);

/// Removes the functions and variables that `root` does not reach, and makes the others internal.
void keepOnly(llvm::Function& root);

/// A function with the body, name and attributes of `function`, and one more parameter. `function` is left as a
/// declaration, with its callers.
llvm::Function* appendParameter(llvm::Function& function, llvm::Type* type);

}  // namespace treadle::compiler
