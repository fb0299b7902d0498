// The CPU back end's pipeline, from portable IR to IR that is ready for instruction selection.
#pragma once

#include <vector>

#include "abi/job.hpp"

namespace llvm {
class Module;
class TargetMachine;
}  // namespace llvm

namespace treadle::compiler {

struct LoweredKernel {
  abi::CpuVariant variant;  ///< All but the shared object.
  std::vector<abi::Remark> remarks;
};

/// Turns `module`, the program of `job`, into one whose only external function is the entry of the job's kernel.
/// The module may be lazily loaded. Throws std::runtime_error for a kernel that cannot be compiled.
LoweredKernel lowerForCpu(llvm::Module& module, const abi::CpuJob& job, llvm::TargetMachine& machine);

}  // namespace treadle::compiler
