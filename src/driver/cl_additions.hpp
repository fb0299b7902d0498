// The parts of the OpenCL API that are newer than the headers of 2023, with the values that the specification gives.
#pragma once

#include <CL/cl.h>
#include <CL/cl_ext.h>

// cl_ext_float_atomics
using cl_device_fp_atomic_capabilities_ext = cl_bitfield;
#define CL_DEVICE_GLOBAL_FP_ATOMIC_LOAD_STORE_EXT (1 << 0)
#define CL_DEVICE_GLOBAL_FP_ATOMIC_ADD_EXT (1 << 1)
#define CL_DEVICE_GLOBAL_FP_ATOMIC_MIN_MAX_EXT (1 << 2)
#define CL_DEVICE_LOCAL_FP_ATOMIC_LOAD_STORE_EXT (1 << 16)
#define CL_DEVICE_LOCAL_FP_ATOMIC_ADD_EXT (1 << 17)
#define CL_DEVICE_LOCAL_FP_ATOMIC_MIN_MAX_EXT (1 << 18)
#define CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT 0x4231
#define CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT 0x4232
#define CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT 0x4233

// cl_khr_spirv_queries
#define CL_DEVICE_SPIRV_EXTENDED_INSTRUCTION_SETS_KHR 0x12B9
#define CL_DEVICE_SPIRV_EXTENSIONS_KHR 0x12BA
#define CL_DEVICE_SPIRV_CAPABILITIES_KHR 0x12BB

// cl_khr_command_buffer 0.9.8
#define CL_COMMAND_BUFFER_CONTEXT_KHR 0x1299
#define CL_DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES_KHR 0x129A

// cl_khr_command_buffer_mutable_dispatch 0.9.5
#define CL_COMMAND_BUFFER_STATE_FINALIZED_KHR 2
#define CL_MUTABLE_COMMAND_PROPERTIES_ARRAY_KHR 0x12A2
#define CL_COMMAND_BUFFER_MUTABLE_DISPATCH_ASSERTS_KHR 0x12B7
#define CL_MUTABLE_DISPATCH_ASSERTS_KHR 0x12B8
#define CL_MUTABLE_DISPATCH_ASSERT_NO_ADDITIONAL_WORK_GROUPS_KHR (1 << 0)
#undef CL_STRUCTURE_TYPE_MUTABLE_DISPATCH_CONFIG_KHR
#define CL_STRUCTURE_TYPE_MUTABLE_DISPATCH_CONFIG_KHR 0

/// What the old headers declare otherwise under the same name, or not at all.
namespace treadle::khr {

/// cl_mutable_dispatch_config_khr
struct MutableDispatchConfig {
  cl_mutable_command_khr command;
  cl_uint argumentCount;
  cl_uint svmArgumentCount;
  cl_uint execInfoCount;
  cl_uint dimensions;
  const cl_mutable_dispatch_arg_khr* arguments;
  const cl_mutable_dispatch_arg_khr* svmArguments;
  const cl_mutable_dispatch_exec_info_khr* execInfos;
  const size_t* offset;
  const size_t* global;
  const size_t* local;
};

cl_int clUpdateMutableCommandsKHR(cl_command_buffer_khr commandBuffer, cl_uint count, const cl_uint* types,
                                  const void** configs);

cl_int clCommandBarrierWithWaitListKHR(cl_command_buffer_khr commandBuffer, cl_command_queue queue,
                                       const cl_properties* properties, cl_uint waitCount,
                                       const cl_sync_point_khr* waitList, cl_sync_point_khr* syncPoint,
                                       cl_mutable_command_khr* handle);
cl_int clCommandCopyBufferKHR(cl_command_buffer_khr commandBuffer, cl_command_queue queue,
                              const cl_properties* properties, cl_mem source, cl_mem target, size_t sourceOffset,
                              size_t targetOffset, size_t size, cl_uint waitCount, const cl_sync_point_khr* waitList,
                              cl_sync_point_khr* syncPoint, cl_mutable_command_khr* handle);
cl_int clCommandCopyBufferRectKHR(cl_command_buffer_khr commandBuffer, cl_command_queue queue,
                                  const cl_properties* properties, cl_mem source, cl_mem target,
                                  const size_t* sourceOrigin, const size_t* targetOrigin, const size_t* region,
                                  size_t sourceRowPitch, size_t sourceSlicePitch, size_t targetRowPitch,
                                  size_t targetSlicePitch, cl_uint waitCount, const cl_sync_point_khr* waitList,
                                  cl_sync_point_khr* syncPoint, cl_mutable_command_khr* handle);
cl_int clCommandCopyBufferToImageKHR(cl_command_buffer_khr commandBuffer, cl_command_queue queue,
                                     const cl_properties* properties, cl_mem source, cl_mem target, size_t offset,
                                     const size_t* origin, const size_t* region, cl_uint waitCount,
                                     const cl_sync_point_khr* waitList, cl_sync_point_khr* syncPoint,
                                     cl_mutable_command_khr* handle);
cl_int clCommandCopyImageKHR(cl_command_buffer_khr commandBuffer, cl_command_queue queue,
                             const cl_properties* properties, cl_mem source, cl_mem target, const size_t* sourceOrigin,
                             const size_t* targetOrigin, const size_t* region, cl_uint waitCount,
                             const cl_sync_point_khr* waitList, cl_sync_point_khr* syncPoint,
                             cl_mutable_command_khr* handle);
cl_int clCommandCopyImageToBufferKHR(cl_command_buffer_khr commandBuffer, cl_command_queue queue,
                                     const cl_properties* properties, cl_mem source, cl_mem target,
                                     const size_t* origin, const size_t* region, size_t offset, cl_uint waitCount,
                                     const cl_sync_point_khr* waitList, cl_sync_point_khr* syncPoint,
                                     cl_mutable_command_khr* handle);
cl_int clCommandFillBufferKHR(cl_command_buffer_khr commandBuffer, cl_command_queue queue,
                              const cl_properties* properties, cl_mem target, const void* pattern, size_t patternSize,
                              size_t offset, size_t size, cl_uint waitCount, const cl_sync_point_khr* waitList,
                              cl_sync_point_khr* syncPoint, cl_mutable_command_khr* handle);
cl_int clCommandFillImageKHR(cl_command_buffer_khr commandBuffer, cl_command_queue queue,
                             const cl_properties* properties, cl_mem target, const void* color, const size_t* origin,
                             const size_t* region, cl_uint waitCount, const cl_sync_point_khr* waitList,
                             cl_sync_point_khr* syncPoint, cl_mutable_command_khr* handle);
cl_int clCommandSVMMemcpyKHR(cl_command_buffer_khr commandBuffer, cl_command_queue queue,
                             const cl_properties* properties, void* target, const void* source, size_t size,
                             cl_uint waitCount, const cl_sync_point_khr* waitList, cl_sync_point_khr* syncPoint,
                             cl_mutable_command_khr* handle);
cl_int clCommandSVMMemFillKHR(cl_command_buffer_khr commandBuffer, cl_command_queue queue,
                              const cl_properties* properties, void* target, const void* pattern, size_t patternSize,
                              size_t size, cl_uint waitCount, const cl_sync_point_khr* waitList,
                              cl_sync_point_khr* syncPoint, cl_mutable_command_khr* handle);

}  // namespace treadle::khr
