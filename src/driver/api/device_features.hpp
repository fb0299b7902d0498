// The device queries whose answers follow from its lists of features and extensions.
#pragma once

#include "driver/api/info.hpp"
#include "driver/core/device.hpp"

namespace treadle::driver {

/// Throws CL_INVALID_VALUE for any other query, and for one of an extension that the device lacks.
void writeFeatureInfo(const DeviceProperties& device, cl_device_info name, const InfoWriter& info);

}  // namespace treadle::driver
