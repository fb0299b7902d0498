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
  /// What exit does with an armed guard: it stops further work, and waits.
  void close();

  /// Whether this is the thread that runs the exit handlers, and has passed a guard.
  static bool isInLateHandler();

  /// Returns false, and does nothing, if the process is exiting.
  template <typename Work>
  bool run(const Work& work) noexcept {
    ++running_;
    const bool mayRun = !isExiting_;
    if (mayRun) work();
    --running_;
    return mayRun;
  }

 private:
  std::chrono::milliseconds patience_;
  std::uint32_t generation_ = processGeneration();
  std::atomic<bool> isExiting_{false};
  std::atomic<unsigned> running_{0};
};

}  // namespace treadle::driver
