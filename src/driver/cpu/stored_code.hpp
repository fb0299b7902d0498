// The machine code in a program binary, on which an installation without a compiler runs.
#pragma once

#include "abi/program.hpp"

namespace treadle::driver {

/// The best code of `kernel` that runs with `isa`. Throws abi::FormatError, which says why none will do.
const abi::CpuVariant& chooseStoredCode(const abi::Program& program, const abi::Kernel& kernel, abi::CpuIsa isa);

}  // namespace treadle::driver
