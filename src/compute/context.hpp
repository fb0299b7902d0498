// What all queues on one device of one OpenCL context share.
#pragma once

#include <memory>
#include <mutex>

#include "compute/pool.hpp"
#include "compute/programs.hpp"
#include "compute/properties.hpp"
#include "compute/shortcuts.hpp"
#include "compute/tuning.hpp"
#include "treadle/cl_ext.h"

namespace treadle::compute {

class Context {
 public:
  /// The same one for as long as anything uses it.
  static std::shared_ptr<Context> of(cl_context handle, cl_device_id device);

  Context(cl_context context, cl_device_id id);

  /// A function of one of the driver's extensions.
  template <typename Function>
  Function extension(const char* name) const {
    return reinterpret_cast<Function>(
        dispatch(device).clGetExtensionFunctionAddressForPlatform(properties.platform, name));
  }

  const Handle<cl_context> handle;
  const cl_device_id device;
  const Properties properties;
  /// Null unless it is one of Treadle's GPUs.
  const clSetKernelArgTensorMapTREADLE_fn setTensorMap;
  Tuning tuning;
  Programs programs;
  Pool pool;
  Shortcuts shortcuts;
  /// Held from the first argument of a command to its enqueueing. It also guards each block's last user.
  std::mutex commandMutex;
};

}  // namespace treadle::compute
