// How a device builds programs, describes their kernels and readies launches.
#pragma once

#include <memory>

namespace treadle::driver {

struct KernelLaunch;

/// What a device has worked out for one launch when it was enqueued.
class DeviceLaunch {
 public:
  virtual ~DeviceLaunch() = default;
};

class DeviceKernel {
 public:
  virtual ~DeviceKernel() = default;

  /// Called by the thread that enqueues, so that a failure to compile is that call's error.
  [[nodiscard]] virtual std::unique_ptr<DeviceLaunch> prepare(KernelLaunch& launch) const = 0;
};

class DeviceProgram {
 public:
  virtual ~DeviceProgram() = default;
};

class DeviceCompiler {
 public:
  virtual ~DeviceCompiler() = default;
};

}  // namespace treadle::driver
