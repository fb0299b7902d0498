// Entry points on events.
#include "driver/core/event.hpp"

#include "driver/api/entry.hpp"
#include "driver/api/info.hpp"
#include "driver/core/queue.hpp"

using namespace treadle::driver;

cl_event clCreateUserEvent(cl_context context, cl_int* errorCode) {
  return guardCreate(context, errorCode, [&] { return publish(makeRef<Event>(lookUp<Context>(context))); });
}

cl_int clSetUserEventStatus(cl_event handle, cl_int status) {
  return guard(handle, [&] {
    auto& event = lookUp<Event>(handle);
    require(event.type() == CL_COMMAND_USER, CL_INVALID_EVENT, "it is not a user event");
    require(status <= CL_COMPLETE, CL_INVALID_VALUE, "the status {} is neither CL_COMPLETE nor negative", status);
    require(event.setUserStatus(status), CL_INVALID_OPERATION, "the event's status has already been set");
  });
}

cl_int clRetainEvent(cl_event event) { return retainHandle<Event>(event); }

cl_int clReleaseEvent(cl_event event) { return releaseHandle<Event>(event); }

cl_int clWaitForEvents(cl_uint count, const cl_event* handles) {
  const bool empty = handles == nullptr || count == 0;
  return guard(empty ? nullptr : handles[0], [&] {
    require(!empty, CL_INVALID_VALUE, "the list of events is empty");
    // Retained, since a callback may release an event as soon as it ends.
    std::vector<Ref<Event>> events;
    events.reserve(count);
    for (const cl_event handle : std::span(handles, count)) {
      require(&events.emplace_back(lookUp<Event>(handle))->context() == &events.front()->context(), CL_INVALID_CONTEXT,
              "the events belong to different contexts");
    }
    cl_int worst = CL_COMPLETE;
    cl_int unseen = CL_SUCCESS;
    for (const Ref<Event>& event : events) {
      worst = std::min(worst, event->wait());
      if (Queue* queue = event->queue()) unseen = std::min(unseen, queue->takeUnseenFailure());
    }
    require(worst == CL_COMPLETE, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, "an event has the status {}", worst);
    require(unseen == CL_SUCCESS, CL_OUT_OF_RESOURCES, "a command of the queue failed with {}", unseen);
  });
}

cl_int clSetEventCallback(cl_event handle, cl_int trigger, void (*notify)(cl_event, cl_int, void*), void* userData) {
  return guard(handle, [&] {
    const Ref event(lookUp<Event>(handle));
    require(notify != nullptr, CL_INVALID_VALUE, "the callback is null");
    require(trigger == CL_SUBMITTED || trigger == CL_RUNNING || trigger == CL_COMPLETE, CL_INVALID_VALUE,
            "{} is not CL_SUBMITTED, CL_RUNNING or CL_COMPLETE", trigger);
    event->addCallback(trigger, [=](cl_int status) { notify(handle, status, userData); });
  });
}

cl_int clGetEventInfo(cl_event handle, cl_event_info name, size_t capacity, void* answer, size_t* answerSize) {
  return guard(handle, [&] {
    auto& event = lookUp<Event>(handle);
    const InfoWriter info(capacity, answer, answerSize);
    switch (name) {
      case CL_EVENT_COMMAND_QUEUE:
        return info.value<cl_command_queue>(event.queue() == nullptr ? nullptr : event.queue()->handle());
      case CL_EVENT_CONTEXT:
        return info.value<cl_context>(event.context().handle());
      case CL_EVENT_COMMAND_TYPE:
        return info.value<cl_command_type>(event.type());
      case CL_EVENT_COMMAND_EXECUTION_STATUS:
        return info.value<cl_int>(Ref(event)->poll());
      case CL_EVENT_REFERENCE_COUNT:
        return info.value<cl_uint>(event.userReferences());
      default:
        InfoWriter::unknown(name);
    }
  });
}

cl_int clGetEventProfilingInfo(cl_event handle, cl_profiling_info name, size_t capacity, void* answer,
                               size_t* answerSize) {
  return guard(handle, [&] {
    const Profile* profile = lookUp<Event>(handle).profile();
    require(profile != nullptr, CL_PROFILING_INFO_NOT_AVAILABLE,
            "the event is not that of a completed command on a queue with CL_QUEUE_PROFILING_ENABLE");
    const InfoWriter info(capacity, answer, answerSize);
    switch (name) {
      case CL_PROFILING_COMMAND_QUEUED:
        return info.value<cl_ulong>(profile->queued);
      case CL_PROFILING_COMMAND_SUBMIT:
        return info.value<cl_ulong>(profile->submitted);
      case CL_PROFILING_COMMAND_START:
        return info.value<cl_ulong>(profile->started);
      case CL_PROFILING_COMMAND_END:
      case CL_PROFILING_COMMAND_COMPLETE:
        return info.value<cl_ulong>(profile->ended);
      default:
        InfoWriter::unknown(name);
    }
  });
}
