// What a launch lets the compiler assume. Each fact has few values, so that a kernel needs few variants.
#pragma once

#include "abi/specialization.hpp"
#include "driver/core/command.hpp"
#include "driver/cpu/local_size.hpp"

namespace treadle::driver {

abi::Specialization specialize(const abi::Kernel& kernel, const KernelLaunch& launch, const Cut& cut);

}  // namespace treadle::driver
