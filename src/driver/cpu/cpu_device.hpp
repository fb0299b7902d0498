// The host's processors as one OpenCL device.
#pragma once

#include "driver/core/device.hpp"

namespace treadle::driver {

/// Starts no thread. Throws if a setting is bad, or if the processor is too old for the code that kernels become.
Ref<Device> makeCpuDevice();

}  // namespace treadle::driver
