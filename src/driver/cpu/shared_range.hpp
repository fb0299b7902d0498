// A range of pieces that threads share without a lock.
//
// It starts as equal parts. A thread claims a part, puts it in its seat, and works through it from the front. When no
// part is left it steals the back half of the fullest seat. So each thread walks long runs of neighbouring pieces,
// the same ones in the next launch, and the lowest unfinished piece is always in the hands of a running thread.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <vector>

#include "driver/core/sync.hpp"

namespace treadle::driver {

class SharedRange {
 public:
  struct Chunk {
    std::uint64_t first;
    std::uint64_t end;
  };

  explicit SharedRange(unsigned maxSeats) : seats_(maxSeats) {}

  /// Only while no thread uses it, and the last range is used up. 1 <= parts <= seats <= pieces. Seat 0 gets part 0.
  void reset(std::uint64_t pieces, unsigned seats, unsigned parts);

  /// Fills an empty seat with one of the parts, unless another thread has claimed that.
  bool claim(unsigned seat, unsigned part);

  /// Up to about `wanted` pieces for the thread in `seat`, or nothing if none are left to take.
  std::optional<Chunk> take(unsigned seat, std::uint64_t wanted);

 private:
  /// In units of `grain_` pieces, so that both ends fit one atomic word.
  struct alignas(std::uint64_t) Span {
    std::uint32_t first;
    std::uint32_t end;

    [[nodiscard]] std::uint32_t size() const { return end - first; }
  };
  struct alignas(kFalseSharingBytes) Seat {
    std::atomic<Span> span{};
    std::atomic<bool> partClaimed{false};  ///< Of the part with this index.
  };

  bool claimLowest(unsigned seat);
  bool steal(unsigned seat);

  std::vector<Seat> seats_;
  unsigned seatCount_ = 0;
  unsigned parts_ = 0;
  std::uint64_t pieces_ = 0;
  std::uint64_t grain_ = 1;
  std::uint64_t units_ = 0;
};

}  // namespace treadle::driver
