// The entry points of optional features that no device has. Each returns the error that the specification sets.
#include "driver/api/entry.hpp"
#include "driver/core/context.hpp"

using namespace treadle::driver;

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
