#include "driver/cuda/scheduler.hpp"

#include <algorithm>
#include <chrono>
#include "driver/core/error.hpp"
#include "driver/core/sync.hpp"

namespace treadle::driver::cuda {
namespace {

// In nanoseconds. The thread stays awake for a while after the last command, so that a launch seldom has to wake it.
constexpr std::uint64_t kShortestPeriod = 10'000;
constexpr std::uint64_t kLongestPeriod = 1'000'000;
constexpr std::uint64_t kAwakeWhenIdle = 100'000'000;
constexpr std::uint64_t kShareOfPeriod = 16;

}  // namespace

Lane& Scheduler::takeLane() {
  const Gpu::Scope scope(device_.gpu());
  const RelaxedCaptures relaxed;
  const std::scoped_lock lock(mutex_);
  if (!hasThread_) exitGuard_.arm();
  hasThread_ = hasThread_ || startThread("treadle-gpu", [this] { serve(); });
  require(hasThread_, CL_OUT_OF_RESOURCES, "the system refused a thread");
  if (spareLanes_.empty()) return *(newest_ = new Lane(device_, clock_, newest_));
  Lane& lane = *spareLanes_.back();
  spareLanes_.pop_back();
  return lane;
}

void Scheduler::giveBack(Lane& lane) {
  lane.stream.reset();
  const std::scoped_lock lock(mutex_);
  spareLanes_.push_back(&lane);
}

bool Scheduler::poll() {
  for (Lane* lane = newest_; lane != nullptr; lane = lane->previous) {
    if (lane->stream.isBusy()) lane->stream.poll();
  }
  return isBusy();
}

bool Scheduler::isBusy() const {
  const Lane* lane = newest_;
  while (lane != nullptr && !lane->stream.isBusy()) lane = lane->previous;
  return lane != nullptr;
}

void Scheduler::watch() {
  if (!isAsleep_) return;
  const std::scoped_lock lock(mutex_);
  woken_.notify_one();
}

void Scheduler::hasten() {
  const std::scoped_lock lock(mutex_);
  hastenedAt_ = monotonicNanoseconds();
  woken_.notify_one();
}

void Scheduler::serve() {
  const RelaxedCaptures relaxed;
  std::uint64_t lastBusy = 0;
  for (;;) {
    const std::uint64_t now = monotonicNanoseconds();
    if (isBusy()) lastBusy = now;
    exitGuard_.run([this] { poll(); });

    std::unique_lock lock(mutex_);
    if (now - lastBusy > kAwakeWhenIdle) {
      isAsleep_ = true;
      woken_.wait(lock, [this] { return isBusy(); });
      isAsleep_ = false;
      lastBusy = monotonicNanoseconds();
    }
    const std::uint64_t period = isBusy() ? (monotonicNanoseconds() - hastenedAt_) / kShareOfPeriod : kLongestPeriod;
    woken_.wait_for(lock, std::chrono::nanoseconds(std::clamp(period, kShortestPeriod, kLongestPeriod)));
  }
}

}  // namespace treadle::driver::cuda
