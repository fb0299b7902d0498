#include "driver/core/callback_thread.hpp"

#include "driver/core/error.hpp"
#include "driver/core/process.hpp"

namespace treadle::driver {

void CallbackThread::start() {
  const std::scoped_lock lock(mutex_);
  if (!started_) started_ = startThread("treadle-notify", [this] { serve(); });
  require(started_, CL_OUT_OF_RESOURCES, "the system refused a thread for callbacks");
}

void CallbackThread::post(std::function<void()> call) {
  const std::scoped_lock lock(mutex_);
  calls_.push_back(std::move(call));
  posted_.notify_one();
}

void CallbackThread::serve() {
  while (true) next()();
}

std::function<void()> CallbackThread::next() {
  std::unique_lock lock(mutex_);
  posted_.wait(lock, [this] { return !calls_.empty(); });
  std::function<void()> call = std::move(calls_.front());
  calls_.pop_front();
  return call;
}

}  // namespace treadle::driver
