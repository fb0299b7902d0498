#include "transpose/swap.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "compute/integers.hpp"
#include "compute/launch.hpp"
#include "transpose/kernels/sources.hpp"
#include "transpose/runs.hpp"

namespace treadle::transposition {
namespace {

using namespace compute;

constexpr std::int64_t kBytesEach = 32;
constexpr std::int64_t kMostWordsEach = 8;

struct Parameters {
  std::uint16_t wordBytes;
  std::uint16_t items;
  std::uint16_t wordsEach;

  [[nodiscard]] Source source() const {
    return {"swap_runs", fmt::format("#define WORD {}\n{}{}", bitsName(wordBytes),
                                     define({{"ITEMS", items}, {"WORDS_EACH", wordsEach}}), kernels::kSwap)};
  }
};

/// The data are a batch of `side` by `between` by `side` runs. Lengths are in words.
struct Swap {
  std::int64_t start;
  std::int64_t batchPitch;
  std::int64_t pitch;
  std::int64_t run;
  std::uint32_t side;
  std::uint32_t between;
  std::uint32_t tileSide;
  std::uint32_t tiles;
  std::uint32_t piece;
  std::uint32_t pieces;
};

}  // namespace

void swapRuns(const Permutation& swap, const Array& data) {
  const Array words = runsInWords(data, data.size() / swap.run(), swap.run());
  const auto wordBytes = static_cast<std::int64_t>(sizeOf(words.dtype()));
  const Parameters parameters{static_cast<std::uint16_t>(wordBytes),
                              static_cast<std::uint16_t>(contextOf(data.device()).properties.groupItems()),
                              static_cast<std::uint16_t>(std::min(kBytesEach / wordBytes, kMostWordsEach))};
  const std::int64_t tileWords = std::int64_t{parameters.items} * parameters.wordsEach;

  Swap s{};
  s.start = words.offset();
  s.batchPitch = words.size() / swap.batch();
  s.run = words.shape()[1];
  s.side = swap.withoutBatch().shape[0];
  s.pitch = s.batchPitch / s.side;
  s.between = s.pitch / s.side / s.run;
  s.pieces = divideUp(s.run, divideUp(tileWords, 4));
  s.piece = divideUp(s.run, s.pieces);
  // With an even side, runs of half lines make rows of whole ones.
  s.tileSide = std::max(static_cast<std::uint32_t>(std::sqrt(tileWords / s.piece)) & ~1U, 1U);
  s.tiles = divideUp(s.side, s.tileSide);
  const std::int64_t groups = swap.batch() * s.between * s.tiles * ((s.tiles / 2) + 1) * s.pieces;
  launch(data.device(), parameters, Range::ofGroups(groups, parameters.items), s, words);
}

}  // namespace treadle::transposition
