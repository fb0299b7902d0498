// The CPU device's way of building programs.
#pragma once

#include <memory>

#include "driver/core/device.hpp"
#include "driver/core/device_program.hpp"

namespace treadle::driver {

/// Cheap: it is called when devices are listed. `properties` outlives the result.
std::unique_ptr<DeviceCompiler> makeCpuCompiler(const DeviceProperties& properties);

}  // namespace treadle::driver
