// Plans for kernels/copy_gpu.cl.
#include <fmt/format.h>

#include <algorithm>

#include "compute/copy/geometry.hpp"
#include "compute/integers.hpp"
#include "compute/kernels/sources.hpp"
#include "compute/types.hpp"

namespace treadle::compute {
namespace {

constexpr std::array kGroupSizes{256, 128, 512};
constexpr std::array kBytesEach{64, 32, 128};
constexpr std::array kBands{8, 1, 2, 4, 16, 64, 1024};
constexpr std::array kKnobs{Knob{"copy.gpu.group", kGroupSizes}, Knob{"copy.gpu.bytes_each", kBytesEach},
                            Knob{"copy.gpu.band", kBands}};

constexpr std::int64_t kWordBytes = 16;
/// A block is held in registers.
constexpr std::int64_t kMostLanes = 8;
constexpr std::int64_t kMostBlocksEach = 16;
constexpr std::int64_t kLongestSide = 512;
/// A side of so many tiles leaves few work-items idle in its last.
constexpr std::int64_t kEnoughTiles = 16;

struct Parameters {
  TileParameters tiles;
  std::uint16_t group;
  std::uint16_t columns;
  std::uint16_t rows;
  std::uint8_t lanes;
  bool transposes;

  [[nodiscard]] Source source() const {
    return {"copy_tiles",
            fmt::format(
                "#define GROUP {}\n#define TILE_COLUMNS {}\n#define TILE_ROWS {}\n#define LANES {}\n#define WORD {}\n"
                "#define TRANSPOSES {:d}\n{}{}",
                group, columns, rows, lanes, bitsName(std::size_t{lanes} * tiles.elementBytes), transposes,
                tiles.definitions(), kernels::kCopyGpu)};
  }
};

/// The tables let a side go on along any axis. That fills the tiles, at the price of a break in a run.
void fillSides(Sides& sides, std::int64_t side) {
  const auto fill = [&](std::vector<Axis>& axes, std::int64_t Axis::* stride) {
    while (!sides.rest.empty() && extentOf(axes) < kEnoughTiles * side && extentOf(axes) % side != 0) {
      const auto closest =
          std::ranges::min_element(sides.rest, {}, [&](const Axis& axis) { return std::abs(axis.*stride); });
      axes.push_back(take(sides.rest, closest - sides.rest.begin()));
    }
  };
  // A side that is much shorter than a tile's stays whole, and the other makes up for it.
  const bool hasFewColumns = 2 * extentOf(sides.columns) < side;
  const bool hasFewRows = 2 * extentOf(sides.rows) < side;
  if (hasFewColumns || hasFewRows) {
    std::vector<Axis>& longer = extentOf(sides.columns) > extentOf(sides.rows) ? sides.columns : sides.rows;
    longer.insert(longer.end(), sides.rest.begin(), sides.rest.end());
    sides.rest.clear();
  }
  fill(sides.columns, &Axis::source);
  fill(sides.rows, &Axis::target);
}

}  // namespace

std::span<const Knob> gpuCopyKnobs() { return kKnobs; }

std::optional<TiledCopy> tileForGpu(CopyProblem problem, Context& context) {
  const std::size_t leading = problem.leadingInSource();
  const bool transposes = leading != 0;
  if (problem.isInPlace && !transposes) return std::nullopt;
  const std::int64_t sidesHeld = problem.isInPlace ? 2 : 1;
  std::int64_t lanes =
      problem.lanes(leading, 0, transposes ? std::min(kWordBytes, kMostLanes * problem.elementBytes) : kWordBytes);
  const std::int64_t sourcePitch = problem.axes[0].source / lanes;
  const std::int64_t targetPitch = problem.axes[leading].target / lanes;
  problem.pack(leading, 0, lanes);
  const std::int64_t wordBytes = lanes * problem.elementBytes;
  const std::int64_t blockBytes = wordBytes * (transposes ? lanes : 1);

  Sides sides{.rest = problem.axes};
  sides.columns = {take(sides.rest, leading)};
  sides.rows = {take(sides.rest, 0)};
  if (!problem.isInPlace) sides.extend();

  std::int64_t group = context.properties.groupItems(context.tuning[kKnobs[0]]);
  std::int64_t blocks = group * std::clamp<std::int64_t>(context.tuning[kKnobs[1]] / blockBytes, 1, kMostBlocksEach);
  // Padding and tables take less than the elements do.
  while (transposes && 3 * sidesHeld * blocks * blockBytes > 2 * context.properties.localBytes) blocks /= 2;
  const std::int64_t side = std::int64_t{1} << (std::countr_zero(static_cast<std::uint64_t>(blocks)) / 2);
  if (!problem.isInPlace) fillSides(sides, side);

  Geometry geometry(sides);
  std::int64_t columns = side;
  std::int64_t rows = side;
  if (!problem.isInPlace) {
    const std::int64_t longest = transposes ? kLongestSide / lanes : kLongestSide;
    columns =
        std::min({blocks / std::min(side, powerOfTwoAbove(geometry.rows)), powerOfTwoAbove(geometry.columns), longest});
    rows = std::min(blocks / columns, longest);
  }
  group = std::min(group, columns * rows);

  geometry.sourcePitch = sourcePitch;
  geometry.targetPitch = targetPitch;
  geometry.band = context.tuning[kKnobs[2]];
  geometry.countTiles(divideUp(geometry.columns, columns), divideUp(geometry.rows, rows), sides, problem.isInPlace);
  const Parameters parameters{{problem, sides},
                              static_cast<std::uint16_t>(group),
                              static_cast<std::uint16_t>(columns),
                              static_cast<std::uint16_t>(rows),
                              static_cast<std::uint8_t>(lanes),
                              transposes};
  return TiledCopy{&context.programs.get(parameters), Range::ofGroups(geometry.tiles, group), geometry,
                   parameters.tiles.axisCount(), wordBytes};
}

}  // namespace treadle::compute
