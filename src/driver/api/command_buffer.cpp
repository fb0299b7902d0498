// Entry points that make, finalize and enqueue command buffers.
#include "driver/api/enqueue.hpp"
#include "driver/api/entry.hpp"
#include "driver/api/info.hpp"
#include "driver/api/lists.hpp"
#include "driver/api/recorder.hpp"

using namespace treadle::driver;

namespace {

CommandBuffer::Options checkProperties(const cl_command_buffer_properties_khr* list) {
  constexpr cl_command_buffer_flags_khr kFlags = CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR | CL_COMMAND_BUFFER_MUTABLE_KHR;
  CommandBuffer::Options options;
  options.properties = readProperties(list, CL_INVALID_VALUE, [&](cl_properties name, const cl_properties& value) {
    if (name == CL_COMMAND_BUFFER_FLAGS_KHR) {
      require((value & ~kFlags) == 0, CL_INVALID_VALUE, "the flags {:#x} have an unknown bit", value);
      options.isMutable = value & CL_COMMAND_BUFFER_MUTABLE_KHR;
    } else if (name == CL_COMMAND_BUFFER_MUTABLE_DISPATCH_ASSERTS_KHR) {
      options.needsLocalSizes = assertsGroupCount(value);
    } else {
      return false;
    }
    return true;
  });
  return options;
}

}  // namespace

cl_command_buffer_khr clCreateCommandBufferKHR(cl_uint queueCount, const cl_command_queue* queues,
                                               const cl_command_buffer_properties_khr* list, cl_int* errorCode) {
  const bool hasOneQueue = queueCount == 1 && queues != nullptr;
  return guardCreate(hasOneQueue ? queues[0] : nullptr, errorCode, [&] {
    require(hasOneQueue, CL_INVALID_VALUE, "a command buffer has exactly one queue");
    auto& queue = lookUp<Queue>(queues[0]);
    return publish(makeRef<CommandBuffer>(queue, checkProperties(list)));
  });
}

cl_int clRetainCommandBufferKHR(cl_command_buffer_khr handle) { return retainHandle<CommandBuffer>(handle); }

cl_int clReleaseCommandBufferKHR(cl_command_buffer_khr handle) { return releaseHandle<CommandBuffer>(handle); }

cl_int clFinalizeCommandBufferKHR(cl_command_buffer_khr handle) {
  return guard(handle, [&] { lookUp<CommandBuffer>(handle).finalize(); });
}

cl_int clEnqueueCommandBufferKHR(cl_uint queueCount, cl_command_queue* queues, cl_command_buffer_khr handle,
                                 cl_uint waitCount, const cl_event* waitList, cl_event* event) {
  return guard(handle, [&] {
    const auto& commandBuffer = lookUp<CommandBuffer>(handle);
    Command replay = commandBuffer.replay();
    requireList(static_cast<const void*>(queues), queueCount, "queues");
    require(queueCount <= 1, CL_INVALID_VALUE, "a command buffer has one queue, not {}", queueCount);
    const Enqueue enqueue(queues != nullptr ? queues[0] : commandBuffer.queue().handle(), waitCount, waitList, event);
    enqueue.requireContext(commandBuffer.context(), "command buffer");
    require(&enqueue.device() == &commandBuffer.queue().device(), CL_INVALID_DEVICE,
            "the command buffer was recorded for another device");
    enqueue.submit(CL_COMMAND_COMMAND_BUFFER_KHR, std::move(replay));
  });
}

cl_int clGetCommandBufferInfoKHR(cl_command_buffer_khr handle, cl_command_buffer_info_khr name, size_t capacity,
                                 void* answer, size_t* answerSize) {
  return guard(handle, [&] {
    const auto& commandBuffer = lookUp<CommandBuffer>(handle);
    const InfoWriter info(capacity, answer, answerSize);
    switch (name) {
      case CL_COMMAND_BUFFER_NUM_QUEUES_KHR:
        return info.value<cl_uint>(1);
      case CL_COMMAND_BUFFER_QUEUES_KHR:
        return info.value<cl_command_queue>(commandBuffer.queue().handle());
      case CL_COMMAND_BUFFER_CONTEXT_KHR:
        return info.value<cl_context>(commandBuffer.context().handle());
      case CL_COMMAND_BUFFER_REFERENCE_COUNT_KHR:
        return info.value<cl_uint>(commandBuffer.userReferences());
      case CL_COMMAND_BUFFER_STATE_KHR:
        return info.value<cl_command_buffer_state_khr>(commandBuffer.state());
      case CL_COMMAND_BUFFER_PROPERTIES_ARRAY_KHR:
        return info.array<cl_properties>(commandBuffer.options().properties);
      default:
        InfoWriter::unknown(name);
    }
  });
}
