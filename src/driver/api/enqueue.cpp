#include "driver/api/enqueue.hpp"

#include "driver/api/entry.hpp"

namespace treadle::driver {

Enqueue::Enqueue(cl_command_queue queue, cl_uint waitCount, const cl_event* waitList, cl_event* event)
    : queue_(lookUp<Queue>(queue)), event_(event) {
  require((waitList == nullptr) == (waitCount == 0), CL_INVALID_EVENT_WAIT_LIST,
          "the wait list must be null exactly if its length, {}, is 0", waitCount);
  waitList_ = lookUpAll<Event>(waitList, waitCount, CL_INVALID_EVENT_WAIT_LIST);
  for (const Event* listed : waitList_) requireContext(listed->context(), "event in the wait list");
}

void Enqueue::requireContext(const Context& context, const char* what) const {
  require(&context == &queue_.context(), CL_INVALID_CONTEXT, "the {} and the queue belong to different contexts", what);
}

void Enqueue::submit(cl_command_type type, Command&& command, bool blocking) const {
  const Ref<Event> event = queue_.enqueue(type, std::move(command), waitList_, /*isNamed=*/event_ != nullptr);
  if (blocking) {
    const cl_int status = event->wait();
    queue_.reportLateFailure();
    require(status != CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, status, "an event that it waited for failed");
    require(status == CL_COMPLETE, status, "the command failed");
  }
  if (event_ != nullptr) *event_ = publish(event);
}

}  // namespace treadle::driver
