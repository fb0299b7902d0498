// Waiting for other threads, where waits are expected to be very short or very long.
#pragma once

#include <linux/futex.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <ctime>

namespace treadle::driver {

/// Data this far apart is not fetched together: processors take cache lines in pairs.
inline constexpr std::size_t kFalseSharingBytes = 128;

inline std::uint64_t monotonicNanoseconds() {
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (time.tv_sec * std::uint64_t{1'000'000'000}) + time.tv_nsec;
}

/// Spins a little before it sleeps: it is held for far less time than a sleep takes.
class BriefMutex {
 public:
  BriefMutex() = default;
  BriefMutex(const BriefMutex&) = delete;
  BriefMutex& operator=(const BriefMutex&) = delete;
  ~BriefMutex() { pthread_mutex_destroy(&mutex_); }

  void lock() { pthread_mutex_lock(&mutex_); }
  void unlock() { pthread_mutex_unlock(&mutex_); }

 private:
  pthread_mutex_t mutex_ = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP;
};

// Unlike std::atomic::wait, these neither spin nor yield first, and can wake a chosen number of threads.

/// May return early.
inline void sleepWhileEqual(std::atomic<std::int32_t>& word, std::int32_t value) {
  syscall(SYS_futex, &word, FUTEX_WAIT_PRIVATE, value, nullptr);
}

inline void wakeSleepers(std::atomic<std::int32_t>& word, std::int32_t count = INT32_MAX) {
  syscall(SYS_futex, &word, FUTEX_WAKE_PRIVATE, count);
}

}  // namespace treadle::driver
