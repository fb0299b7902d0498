// The streams of a GPU, and the thread that watches them while no caller waits.
#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <vector>
#include "driver/core/exit_guard.hpp"
#include "driver/cuda/stream.hpp"
#include "driver/cuda/worker.hpp"

namespace treadle::driver::cuda {

/// Lanes are reused and never destroyed, since the end of a command may destroy its queue while its stream is polled.
struct Lane {
  Lane(CudaDevice& device, Clock& clock, Lane* older)
      : stream(device, clock), worker(device, stream), previous(older) {}

  Stream stream;
  Worker worker;
  Lane* previous;
};

/// It lives as long as the process.
class Scheduler {
 public:
  explicit Scheduler(CudaDevice& device) : device_(device), clock_(device.gpu()) {}

  [[nodiscard]] CudaDevice& device() const { return device_; }

  Lane& takeLane();
  void giveBack(Lane& lane);

  /// Returns whether any stream still has commands.
  bool poll();

  /// After a command has gone into a stream.
  void watch();
  /// Has the thread look often, for a while.
  void hasten();

 private:
  [[noreturn]] void serve();
  [[nodiscard]] bool isBusy() const;

  CudaDevice& device_;
  Clock clock_;
  /// A poll may be held up in a callback, or be the very one that exits.
  ExitGuard exitGuard_{std::chrono::milliseconds(100)};
  std::atomic<Lane*> newest_{nullptr};
  std::atomic<bool> isAsleep_{false};

  std::mutex mutex_;
  std::condition_variable woken_;
  std::vector<Lane*> spareLanes_;
  bool hasThread_ = false;
  std::uint64_t hastenedAt_ = 0;
};

}  // namespace treadle::driver::cuda
