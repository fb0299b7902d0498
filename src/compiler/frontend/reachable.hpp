// The kernels of a module, and the functions that each can call.
#pragma once

#include <vector>

namespace llvm {
class Function;
class GlobalValue;
}  // namespace llvm

namespace treadle::compiler {

/// Whether `value` is the definition of a kernel.
bool isKernel(const llvm::GlobalValue& value);

/// The functions that `function` calls directly, each once, in the order of their first calls.
std::vector<llvm::Function*> directCallees(llvm::Function& function);

/// `root` and all that it can call, declarations included. Each comes after its callees, unless there is recursion.
std::vector<llvm::Function*> reachableFunctions(llvm::Function& root);

}  // namespace treadle::compiler
