// A word of the host's memory that the GPU writes when it gets to a place in a stream. Reading it takes no call of
// CUDA's.
#pragma once

#include <atomic>
#include <cstdint>
#include "driver/cuda/gpu.hpp"

namespace treadle::driver::cuda {

class Beacon {
 public:
  explicit Beacon(Gpu& gpu) : memory_(gpu.allocatePinned(sizeof(std::uint32_t), 0)) { word().store(0); }

  /// Of the command that it was last placed after.
  [[nodiscard]] std::uint64_t position() const { return position_; }

  /// In a Scope. CUDA puts a fence before the write. If it refuses, the beacon stays where it was.
  void place(StreamHandle stream, std::uint64_t position) {
    if (cu().writeWord.attempt(stream, memory_.data(), placings_ + 1, 0) != Result::Success) return;
    ++placings_;
    position_ = position;
  }

  /// It never is after a fault.
  [[nodiscard]] bool isReached() const { return word().load() == placings_; }

 private:
  [[nodiscard]] std::atomic_ref<std::uint32_t> word() const {
    return std::atomic_ref(*reinterpret_cast<std::uint32_t*>(memory_.data()));
  }

  HostMemory memory_;
  std::uint32_t placings_ = 0;
  std::uint64_t position_ = 0;
};

}  // namespace treadle::driver::cuda
