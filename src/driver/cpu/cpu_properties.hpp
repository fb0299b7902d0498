// What the CPU device reports.
#pragma once

#include "driver/core/device.hpp"

namespace treadle::driver {

/// Of the root device. Throws if a setting is bad.
DeviceProperties describeCpu();

}  // namespace treadle::driver
