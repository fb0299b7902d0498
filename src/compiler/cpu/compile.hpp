// The CPU back end: one kernel of a stored program to one variant of machine code.
#pragma once

#include "abi/job.hpp"

namespace treadle::compiler {

/// A kernel that cannot be compiled gives a failed reply with a log.
abi::Reply compileForCpu(const abi::CpuJob& job);

}  // namespace treadle::compiler
