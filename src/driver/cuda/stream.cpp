#include "driver/cuda/stream.hpp"

#include <algorithm>
#include "driver/core/error.hpp"
#include "driver/cuda/issue.hpp"

namespace treadle::driver::cuda {
namespace {

// In nanoseconds since the last command was submitted. Before the first it cannot have ended, so a beacon delays
// nothing. After the second a query is a small part of the wait, and finds faults too.
constexpr std::uint64_t kSoonestEnd = 2'000;
constexpr std::uint64_t kLongestWaitForBeacon = 50'000;

}  // namespace

Stream::Stream(CudaDevice& device, Clock& clock)
    : device_(device), clock_(clock), own_(createStream(device.gpu())), handle_(own_.get()), beacon_(device.gpu()) {}

void Stream::reset(std::optional<StreamHandle> foreign) {
  const std::scoped_lock lock(mutex_);
  const bool isDefault = foreign == StreamHandle();
  follower_ = isDefault ? createStream(device_.gpu(), kBlockingStream) : Owned<StreamHandle>();
  handle_ = foreign.value_or(own_.get());
  isLent_ = foreign.has_value();
}

void Stream::submit(Event& event) {
  const Gpu::Scope scope(device_.gpu());
  for (const Ref<Event>& predecessor : event.predecessors()) {
    const auto [stream, position] = predecessor->streamPosition();
    if (stream != nullptr && stream != this) static_cast<Stream*>(stream)->holdBack(handle_, position);
  }
  const bool isTimed = event.isTimed();
  Owned<EventHandle> start;
  if (isTimed || wantsMark_) {
    const std::scoped_lock lock(mutex_);
    if (wantsMark_.exchange(false)) markEnd();
    if (isTimed) start = record(/*isTimed=*/true, handle_);
  }

  issue(device_, event.command(), handle_);

  const std::scoped_lock lock(mutex_);
  const std::uint64_t position = lastPosition() + 1;
  if (needsMark(event)) {
    marks_.push_back({position, record(isTimed, handle_), std::move(start)});
  } else if (follower_) {
    // A poll will need it, and takes any failure for a fault.
    keepSpareEvent(/*isTimed=*/false);
  }
  pending_.push_back(&event);
  event.streamPosition() = {this, position};
  submittedAt_ = monotonicNanoseconds();
  isBusy_ = true;
}

bool Stream::needsMark(const Event& event) const {
  if (event.isTimed() || event.isNamed()) return true;
  // Nobody waits for a launch that has no name, except through a later command.
  return isLent_ && !(follower_ && std::holds_alternative<KernelLaunch>(event.command()));
}

void Stream::holdBack(StreamHandle other, std::uint64_t position) {
  const std::scoped_lock lock(mutex_);
  if (position <= ended_) return;
  if (marks_.empty() || marks_.back().position < position) markEnd();
  cu().awaitEvent(other, std::ranges::lower_bound(marks_, position, {}, &Mark::position)->end.get(), 0);
}

void Stream::keepSpareEvent(bool isTimed) {
  if (spareEvents_.at(isTimed).empty()) spareEvents_.at(isTimed).push_back(createEvent(device_.gpu(), isTimed));
}

Owned<EventHandle> Stream::record(bool isTimed, StreamHandle stream) {
  keepSpareEvent(isTimed);
  std::vector<Owned<EventHandle>>& spares = spareEvents_.at(isTimed);
  cu().recordEvent(spares.back().get(), stream);
  Owned<EventHandle> event = std::move(spares.back());
  spares.pop_back();
  return event;
}

void Stream::markEnd() {
  if (lastPosition() == (marks_.empty() ? ended_ : marks_.back().position)) return;
  marks_.push_back(
      {.position = lastPosition(), .end = record(/*isTimed=*/false, follower_ ? follower_.get() : handle_)});
}

void Stream::poll() {
  std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock || pending_.empty()) return;
  std::vector<Event*> ended;
  std::vector<Event*> failed;
  std::string fault;
  try {
    collectEnded(ended);
  } catch (const std::exception& cause) {
    fault = cause.what();
    collectUpTo(lastPosition(), failed);
    marks_.clear();
  }
  if (!pending_.empty()) pending_.front()->start();
  isBusy_ = !pending_.empty();
  lock.unlock();

  for (Event* event : ended) event->finish(CL_COMPLETE);
  for (Event* event : failed) {
    const auto* launch = std::get_if<KernelLaunch>(&event->command());
    const std::string when =
        launch == nullptr ? "" : fmt::format(" in or before the kernel '{}'", launch->kernel->description().name);
    event->fail(Error(CL_OUT_OF_RESOURCES, fmt::format("the GPU failed{}: {}", when, fault)));
  }
}

void Stream::collectEnded(std::vector<Event*>& ended) {
  const Gpu::Scope scope(device_.gpu());
  // It is placed only where no mark comes before it.
  if (beacon_.isReached()) collectUpTo(beacon_.position(), ended);
  for (; !marks_.empty(); marks_.pop_front()) {
    Mark& mark = marks_.front();
    if (!cu().queryEvent.isReady(mark.end.get())) return;
    const bool isTimed = static_cast<bool>(mark.start);
    if (isTimed) measure(mark);
    collectUpTo(mark.position, ended);
    spareEvents_.at(isTimed).push_back(std::move(mark.end));
    if (isTimed) spareEvents_.back().push_back(std::move(mark.start));
  }
  wantsMark_ = false;
  if (!pending_.empty()) lookForEnd(ended);
}

void Stream::lookForEnd(std::vector<Event*>& ended) {
  const std::uint64_t age = monotonicNanoseconds() - submittedAt_;
  if (follower_) {
    markEnd();
  } else if (age < kSoonestEnd && !isLent_ && beacon_.position() <= ended_) {
    beacon_.place(handle_, lastPosition());
  } else if (age > kLongestWaitForBeacon || beacon_.position() <= ended_) {
    wantsMark_ = !cu().queryStream.isReady(handle_);
    if (!wantsMark_) collectUpTo(lastPosition(), ended);
  }
}

void Stream::collectUpTo(std::uint64_t position, std::vector<Event*>& ended) {
  for (; ended_ < position; ++ended_, pending_.pop_front()) ended.push_back(pending_.front());
}

void Stream::measure(const Mark& mark) {
  Event& event = *pending_[mark.position - ended_ - 1];
  event.start();
  event.setTimes(std::max(clock_.timeOf(mark.start.get()), lastEndTime_),
                 Clock::nanosecondsBetween(mark.start.get(), mark.end.get()));
  lastEndTime_ = event.endTime();
}

}  // namespace treadle::driver::cuda
