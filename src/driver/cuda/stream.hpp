// A CUDA stream, and the commands in it that have not been seen to end.
//
// An event of CUDA's, a *mark*, costs about as much as a small kernel. So a command gets one only if someone may wait
// for it while later ones run, as in a stream that the program has lent. The others end with the next mark, with a
// beacon, or when the stream is found idle.
#pragma once

#include <array>
#include <atomic>
#include <deque>
#include <mutex>
#include <vector>
#include "driver/core/event.hpp"
#include "driver/cuda/beacon.hpp"
#include "driver/cuda/clock.hpp"
#include "driver/cuda/cuda_device.hpp"

namespace treadle::driver::cuda {

class Stream {
 public:
  Stream(CudaDevice& device, Clock& clock);

  [[nodiscard]] StreamHandle handle() const { return handle_; }
  [[nodiscard]] bool isBusy() const { return isBusy_.load(); }

  /// While it is idle: makes it its own stream again, or stand for one of the application's.
  void reset(std::optional<StreamHandle> foreign = {});
  /// Other code will use the stream, so it must not be touched except when a command is submitted.
  void lend() { isLent_ = true; }
  [[nodiscard]] bool isLent() const { return isLent_; }

  void submit(Event& event);

  /// Finishes the commands that have ended. Any number of threads may call it.
  void poll();

 private:
  struct Mark {
    std::uint64_t position;  ///< It comes after the command of this number.
    Owned<EventHandle> end;
    Owned<EventHandle> start;  ///< If that command is timed.
  };

  /// Makes the other stream wait for the command at `position`.
  void holdBack(StreamHandle other, std::uint64_t position);

  // With the mutex held.
  [[nodiscard]] std::uint64_t lastPosition() const { return ended_ + pending_.size(); }
  [[nodiscard]] bool needsMark(const Event& event) const;
  void keepSpareEvent(bool isTimed);
  Owned<EventHandle> record(bool isTimed, StreamHandle stream);
  void markEnd();
  void collectEnded(std::vector<Event*>& ended);
  void lookForEnd(std::vector<Event*>& ended);
  void collectUpTo(std::uint64_t position, std::vector<Event*>& ended);
  void measure(const Mark& mark);

  CudaDevice& device_;
  Clock& clock_;
  Owned<StreamHandle> own_;
  StreamHandle handle_;
  /// Only with CUDA's default stream, which every blocking stream waits for. Marks can go here at any time.
  Owned<StreamHandle> follower_;
  std::atomic<bool> isLent_{false};
  std::atomic<bool> isBusy_{false};
  std::atomic<bool> wantsMark_{false};  ///< Someone waits for the stream to be idle, which more commands would put off.

  std::mutex mutex_;
  std::uint64_t ended_ = 0;  ///< The position of the last command that has. The first has position 1.
  std::deque<Event*> pending_;
  std::deque<Mark> marks_;
  Beacon beacon_;
  std::uint64_t submittedAt_ = 0;
  std::array<std::vector<Owned<EventHandle>>, 2> spareEvents_;  ///< Without timing, and with.
  std::uint64_t lastEndTime_ = 0;
};

}  // namespace treadle::driver::cuda
