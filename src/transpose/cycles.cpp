#include "transpose/cycles.hpp"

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
  std::uint8_t wordBytes;
  std::uint8_t axes;
  bool saves;
  std::uint8_t padding = 0;

  [[nodiscard]] Source source() const {
    return {"follow_cycles", fmt::format("#define WORD {}\n#define AXES {}\n#define SAVES {:d}\n{}{}",
                                         bitsName(wordBytes), axes, saves, grid.definitions(), kernels::kCycles)};
  }
};

}  // namespace

Cycles::Cycles(const Device& device, const Permutation& runs, std::int64_t length, Rotation rotation)
    : Cycles(device, SlotMap(runs, rotation), length, *CycleTable::of({runs, rotation})) {}

Cycles::Cycles(const Device& device, const SlotMap& map, std::int64_t length, const CycleTable& table)
    : map_(map),
      length_(length),
      segments_(std::ssize(table.segments)),
      open_(table.open),
      table_(
          Array::upload(table.segments.data(), {DType::UInt8, {segments_ * std::int64_t{sizeof(Segment)}}}, device)) {}

void Cycles::run(const Array& data, const Array& scratch) const {
  if (open_ != 0) launch(data, scratch, open_, /*saves=*/true);
  if (segments_ != 0) launch(data, open_ != 0 ? scratch : data, segments_, /*saves=*/false);
}

void Cycles::launch(const Array& data, const Array& scratch, std::int64_t segments, bool saves) const {
  const Array dataWords = runsInWords(data, map_.slots, length_);
  const Array scratchWords = scratch.viewed({dataWords.dtype(), {1}});
  const std::int64_t words = dataWords.shape()[1];

  const Grid grid({{words, {1, 1}}, {segments, {0, words}}}, {&dataWords, &scratchWords});
  const Parameters parameters{grid.parameters(), static_cast<std::uint8_t>(sizeOf(dataWords.dtype())),
                              static_cast<std::uint8_t>(map_.axisCount), saves};
  compute::launch(data.device(), parameters, grid.range(), grid.argument(), map_, table_, open_, data, scratch);
}

}  // namespace treadle::transposition
