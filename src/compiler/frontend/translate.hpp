// Runs Clang: OpenCL C to unoptimised IR for spir64. This file defines the dialect that Treadle accepts.
#pragma once

#include <memory>

#include "abi/job.hpp"
#include "compiler/frontend/options.hpp"

namespace llvm {
class LLVMContext;
class Module;
}  // namespace llvm

namespace treadle::compiler {

/// Fills in the log, the dependencies and `cacheable` of `reply`, even when it throws BuildError.
std::unique_ptr<llvm::Module> translate(const abi::CompileJob& job, const CompileOptions& options,
                                        llvm::LLVMContext& context, abi::Reply& reply);

}  // namespace treadle::compiler
