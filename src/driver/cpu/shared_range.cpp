#include "driver/cpu/shared_range.hpp"

#include <algorithm>

namespace treadle::driver {
namespace {

// The spans only hand out numbers. What the pieces read and write is ordered by the executor's lock.
constexpr auto kRelaxed = std::memory_order_relaxed;

}  // namespace

void SharedRange::reset(std::uint64_t pieces, unsigned seats, unsigned parts) {
  pieces_ = pieces;
  grain_ = (pieces >> 31) + 1;
  units_ = ((pieces - 1) / grain_) + 1;
  seatCount_ = seats;
  parts_ = parts;
  for (unsigned part = 0; part < parts; ++part) seats_[part].partClaimed.store(false, kRelaxed);
  claim(0, 0);
}

bool SharedRange::claim(unsigned seat, unsigned part) {
  if (part >= parts_) return false;
  std::atomic<bool>& claimed = seats_[part].partClaimed;
  if (claimed.load(kRelaxed) || claimed.exchange(true, kRelaxed)) return false;
  const auto start = [&](unsigned index) { return static_cast<std::uint32_t>(units_ * index / parts_); };
  seats_[seat].span.store({.first = start(part), .end = start(part + 1)}, kRelaxed);
  return true;
}

std::optional<SharedRange::Chunk> SharedRange::take(unsigned seat, std::uint64_t wanted) {
  std::atomic<Span>& own = seats_[seat].span;
  do {
    for (Span span = own.load(kRelaxed); span.size() != 0;) {
      // Most of the span stays in the seat, where it can be stolen if this chunk proves slow.
      const auto count =
          static_cast<std::uint32_t>(std::clamp<std::uint64_t>(wanted / grain_, 1, (span.size() + 2) / 3));
      if (own.compare_exchange_weak(span, {.first = span.first + count, .end = span.end}, kRelaxed)) {
        const std::uint64_t end = span.first + count;
        return Chunk{.first = span.first * grain_, .end = end == units_ ? pieces_ : end * grain_};
      }
    }
  } while (claimLowest(seat) || steal(seat));
  return std::nullopt;
}

bool SharedRange::claimLowest(unsigned seat) {
  for (unsigned part = 1; part < parts_; ++part) {
    if (claim(seat, part)) return true;
  }
  return false;
}

bool SharedRange::steal(unsigned seat) {
  while (true) {
    unsigned victim = 0;
    Span fullest{};
    for (unsigned other = 0; other < seatCount_; ++other) {
      if (const Span span = seats_[other].span.load(kRelaxed); span.size() > fullest.size()) {
        victim = other;
        fullest = span;
      }
    }
    if (fullest.size() == 0) return false;
    const std::uint32_t middle = fullest.first + (fullest.size() / 2);
    if (seats_[victim].span.compare_exchange_strong(fullest, {.first = fullest.first, .end = middle}, kRelaxed)) {
      seats_[seat].span.store({.first = middle, .end = fullest.end}, kRelaxed);
      return true;
    }
  }
}

}  // namespace treadle::driver
