// The function that runs one work-item: the kernel with its builtins inlined, its arguments loaded from the argument
// block, and all that the launch reveals put in. Of the primitives, only barriers, collectives,
// `__treadle_is_private` and printf are left in it.
#pragma once

#include "abi/job.hpp"
#include "abi/sub_groups.hpp"

namespace llvm {
class Function;
}

namespace treadle::compiler {

class Optimizer;

/// The positions of its parameters. Ids take one for each dimension.
struct ItemParameter {
  static constexpr unsigned kArguments = 0;
  static constexpr unsigned kLaunch = 1;
  static constexpr unsigned kLocalMemory = 2;
  static constexpr unsigned kGroupId = 3;
  static constexpr unsigned kLocalId = 6;
  static constexpr unsigned kSubGroupId = 9;
  static constexpr unsigned kLane = 10;
  static constexpr unsigned kFrame = 11;
  static constexpr unsigned kCount = 12;
};

inline unsigned subGroupWidth(const abi::Kernel& kernel) { return abi::subGroupSizeOf(kernel, abi::kCpuSubGroupSize); }

/// Leaves nothing else in the module but its callees.
llvm::Function* createWorkItem(llvm::Function& kernel, const abi::CpuJob& job, Optimizer& optimizer);

}  // namespace treadle::compiler
