// Entry points on command queues, and the commands that only order others.
#include "driver/core/queue.hpp"

#include "driver/api/enqueue.hpp"
#include "driver/api/entry.hpp"
#include "driver/api/info.hpp"
#include "driver/api/lists.hpp"

using namespace treadle::driver;

namespace {

constexpr cl_command_queue_properties kHostFlags = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE;

void checkFlags(cl_command_queue_properties flags) {
  constexpr cl_command_queue_properties kDeviceQueue = CL_QUEUE_ON_DEVICE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
  if ((flags & ~kHostFlags) == 0) return;
  const bool valid = (flags & kDeviceQueue) == kDeviceQueue &&
                     (flags & ~(kHostFlags | CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT)) == 0;
  require(valid, CL_INVALID_VALUE, "{:#x} is not a valid set of queue properties", flags);
  fail(CL_INVALID_QUEUE_PROPERTIES, "the device has no queues of its own");
}

Device& deviceOf(const Context& context, cl_device_id handle) {
  auto& device = lookUp<Device>(handle);
  require(context.has(device), CL_INVALID_DEVICE, "the device is not one of the context's");
  return device;
}

}  // namespace

cl_command_queue clCreateCommandQueueWithProperties(cl_context contextHandle, cl_device_id deviceHandle,
                                                    const cl_queue_properties* list, cl_int* errorCode) {
  return guardCreate(contextHandle, errorCode, [&] {
    auto& context = lookUp<Context>(contextHandle);
    Device& device = deviceOf(context, deviceHandle);
    cl_command_queue_properties flags = 0;
    bool hasSize = false;
    auto properties = readProperties(list, CL_INVALID_VALUE, [&](cl_queue_properties name, cl_queue_properties value) {
      if (name == CL_QUEUE_PROPERTIES) flags = value;
      if (name == CL_QUEUE_SIZE) hasSize = true;
      return name == CL_QUEUE_PROPERTIES || name == CL_QUEUE_SIZE;
    });
    checkFlags(flags);
    require(!hasSize, CL_INVALID_VALUE, "only a queue on the device has a size");
    return publish(makeRef<Queue>(context, device, flags, std::move(properties)));
  });
}

cl_command_queue clCreateCommandQueue(cl_context contextHandle, cl_device_id deviceHandle,
                                      cl_command_queue_properties flags, cl_int* errorCode) {
  return guardCreate(contextHandle, errorCode, [&] {
    auto& context = lookUp<Context>(contextHandle);
    Device& device = deviceOf(context, deviceHandle);
    checkFlags(flags);
    return publish(makeRef<Queue>(context, device, flags, std::vector<cl_queue_properties>()));
  });
}

cl_int clRetainCommandQueue(cl_command_queue queue) { return retainHandle<Queue>(queue); }

cl_int clReleaseCommandQueue(cl_command_queue queue) { return releaseHandle<Queue>(queue); }

cl_int clGetCommandQueueInfo(cl_command_queue handle, cl_command_queue_info name, size_t capacity, void* answer,
                             size_t* answerSize) {
  return guard(handle, [&] {
    const Queue& queue = lookUp<Queue>(handle);
    const InfoWriter info(capacity, answer, answerSize);
    switch (name) {
      case CL_QUEUE_CONTEXT:
        return info.value<cl_context>(queue.context().handle());
      case CL_QUEUE_DEVICE:
        return info.value<cl_device_id>(queue.device().handle());
      case CL_QUEUE_REFERENCE_COUNT:
        return info.value<cl_uint>(queue.userReferences());
      case CL_QUEUE_PROPERTIES:
        return info.value<cl_command_queue_properties>(queue.flags());
      case CL_QUEUE_PROPERTIES_ARRAY:
        return info.array<cl_queue_properties>(queue.properties());
      case CL_QUEUE_DEVICE_DEFAULT:
        return info.value<cl_command_queue>(nullptr);
      case CL_QUEUE_SIZE:
        fail(CL_INVALID_COMMAND_QUEUE, "only a queue on the device has a size");
      default:
        InfoWriter::unknown(name);
    }
  });
}

cl_int clSetCommandQueueProperty(cl_command_queue handle, cl_command_queue_properties flags, cl_bool enable,
                                 cl_command_queue_properties* oldFlags) {
  return guard(handle, [&] {
    auto& queue = lookUp<Queue>(handle);
    checkFlags(flags);
    const cl_command_queue_properties old = queue.changeFlags(flags, enable);
    if (oldFlags != nullptr) *oldFlags = old;
  });
}

// Commands go to the device as soon as they are ready, so there is nothing to flush.
cl_int clFlush(cl_command_queue queue) {
  return guard(queue, [&] { lookUp<Queue>(queue); });
}

cl_int clFinish(cl_command_queue queue) {
  return guard(queue, [&] {
    auto& found = lookUp<Queue>(queue);
    found.finish();
    found.reportLateFailure();
  });
}

cl_int clEnqueueMarkerWithWaitList(cl_command_queue queue, cl_uint waitCount, const cl_event* waitList,
                                   cl_event* event) {
  return guard(queue, [&] { Enqueue(queue, waitCount, waitList, event).submit(CL_COMMAND_MARKER, Marker{}); });
}

cl_int clEnqueueBarrierWithWaitList(cl_command_queue queue, cl_uint waitCount, const cl_event* waitList,
                                    cl_event* event) {
  return guard(queue, [&] { Enqueue(queue, waitCount, waitList, event).submit(CL_COMMAND_BARRIER, Marker{}); });
}

cl_int clEnqueueMarker(cl_command_queue queue, cl_event* event) {
  return guard(queue, [&] {
    const Enqueue enqueue(queue, 0, nullptr, event);
    require(event != nullptr, CL_INVALID_VALUE, "the event's pointer is null");
    enqueue.submit(CL_COMMAND_MARKER, Marker{});
  });
}

cl_int clEnqueueBarrier(cl_command_queue queue) {
  return guard(queue, [&] { Enqueue(queue, 0, nullptr, nullptr).submit(CL_COMMAND_BARRIER, Marker{}); });
}

cl_int clEnqueueWaitForEvents(cl_command_queue queue, cl_uint count, const cl_event* events) {
  return guard(queue, [&] {
    lookUp<Queue>(queue);
    require(events != nullptr && count != 0, CL_INVALID_VALUE, "the list of events is empty");
    lookUpAll<Event>(events, count);
    Enqueue(queue, count, events, nullptr).submit(CL_COMMAND_BARRIER, Marker{});
  });
}
