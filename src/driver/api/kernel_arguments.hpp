// The checked ways to set up a kernel, which updates of command buffers and unified shared memory use too.
#pragma once

#include <cstddef>

#include "driver/core/kernel.hpp"

namespace treadle::driver {

void setArgument(Kernel& kernel, cl_uint index, std::size_t size, const void* value);
void setPointerArgument(Kernel& kernel, cl_uint index, const void* pointer);
/// All shared memory is always in reach of a kernel, so these settings need only be checked.
void checkExecInfo(const Kernel& kernel, cl_kernel_exec_info name, std::size_t size, const void* value);

}  // namespace treadle::driver
