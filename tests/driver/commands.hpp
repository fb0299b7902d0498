// Short forms of the calls that tests of queues and events make again and again.
#pragma once

#include <chrono>
#include <cstddef>
#include <thread>
#include <vector>

#include "harness/opencl.hpp"

namespace treadle::test {

using WaitList = std::vector<cl_event>;

inline Event userEvent(cl_context context) { return Event(create("clCreateUserEvent", clCreateUserEvent, context)); }

inline Event userEvent(const Device& device) { return userEvent(device.context()); }

inline void end(cl_event userEvent, cl_int status = CL_COMPLETE) {
  check(clSetUserEventStatus(userEvent, status), "clSetUserEventStatus");
}

inline void finish(cl_command_queue queue) { check(clFinish(queue), "clFinish"); }

inline cl_int statusOf(cl_event event) {
  return info<cl_int>(clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS);
}

inline Event marker(cl_command_queue queue, const WaitList& after = {}) {
  Event event;
  check(clEnqueueMarkerWithWaitList(queue, after.size(), after.data(), event.out()), "clEnqueueMarkerWithWaitList");
  return event;
}

inline Event barrier(cl_command_queue queue, const WaitList& after = {}) {
  Event event;
  check(clEnqueueBarrierWithWaitList(queue, after.size(), after.data(), event.out()), "clEnqueueBarrierWithWaitList");
  return event;
}

inline Event fill(cl_command_queue queue, const Buffer<int>& buffer, int value, const WaitList& after = {}) {
  Event event;
  check(clEnqueueFillBuffer(queue, buffer, &value, sizeof value, 0, buffer.size() * sizeof value, after.size(),
                            after.data(), event.out()),
        "clEnqueueFillBuffer");
  return event;
}

inline Event copy(cl_command_queue queue, const Buffer<int>& source, const Buffer<int>& target,
                  const WaitList& after = {}) {
  Event event;
  check(clEnqueueCopyBuffer(queue, source, target, 0, 0, source.size() * sizeof(int), after.size(), after.data(),
                            event.out()),
        "clEnqueueCopyBuffer");
  return event;
}

/// The error code of a call that makes an object, which is expected not to.
template <typename Function, typename... Arguments>
cl_int refusal(Function function, const Arguments&... arguments) {
  cl_int status = CL_SUCCESS;
  return function(arguments..., &status) == nullptr ? status : CL_SUCCESS;
}

/// `extension<decltype(clMemFreeINTEL)>(device, "clMemFreeINTEL")`, which TREADLE_EXTENSION shortens.
template <typename Function>
Function* extension(const Device& device, std::string_view qualifiedName) {
  const std::string name(qualifiedName.substr(qualifiedName.rfind(':') + 1));
  void* address = clGetExtensionFunctionAddressForPlatform(device.platform(), name.c_str());
  if (address == nullptr) throw std::runtime_error("the platform lacks " + name);
  return reinterpret_cast<Function*>(address);
}
#define TREADLE_EXTENSION(device, function) extension<decltype(function)>(device, #function)

/// Polls, without waiting through the API. The limit only keeps a broken driver from hanging the test.
template <typename Condition>
bool eventually(const Condition& condition) {
  const auto limit = std::chrono::steady_clock::now() + std::chrono::seconds(60);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > limit) return false;
    std::this_thread::sleep_for(std::chrono::microseconds(50));
  }
  return true;
}

}  // namespace treadle::test
