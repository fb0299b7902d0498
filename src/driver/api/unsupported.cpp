// The entry points of optional features that no device has. Each returns the error that the specification sets.
#include "driver/api/entry.hpp"
#include "driver/core/queue.hpp"

using namespace treadle::driver;

cl_int clCreateSubDevices(cl_device_id device, const cl_device_partition_property*, cl_uint, cl_device_id*, cl_uint*) {
  return guard(device, [&] {
    lookUp<Device>(device);
    fail(CL_INVALID_VALUE, "the device cannot be partitioned");
  });
}

cl_int clSetDefaultDeviceCommandQueue(cl_context context, cl_device_id device, cl_command_queue) {
  return guard(context, [&] {
    lookUp<Context>(context);
    lookUp<Device>(device);
    fail(CL_INVALID_OPERATION, "the device has no queues of its own");
  });
}

cl_mem clCreatePipe(cl_context context, cl_mem_flags, cl_uint, cl_uint, const cl_pipe_properties*, cl_int* errorCode) {
  return guardCreate(context, errorCode, [&]() -> cl_mem {
    lookUp<Context>(context);
    fail(CL_INVALID_OPERATION, "no device supports pipes");
  });
}

cl_int clGetPipeInfo(cl_mem pipe, cl_pipe_info, size_t, void*, size_t*) {
  return guard(pipe, [] { fail(CL_INVALID_MEM_OBJECT, "it is not a pipe: no device supports them"); });
}

cl_int clEnqueueNativeKernel(cl_command_queue queue, void (*)(void*), void*, size_t, cl_uint, const cl_mem*,
                             const void**, cl_uint, const cl_event*, cl_event*) {
  return guard(queue, [&] {
    lookUp<Queue>(queue);
    fail(CL_INVALID_OPERATION, "the device cannot run native kernels");
  });
}
