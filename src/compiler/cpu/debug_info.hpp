// Carries the debug information of a program that was built with -g into the kernel's machine code.
#pragma once

#include <llvm/IR/Function.h>

#include <string>
#include <vector>

#include "abi/job.hpp"

namespace treadle::compiler {

/// Clang puts a kernel's body in a function of its own, and a debugger should see one frame, not two.
void hideKernelStub(llvm::Function& kernel);

/// Whether the function describes its variables, as it does after `-g -cl-opt-disable`.
bool hasDebugVariables(llvm::Function& function);

/// Variables that are spread over lanes cannot be described.
void dropDebugVariables(llvm::Module& module);

/// Describes each variable by its place in the frame of the work-item that is running, on either side of a barrier.
/// The variables have just been moved there.
void anchorDebugVariables(llvm::Function& body);

/// Makes what is left consistent with the functions that are left, and gives the entry a symbol named after the
/// kernel, for profilers. Returns whether there is any debug information.
bool finishDebugInfo(llvm::Function& entry, const std::string& kernel);

/// Takes the sources out of the debug information. Unless `directory` is empty, it then names copies there, which are
/// returned.
std::vector<abi::SourceFile> extractDebugSources(llvm::Module& module, const std::string& directory);

}  // namespace treadle::compiler
