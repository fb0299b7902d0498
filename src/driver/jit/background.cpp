#include "driver/jit/background.hpp"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <deque>
#include <mutex>

namespace treadle::driver {
namespace {

constexpr std::size_t kMaxThreads = 8;

/// A thread ends when it finds no job. If the system refuses one, the job waits for the next.
class Background {
 public:
  void add(std::function<void(ExitGuard&)> job) {
    const std::scoped_lock lock(mutex_);
    jobs_.push_back(std::move(job));
    if (threads_ == 0) guard_.arm();
    if (threads_ < limit_ && startThread("treadle-tune", [this] { serve(); })) ++threads_;
  }

  void close() { guard_.close(); }

 private:
  void serve() {
    std::unique_lock lock(mutex_);
    for (; !jobs_.empty(); lock.lock()) {
      const auto job = std::move(jobs_.front());
      jobs_.pop_front();
      lock.unlock();
      job(guard_);
    }
    --threads_;
  }

  std::size_t limit_ = std::clamp<std::size_t>(allowedProcessors().size() / 2, 1, kMaxThreads);
  ExitGuard guard_{std::chrono::minutes(1)};
  std::mutex mutex_;
  std::deque<std::function<void(ExitGuard&)>> jobs_;
  std::size_t threads_ = 0;
};

std::atomic<Background*> used{nullptr};

/// CUDA's assembler registers exit handlers when it first runs, which may be in a job, and so they precede the guard's.
/// But exit destroys its thread's variables before any handler runs. Only for the main thread does that mean an exit.
[[gnu::constructor]] void closeAheadOfAllHandlers() {
  struct Closer {
    ~Closer() {
      if (Background* background = used) background->close();
    }
  };
  if (gettid() != getpid()) return;
  thread_local const Closer kCloser;
}

}  // namespace

void runInBackground(std::function<void(ExitGuard&)> job) {
  closeAheadOfAllHandlers();
  auto& background = perProcess<Background>();
  used = &background;
  background.add(std::move(job));
}

}  // namespace treadle::driver
