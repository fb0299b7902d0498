// The program-scope variables of one program on the CPU.
#pragma once

#include "abi/program.hpp"
#include "driver/core/host_memory.hpp"

namespace treadle::driver {

/// With their initial values. Throws abi::FormatError if `globals` contradicts itself.
HostMemory createGlobalVariables(const abi::Globals& globals);

}  // namespace treadle::driver
