#include "driver/core/exit_guard.hpp"

#include <cxxabi.h>
#include <unistd.h>

#include <thread>

namespace treadle::driver {
namespace {

thread_local bool hasClosedGuard = false;

}  // namespace

bool ExitGuard::isInLateHandler() { return hasClosedGuard; }

void ExitGuard::arm() {
  // The last names a library that is never unloaded. If it is null, ThreadSanitizer drops the argument.
  __cxxabiv1::__cxa_atexit([](void* guard) { static_cast<ExitGuard*>(guard)->close(); }, this, this);
}

void ExitGuard::stay() {
  --running_;
  for (;;) pause();
}

void ExitGuard::close() {
  hasClosedGuard = true;
  // The child of a fork has none of the threads.
  if (isExiting_.exchange(true) || generation_ != processGeneration()) return;
  const auto deadline = std::chrono::steady_clock::now() + patience_;
  while (running_ != 0 && std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(std::chrono::microseconds(100));
  }
}

}  // namespace treadle::driver
