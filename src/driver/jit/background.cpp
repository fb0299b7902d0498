#include "driver/jit/background.hpp"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>

namespace treadle::driver {
namespace {

constexpr std::size_t kMaxThreads = 8;

/// The threads never end, since that could meet the host's exit. If the system refuses one, the job waits for the next.
class Background {
 public:
  void add(std::function<void(ExitGuard&)> job) {
    const std::scoped_lock lock(mutex_);
    if (jobs_.empty() && busy_ == 0) guard_.arm();
    jobs_.push_back(std::move(job));
    const bool lacksThread = threads_ < std::min(limit_, busy_ + jobs_.size());
    if (lacksThread && startThread("treadle-tune", [this] { serve(); })) ++threads_;
    posted_.notify_one();
  }

 private:
  [[noreturn]] void serve() {
    for (std::unique_lock lock(mutex_);; lock.lock(), --busy_) {
      posted_.wait(lock, [this] { return !jobs_.empty(); });
      const auto job = std::move(jobs_.front());
      jobs_.pop_front();
      ++busy_;
      lock.unlock();
      job(guard_);
    }
  }

  std::size_t limit_ = std::clamp<std::size_t>(allowedProcessors().size() / 2, 1, kMaxThreads);
  ExitGuard guard_{std::chrono::minutes(1)};
  std::mutex mutex_;
  std::deque<std::function<void(ExitGuard&)>> jobs_;
  std::condition_variable posted_;
  std::size_t threads_ = 0;
  std::size_t busy_ = 0;
};

}  // namespace

void runInBackground(std::function<void(ExitGuard&)> job) { perProcess<Background>().add(std::move(job)); }

}  // namespace treadle::driver
