#include "driver/core/queue.hpp"

#include <mutex>

#include "driver/core/error.hpp"

namespace treadle::driver {

Queue::Queue(Context& context, Device& device, cl_command_queue_properties flags,
             std::vector<cl_queue_properties> properties)
    : Queue(context, device, device.createQueue(), flags, std::move(properties)) {}

Queue::Queue(Context& context, Device& device, std::unique_ptr<DeviceQueue> deviceQueue,
             cl_command_queue_properties flags, std::vector<cl_queue_properties> properties)
    : ContextObject(context),
      device_(device),
      deviceQueue_(std::move(deviceQueue)),
      flags_(flags),
      properties_(std::move(properties)),
      trace_(QueueTrace::fromSettings()) {
  const std::scoped_lock lock(context.graph().mutex);
  context.graph().queues.push_back(this);
}

Queue::~Queue() {
  const std::scoped_lock lock(context().graph().mutex);
  std::erase(context().graph().queues, this);
}

cl_command_queue_properties Queue::changeFlags(cl_command_queue_properties flags, bool enable) {
  if (flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) finish();
  return enable ? flags_.fetch_or(flags) : flags_.fetch_and(~flags);
}

Ref<Event> Queue::enqueue(cl_command_type type, Command&& command, std::span<Event* const> waitList, bool isNamed) {
  // Other code has put work into the stream, which a command that runs on the host must wait for too.
  if (deviceQueue_->isShared() && std::holds_alternative<Migration>(command)) enqueue(CL_COMMAND_MARKER, Marker{}, {});
  auto event = makeRef<Event>(*this, type, std::move(command), isNamed);
  event->retain();  // Until it ends.
  std::unique_lock lock(context().graph().mutex);
  link(*event, waitList);
  const bool ready = --event->unmetDependencies_ == 0;
  lock.unlock();
  if (ready) event->dispatch();
  return event;
}

void Queue::finish() {
  Ref<Event> last;
  if (!deviceQueue_->isShared()) {
    const std::scoped_lock lock(context().graph().mutex);
    if (latest_ == nullptr) return;
    if (latest_->followsAllEarlier_) last = Ref(latest_);
  }
  if (!last) last = enqueue(CL_COMMAND_MARKER, Marker{}, {});
  last->wait();
}

void Queue::finishAll(Context& context) {
  std::vector<Ref<Queue>> busy;
  {
    const std::scoped_lock lock(context.graph().mutex);
    for (Queue* queue : context.graph().queues) {
      // An idle one may be on its way to destruction. The others are held by their commands.
      if (queue->latest_ != nullptr) busy.emplace_back(queue);
    }
  }
  for (const Ref<Queue>& queue : busy) queue->finish();
}

cl_int Queue::takeUnseenFailure() {
  return unseenFailure_ == CL_SUCCESS ? CL_SUCCESS : unseenFailure_.exchange(CL_SUCCESS);
}

void Queue::reportLateFailure() {
  const cl_int code = takeUnseenFailure();
  deviceQueue_->reportLateFailure();
  require(code == CL_SUCCESS, code, "a command of the queue failed");
}

void Queue::link(Event& event, std::span<Event* const> waitList) {
  const bool isBarrier = event.type() == CL_COMMAND_BARRIER;
  event.followsAllEarlier_ = isInOrder() || (waitList.empty() && (isBarrier || event.type() == CL_COMMAND_MARKER));
  event.position_ = ++enqueued_;
  event.failuresBefore_ = context().graph().failures;
  // One too many until it is fully linked: if memory runs out on the way, it must never run.
  event.unmetDependencies_ = 1;

  for (Event* listed : waitList) event.dependOn(*listed, true);
  if (event.followsAllEarlier_) {
    // Stopping at the last of its kind keeps the number of edges linear in the number of commands.
    for (Event* earlier = latest_; earlier != nullptr; earlier = earlier->earlier_) {
      event.dependOn(*earlier, false);
      if (earlier->followsAllEarlier_) break;
    }
  } else if (barrier_ != nullptr) {
    event.dependOn(*barrier_, false);
  }

  event.earlier_ = std::exchange(latest_, &event);
  if (event.earlier_ != nullptr) event.earlier_->later_ = &event;
  if (isBarrier) barrier_ = &event;
}

void Queue::unlink(Event& event) {
  if (event.earlier_ != nullptr) event.earlier_->later_ = event.later_;
  (event.later_ != nullptr ? event.later_->earlier_ : latest_) = event.earlier_;
  if (barrier_ == &event) barrier_ = nullptr;
}

}  // namespace treadle::driver
