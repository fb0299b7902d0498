#include "driver/core/event.hpp"

#include <algorithm>
#include <mutex>
#include <thread>

#include "driver/core/callback_thread.hpp"
#include "driver/core/error.hpp"
#include "driver/core/exit_guard.hpp"
#include "driver/core/process.hpp"
#include "driver/core/queue.hpp"

namespace treadle::driver {

/// Events whose dependencies have ended, first in first out. A loop over it takes the place of recursion, which a long
/// chain of markers or failures would take too deep.
class Event::ReadyList {
 public:
  void push(Event& event) {
    event.nextReady_ = nullptr;
    (first_ == nullptr ? first_ : last_->nextReady_) = &event;
    last_ = &event;
  }
  Event* pop() { return first_ == nullptr ? nullptr : std::exchange(first_, first_->nextReady_); }

 private:
  Event* first_ = nullptr;
  Event* last_ = nullptr;
};

Event::Event(Context& context) : ContextObject(context), type_(CL_COMMAND_USER), status_(CL_SUBMITTED) {}

Event::Event(Queue& queue, cl_command_type type, Command&& command, bool isNamed)
    : ContextObject(queue.context()),
      queue_(queue),
      type_(type),
      status_(CL_QUEUED),
      profiled_(isNamed && (queue.flags() & CL_QUEUE_PROFILING_ENABLE)),
      isNamed_(isNamed),
      command_(std::move(command)) {
  // The device is asked about a replay as a whole.
  isStreamed_ = true;
  isStreamed_ = queue.deviceQueue().streams(*this);
  if (profiled_) profile_.queued = monotonicNanoseconds();
}

Event::~Event() = default;

cl_int Event::poll() {
  if (isStreamed_ && !ended()) queue_->deviceQueue().poll();
  return status();
}

cl_int Event::wait() {
  if (queue_ && !ended()) queue_->deviceQueue().assist(*this);
  // The threads that would poll have stopped by then.
  while (!ended() && ExitGuard::isInLateHandler()) {
    for (Device* device : context().devices()) device->poll();
    std::this_thread::sleep_for(std::chrono::microseconds(100));
  }
  if (ended()) return status();

  hasSleepers_.store(true);
  for (cl_int seen = status_.load(); seen > CL_COMPLETE; seen = status_.load()) sleepWhileEqual(status_, seen);
  return status();
}

void Event::addCallback(cl_int trigger, Callback callback) {
  if (status() > trigger) {
    perProcess<CallbackThread>().start();
    const std::scoped_lock lock(context().graph().mutex);
    hasCallbacks_.store(true);
    if (status_.load() > trigger) {
      // In the order of the states, since a device may see a command end without having seen it run.
      const auto place = std::ranges::upper_bound(callbacks_, trigger, std::greater(), &PendingCallback::trigger);
      callbacks_.insert(place, {.trigger = trigger, .function = std::move(callback)});
      if (isInStream_) queue_->deviceQueue().hasten();
      return;
    }
  }
  const cl_int reached = status();
  callback(reached < 0 ? reached : trigger);
}

bool Event::setUserStatus(cl_int status) {
  if (userStatusSet_.exchange(true)) return false;
  retain();  // As a queue does for the events that a device finishes.
  finish(status);
  return true;
}

bool Event::precedesOrIs(const Event& other) const {
  return this == &other || (queue_ == other.queue_ && other.followsAllEarlier_ && position_ < other.position_);
}

bool Event::isTimed() const { return profiled_ || queue_->trace() != nullptr; }

void Event::setTimes(cl_ulong started, cl_ulong duration) {
  profile_.started = std::max(started, profile_.submitted);
  profile_.ended = profile_.started + duration;
  if (queue_->trace() != nullptr) tracedSince_ = profile_.started;
  timedByDevice_ = true;
}

void Event::start() {
  if (queue_->trace() != nullptr) tracedSince_ = monotonicNanoseconds();
  if (status() == CL_RUNNING) return;
  if (profiled_) profile_.started = monotonicNanoseconds();
  advance(CL_RUNNING);
}

void Event::finish(cl_int status) {
  ReadyList ready;
  if (status == CL_COMPLETE && goToNextStep()) {
    ready.push(*this);
  } else {
    end(status, ready);
  }
  dispatchAll(ready);
}

bool Event::goToNextStep() {
  auto* replay = std::get_if<Replay>(&command_);
  if (replay == nullptr || isStreamed_ || replay->position + 1 == replay->recording->steps.size()) return false;
  traceStep();
  ++replay->position;
  return true;
}

void Event::traceStep() {
  const cl_ulong since = std::exchange(tracedSince_, 0);
  if (since == 0 || std::holds_alternative<Marker>(command_)) return;
  queue_->trace()->add(command(), since, timedByDevice_ ? profile_.ended : monotonicNanoseconds());
}

void Event::fail(const std::exception& cause) { finish(reportFailure(cause)); }

cl_int Event::reportFailure(const std::exception& cause) const {
  const auto* error = dynamic_cast<const Error*>(&cause);
  const cl_int code = error != nullptr ? error->code() : CL_OUT_OF_RESOURCES;
  if (!isNamed_) queue_->unseenFailure_ = code;
  Context::report(&context(), "a command failed with " + std::string(support::errorName(code)) + ": " + cause.what());
  return code;
}

void Event::dependOn(Event& other, bool listed) {
  if (other.ended()) {
    inheritFailure(other, listed);
    return;
  }

  const bool early = isStreamed_ && other.isStreamed_ && &queue_->device() == &other.queue_->device();
  const bool sharesStream = queue_ == other.queue_ && queue_->isInOrder();
  if (early && !sharesStream) predecessors_.emplace_back(other);
  other.dependents_.push_back({.event = this, .listed = listed, .early = early});
  if (early) ++earlyDependencies_;
  if (early && other.isInStream_) return;
  ++unmetDependencies_;
  if (other.isInStream_) other.queue_->deviceQueue().hasten();
}

/// A failure spreads through wait lists, and through a queue's order to the commands that were enqueued before it
/// happened. So nothing runs on data that never came, and yet the queue can be used again, whatever the timing.
void Event::inheritFailure(const Event& failed, bool listed) {
  if (listed || failed.failure_ > failuresBefore_) failure_ = std::max(failure_.load(), failed.failure_.load());
}

void Event::dispatch() {
  ReadyList ready;
  ready.push(*this);
  dispatchAll(ready);
}

void Event::dispatchAll(ReadyList& ready) {
  while (Event* event = ready.pop()) {
    if (const std::optional<cl_int> status = event->submit(ready)) event->end(*status, ready);
  }
}

/// Returns the final status if the command needs no device, or none any more.
std::optional<cl_int> Event::submit(ReadyList& ready) {
  if (outcome_) return outcome_;
  if (failure_ != 0) return CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
  const bool isNew = status() == CL_QUEUED;
  if (profiled_ && isNew) profile_.submitted = profile_.started = monotonicNanoseconds();
  try {
    if (context().needsReplicas()) makeMemoryCurrent(command(), context(), queue_->device());
    const bool needsDevice = !std::holds_alternative<Marker>(command_) && !std::holds_alternative<Migration>(command_);
    if (!needsDevice && !isStreamed_) return CL_COMPLETE;
    if (isNew) advance(CL_SUBMITTED);
    const Ref<Event> streamed(isStreamed_ ? this : nullptr);  // The device may finish it at once.
    queue_->deviceQueue().submit(*this);
    if (streamed) releaseEarlyDependents(ready);
    return std::nullopt;
  } catch (const std::exception& cause) {
    return reportFailure(cause);
  }
}

void Event::releaseEarlyDependents(ReadyList& ready) {
  const std::scoped_lock lock(context().graph().mutex);
  if (ended()) return;
  isInStream_ = true;
  bool isAwaited = !callbacks_.empty();
  for (const Dependent& dependent : dependents_) {
    if (dependent.early && --dependent.event->unmetDependencies_ == 0) ready.push(*dependent.event);
    isAwaited |= !dependent.early;
  }
  if (isAwaited) queue_->deviceQueue().hasten();
}

void Event::advance(cl_int status) {
  status_.store(status);
  if (hasCallbacks_.load()) {
    const std::scoped_lock lock(context().graph().mutex);
    fireCallbacks(status);
  }
}

/// Whoever sees the event end must find it in the trace, and its memory objects released.
void Event::conclude() {
  if (profiled_ && !timedByDevice_) profile_.ended = monotonicNanoseconds();
  traceStep();
  command_ = Marker{};
  predecessors_.clear();
}

void Event::end(cl_int status, ReadyList& ready) {
  conclude();
  {
    EventGraph& graph = context().graph();
    const std::scoped_lock lock(graph.mutex);
    // Streams are watched one by one, so the end of a dependency may be noticed later.
    if (earlyDependencies_ != 0) {
      outcome_ = status;
      return;
    }
    if (status < 0 && failure_ == 0) failure_ = ++graph.failures;
    if (status == CL_COMPLETE && failure_ != 0) status = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
    status_.store(status);
    if (queue_) queue_->unlink(*this);
    for (const auto [dependent, listed, early] : dependents_) {
      dependent->inheritFailure(*this, listed);
      const bool wasHeld = !early || !isInStream_;
      const bool canEnd = early && --dependent->earlyDependencies_ == 0 && dependent->outcome_;
      if ((wasHeld && --dependent->unmetDependencies_ == 0) || canEnd) ready.push(*dependent);
    }
    fireCallbacks(status);
  }
  if (hasSleepers_.load()) wakeSleepers(status_);
  release();
}

void Event::fireCallbacks(cl_int status) {
  std::erase_if(callbacks_, [&](PendingCallback& callback) {
    if (status > callback.trigger) return false;
    perProcess<CallbackThread>().post([keepAlive = Ref(*this), function = std::move(callback.function),
                                       reported = status < 0 ? status : callback.trigger] { function(reported); });
    return true;
  });
}

}  // namespace treadle::driver
