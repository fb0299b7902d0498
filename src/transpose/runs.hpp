#pragma once

#include <cstdint>
#include <numeric>

#include "compute/internals.hpp"
#include "compute/types.hpp"

namespace treadle::transposition {

/// The first `count` runs of `length` elements each, as rows of the words that a work-item moves best.
inline Array runsInWords(const Array& data, std::int64_t count, std::int64_t length) {
  const auto runBytes = static_cast<std::int64_t>(length * sizeOf(data.dtype()));
  // A CPU gets its width from the work-items side by side.
  const std::int64_t widest = compute::contextOf(data.device()).properties.isCpu ? 8 : 16;
  const std::int64_t wordBytes = std::gcd(std::gcd(runBytes, compute::alignmentOf(data)), widest);
  return data.viewed({compute::wordOf(wordBytes), {count, runBytes / wordBytes}});
}

}  // namespace treadle::transposition
