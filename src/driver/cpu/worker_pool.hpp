// The threads of the CPU device, and when they wake.
//
// A worker is busy, watching or asleep. While work is on offer and a processor is free, one worker watches. It looks
// every few microseconds, and takes only what was already on offer at its last look. So a thread that enqueues a small
// command and waits for it runs it itself, with no system call, and what it leaves is picked up all the same. Large
// work raises an alert, to which watchers respond at once. A watcher that sees nothing happen goes to sleep.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <mutex>
#include <vector>

#include "driver/core/sync.hpp"
#include "driver/cpu/workspace.hpp"

namespace treadle::driver {

/// It is also the lock of its owner's state. Threads are woken when it is unlocked.
class WorkerPool {
 public:
  using Lock = std::unique_lock<WorkerPool>;
  /// Runs work until none is on offer. Workers are numbered from 1.
  using Drain = std::function<void(Lock& lock, unsigned worker, Workspace& workspace)>;

  /// At most `capacity` workers are started, each when it is first needed. They never end. If there are `processors`,
  /// they run only on those.
  WorkerPool(unsigned capacity, std::vector<unsigned> processors, Drain drain)
      : capacity_(capacity), processors_(std::move(processors)), drain_(std::move(drain)) {}

  [[nodiscard]] unsigned capacity() const { return capacity_; }
  [[nodiscard]] bool isConfined() const { return !processors_.empty(); }

  void lock() { mutex_.lock(); }
  void unlock();

  // These need the lock.

  /// Work is put on offer under a ticket. They count up from 1.
  std::uint64_t newTicket();
  /// 0 if nothing is on offer.
  void setOldestOffer(std::uint64_t ticket) { oldestOffer_.store(ticket, std::memory_order_relaxed); }
  /// Calls for up to `threads` threads at once.
  void alert(unsigned threads);
  /// False if the system has refused every thread.
  [[nodiscard]] bool hasWorkers() const { return !refused_ || started_ != 0; }

  /// A thread of the application counts as busy while it helps, so that no worker competes for its processor.
  void addGuest();
  void removeGuest();
  /// Unlocks and spins until there may be work or `done` holds. Returns false if the guest had better sleep: it has
  /// been idle since `idleSince` for too long, or there is no processor for it.
  bool watchAsGuest(Lock& lock, std::uint64_t idleSince, const std::function<bool()>& done);

 private:
  /// What a watcher knew at its last look.
  struct Sighting {
    std::uint64_t alerts;
    std::uint64_t ticket;
  };

  enum class Outcome : std::uint8_t { Work, Idle, Crowded };

  [[noreturn]] void serve(unsigned worker);
  Outcome watch(Sighting seen);
  void sleep();
  void recruit(unsigned watchers);
  void startWorker(unsigned worker);
  [[nodiscard]] Sighting sighting() const;
  [[nodiscard]] bool shouldLook(Sighting& seen, const std::function<bool()>& done) const;
  [[nodiscard]] bool crowded() const;

  const unsigned capacity_;
  const std::vector<unsigned> processors_;
  const Drain drain_;

  // Changed only under the lock. Watchers read the atomics without it.
  alignas(kFalseSharingBytes) BriefMutex mutex_;
  std::atomic<std::uint64_t> latestTicket_{0};
  std::atomic<std::uint64_t> oldestOffer_{0};
  std::atomic<unsigned> busy_{0};
  std::atomic<unsigned> watching_{0};  ///< With those on their way.
  unsigned asleep_ = 0;
  unsigned started_ = 0;
  unsigned toWake_ = 0;
  unsigned toStart_ = 0;
  bool refused_ = false;

  alignas(kFalseSharingBytes) std::atomic<std::uint64_t> alerts_{0};
  alignas(kFalseSharingBytes) std::atomic<std::int32_t> wakeUps_{0};
};

}  // namespace treadle::driver
