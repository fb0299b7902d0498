// The thread that calls event callbacks, so that a slow one holds up no command, and none runs inside a wait.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>

namespace treadle::driver {

/// Reached through perProcess.
class CallbackThread {
 public:
  /// Starts the thread unless it runs. Throws CL_OUT_OF_RESOURCES.
  void start();
  /// Calls are made in the order in which they were posted.
  void post(std::function<void()> call);

 private:
  [[noreturn]] void serve();
  std::function<void()> next();

  std::mutex mutex_;
  std::condition_variable posted_;
  std::deque<std::function<void()>> calls_;
  bool started_ = false;
};

}  // namespace treadle::driver
