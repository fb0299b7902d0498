// What the driver needs to know about each kernel, read from the IR and from the metadata that Clang attaches to it.
#pragma once

#include <vector>

#include "abi/kernel.hpp"

namespace llvm {
class GlobalValue;
class Module;
}  // namespace llvm

namespace treadle::compiler {

/// Whether `value` is the definition of a kernel.
bool isKernel(const llvm::GlobalValue& value);

/// For a module that validateExecutable accepts. Throws BuildError for an argument that cannot be passed.
std::vector<abi::Kernel> describeKernels(llvm::Module& module);

}  // namespace treadle::compiler
