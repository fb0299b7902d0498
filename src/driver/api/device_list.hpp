// The lists of devices that calls about programs take.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "driver/api/entry.hpp"
#include "driver/core/device.hpp"

namespace treadle::driver {

/// A list that is not empty, and names only devices in `allowed`.
inline std::vector<Device*> listedDevices(std::span<Device* const> allowed, cl_uint count, const cl_device_id* list) {
  require(count > 0 && list != nullptr, CL_INVALID_VALUE, "the list of devices is null or empty");
  std::vector<Device*> devices = lookUpAll<Device>(list, count);
  for (const Device* device : devices) {
    require(std::ranges::find(allowed, device) != allowed.end(), CL_INVALID_DEVICE,
            "a device is not one of the context's or the program's");
  }
  return devices;
}

/// Likewise, but no list at all stands for all of `allowed`.
inline std::vector<Device*> listedOrAllDevices(std::span<Device* const> allowed, cl_uint count,
                                               const cl_device_id* list) {
  if (count == 0 && list == nullptr) return {allowed.begin(), allowed.end()};
  return listedDevices(allowed, count, list);
}

/// For a query about a kernel, where null stands for the only device.
inline Device& namedOrOnlyDevice(std::span<Device* const> allowed, cl_device_id device) {
  if (device != nullptr) return lookUp<Device>(device);
  require(allowed.size() == 1, CL_INVALID_DEVICE, "the device is null, and the kernel has several");
  return *allowed.front();
}

}  // namespace treadle::driver
