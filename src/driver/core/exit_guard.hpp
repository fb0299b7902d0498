// Libraries tear themselves down in exit handlers, while our threads may still be calling them.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>

#include "driver/core/process.hpp"

namespace treadle::driver {

/// It must never be destroyed.
class ExitGuard {
 public:
  /// Exit waits no longer than `patience` for the work that is under way.
  explicit ExitGuard(std::chrono::milliseconds patience) : patience_(patience) {}

  /// Puts the guard ahead of all exit handlers that are registered by now.
  void arm();

  /// Whether this is the thread that runs the exit handlers, and has passed a guard.
  static bool isInLateHandler();

  /// If the process is exiting, the thread stops here for good. It must not end either: CUDA cleans up after a thread,
  /// and would do so in the middle of its own teardown.
  template <typename Work>
  void run(const Work& work) noexcept {
    ++running_;
    if (isExiting_) stay();
    work();
    --running_;
  }

 private:
  void close();
  [[noreturn]] void stay();

  std::chrono::milliseconds patience_;
  std::uint32_t generation_ = processGeneration();
  std::atomic<bool> isExiting_{false};
  std::atomic<unsigned> running_{0};
};

}  // namespace treadle::driver
