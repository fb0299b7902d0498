#include "transpose/swap.hpp"

#include <fmt/format.h>

#include "compute/grid.hpp"
#include "compute/launch.hpp"
#include "transpose/kernels/sources.hpp"
#include "transpose/runs.hpp"

namespace treadle::transposition {
namespace {

using namespace compute;

struct Parameters {
  GridParameters grid;
  std::uint16_t wordBytes;

  [[nodiscard]] Source source() const {
    return {"swap_runs", fmt::format("#define WORD {}\n{}{}", bitsName(wordBytes), grid.definitions(), kernels::kSwap)};
  }
};

}  // namespace

void swapRuns(const Permutation& swap, const Array& data) {
  const Array words = runsInWords(data, data.size() / swap.run(), swap.run());
  const std::int64_t run = words.shape()[1];
  const std::int64_t side = swap.withoutBatch().shape[0];
  const std::int64_t slab = words.size() / swap.batch() / side;
  const std::int64_t line = side * run;
  // One matrix after the other, so that both of its halves are close in time.
  const Grid grid(
      {{run, {1}}, {side / 2, {0, 1}}, {side, {0, 0, 1}}, {slab / line, {line}}, {swap.batch(), {side * slab}}},
      {&words, Start::at(1), Start::at(0)});
  launch(data.device(), Parameters{grid.parameters(), static_cast<std::uint16_t>(sizeOf(words.dtype()))}, grid.range(),
         grid.argument(), slab, words);
}

}  // namespace treadle::transposition
