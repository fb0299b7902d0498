// Entry points that record barriers, copies and fills in a command buffer.
#include "driver/api/entry.hpp"
#include "driver/api/image_commands.hpp"
#include "driver/api/recorder.hpp"
#include "driver/api/transfers.hpp"

using namespace treadle;
using namespace treadle::driver;

cl_int khr::clCommandBarrierWithWaitListKHR(cl_command_buffer_khr commandBuffer, cl_command_queue queue,
                                            const cl_properties* properties, cl_uint waitCount,
                                            const cl_sync_point_khr* waitList, cl_sync_point_khr* syncPoint,
                                            cl_mutable_command_khr* handle) {
  return guard(commandBuffer, [&] {
    const Recorder recorder(commandBuffer, queue, waitCount, waitList, syncPoint);
    recorder.record(Marker{}, properties, handle);
  });
}

cl_int khr::clCommandCopyBufferKHR(cl_command_buffer_khr commandBuffer, cl_command_queue queue,
                                   const cl_properties* properties, cl_mem source, cl_mem target, size_t sourceOffset,
                                   size_t targetOffset, size_t size, cl_uint waitCount,
                                   const cl_sync_point_khr* waitList, cl_sync_point_khr* syncPoint,
                                   cl_mutable_command_khr* handle) {
  return guard(commandBuffer, [&] {
    const Recorder recorder(commandBuffer, queue, waitCount, waitList, syncPoint);
    recorder.record(bufferCopy(recorder.buffer(source), recorder.buffer(target), sourceOffset, targetOffset, size),
                    properties, handle);
  });
}

cl_int khr::clCommandCopyBufferRectKHR(cl_command_buffer_khr commandBuffer, cl_command_queue queue,
                                       const cl_properties* properties, cl_mem source, cl_mem target,
                                       const size_t* sourceOrigin, const size_t* targetOrigin, const size_t* region,
                                       size_t sourceRowPitch, size_t sourceSlicePitch, size_t targetRowPitch,
                                       size_t targetSlicePitch, cl_uint waitCount, const cl_sync_point_khr* waitList,
                                       cl_sync_point_khr* syncPoint, cl_mutable_command_khr* handle) {
  return guard(commandBuffer, [&] {
    const Recorder recorder(commandBuffer, queue, waitCount, waitList, syncPoint);
    recorder.record(bufferBoxCopy(recorder.buffer(source), recorder.buffer(target),
                                  {sourceOrigin, sourceRowPitch, sourceSlicePitch},
                                  {targetOrigin, targetRowPitch, targetSlicePitch}, region),
                    properties, handle);
  });
}

cl_int khr::clCommandCopyBufferToImageKHR(cl_command_buffer_khr commandBuffer, cl_command_queue queue,
                                          const cl_properties* properties, cl_mem source, cl_mem target, size_t offset,
                                          const size_t* origin, const size_t* region, cl_uint waitCount,
                                          const cl_sync_point_khr* waitList, cl_sync_point_khr* syncPoint,
                                          cl_mutable_command_khr* handle) {
  return guard(commandBuffer, [&] {
    const Recorder recorder(commandBuffer, queue, waitCount, waitList, syncPoint);
    recorder.record(bufferToImageCopy(recorder.buffer(source), recorder.image(target), offset, origin, region),
                    properties, handle);
  });
}

cl_int khr::clCommandCopyImageKHR(cl_command_buffer_khr commandBuffer, cl_command_queue queue,
                                  const cl_properties* properties, cl_mem source, cl_mem target,
                                  const size_t* sourceOrigin, const size_t* targetOrigin, const size_t* region,
                                  cl_uint waitCount, const cl_sync_point_khr* waitList, cl_sync_point_khr* syncPoint,
                                  cl_mutable_command_khr* handle) {
  return guard(commandBuffer, [&] {
    const Recorder recorder(commandBuffer, queue, waitCount, waitList, syncPoint);
    recorder.record(imageCopy(recorder.image(source), recorder.image(target), sourceOrigin, targetOrigin, region),
                    properties, handle);
  });
}

cl_int khr::clCommandCopyImageToBufferKHR(cl_command_buffer_khr commandBuffer, cl_command_queue queue,
                                          const cl_properties* properties, cl_mem source, cl_mem target,
                                          const size_t* origin, const size_t* region, size_t offset, cl_uint waitCount,
                                          const cl_sync_point_khr* waitList, cl_sync_point_khr* syncPoint,
                                          cl_mutable_command_khr* handle) {
  return guard(commandBuffer, [&] {
    const Recorder recorder(commandBuffer, queue, waitCount, waitList, syncPoint);
    recorder.record(imageToBufferCopy(recorder.image(source), recorder.buffer(target), origin, region, offset),
                    properties, handle);
  });
}

cl_int khr::clCommandFillBufferKHR(cl_command_buffer_khr commandBuffer, cl_command_queue queue,
                                   const cl_properties* properties, cl_mem target, const void* pattern,
                                   size_t patternSize, size_t offset, size_t size, cl_uint waitCount,
                                   const cl_sync_point_khr* waitList, cl_sync_point_khr* syncPoint,
                                   cl_mutable_command_khr* handle) {
  return guard(commandBuffer, [&] {
    const Recorder recorder(commandBuffer, queue, waitCount, waitList, syncPoint);
    recorder.record(bufferFill(recorder.buffer(target), pattern, patternSize, offset, size), properties, handle);
  });
}

cl_int khr::clCommandFillImageKHR(cl_command_buffer_khr commandBuffer, cl_command_queue queue,
                                  const cl_properties* properties, cl_mem target, const void* color,
                                  const size_t* origin, const size_t* region, cl_uint waitCount,
                                  const cl_sync_point_khr* waitList, cl_sync_point_khr* syncPoint,
                                  cl_mutable_command_khr* handle) {
  return guard(commandBuffer, [&] {
    const Recorder recorder(commandBuffer, queue, waitCount, waitList, syncPoint);
    recorder.record(imageFill(recorder.image(target), color, origin, region), properties, handle);
  });
}

cl_int khr::clCommandSVMMemcpyKHR(cl_command_buffer_khr commandBuffer, cl_command_queue queue,
                                  const cl_properties* properties, void* target, const void* source, size_t size,
                                  cl_uint waitCount, const cl_sync_point_khr* waitList, cl_sync_point_khr* syncPoint,
                                  cl_mutable_command_khr* handle) {
  return guard(commandBuffer, [&] {
    const Recorder recorder(commandBuffer, queue, waitCount, waitList, syncPoint);
    recorder.record(svmCopy(recorder.context(), target, source, size), properties, handle);
  });
}

cl_int khr::clCommandSVMMemFillKHR(cl_command_buffer_khr commandBuffer, cl_command_queue queue,
                                   const cl_properties* properties, void* target, const void* pattern,
                                   size_t patternSize, size_t size, cl_uint waitCount,
                                   const cl_sync_point_khr* waitList, cl_sync_point_khr* syncPoint,
                                   cl_mutable_command_khr* handle) {
  return guard(commandBuffer, [&] {
    const Recorder recorder(commandBuffer, queue, waitCount, waitList, syncPoint);
    recorder.record(svmFill(recorder.context(), target, pattern, patternSize, size), properties, handle);
  });
}
