#include "blas/line_tiles.hpp"

#include "blas/elements.hpp"
#include "compute/integers.hpp"
#include "compute/launch.hpp"

namespace treadle::blas {
namespace {

using namespace compute;

constexpr std::int64_t kTileAlignment = 16;

// For a thread. The stretches of x and of the sums that belong to a tile stay in the first or second cache.
constexpr std::int64_t kLongBytes = 16 << 10;
constexpr std::int64_t kManyLines = 256;
constexpr std::int64_t kFewLines = 32;
constexpr std::int64_t kTilesPerThread = 4;

// For a work-item of a group.
constexpr std::int64_t kPositionsEach = 4;
constexpr std::int64_t kWarp = 32;
/// More lines leave a product fewer partial sums. An update has none, and writes back sooner with few.
constexpr std::int64_t kMostLinesEach = 16;
constexpr std::int64_t kFewestLinesEach = 4;

TileShape forThreads(const Lines& a, DType type, const Properties& device) {
  TileShape shape{kManyLines, static_cast<std::uint16_t>(kLongBytes / sizeOf(workingOf(type)))};
  shape.vectorBytes = vectorBytesOf(device);
  // A tile of a narrow band would be mostly empty.
  if (a.span(kManyLines) < shape.length / 4) shape.length /= 4;
  if (shape.blocks(a) * shape.across(a) < kTilesPerThread * device.computeUnits) shape.lines = kFewLines;
  return shape;
}

TileShape forGroups(const Lines& a, DType type, TileShape::Use use, const Properties& device) {
  const std::int64_t items = device.groupItems();
  const std::int64_t linesEach =
      use == TileShape::Use::Update ? kFewestLinesEach : kMostLinesEach * sizeof(float) / sizeOf(workingOf(type));
  const std::int64_t needed = powerOfTwoAbove(divideUp(a.span(1), kPositionsEach));
  const std::int64_t most = a.count <= kMostLinesEach ? items : kWarp;
  const std::int64_t along = std::min({std::max(needed, kTileAlignment / kPositionsEach), most, items});
  const std::int64_t down = items / along;
  return {static_cast<std::uint16_t>(down * linesEach), static_cast<std::uint16_t>(along * kPositionsEach),
          static_cast<std::uint16_t>(along), static_cast<std::uint16_t>(down), a.step == 1};
}

}  // namespace

TileShape TileShape::of(const Lines& a, DType type, Use use, const Properties& device) {
  return device.isCpu && a.step == 1 ? forThreads(a, type, device) : forGroups(a, type, use, device);
}

std::int64_t TileShape::across(const Lines& a) const {
  return std::max<std::int64_t>(divideUp(a.span(lines + kTileAlignment), length), 1);
}

std::int64_t TileShape::blocks(const Lines& a) const { return divideUp(a.count, lines); }
Range TileShape::range(const Lines& a) const { return Range::ofGroups(blocks(a) * across(a), itemsAlong, itemsDown); }

std::string TileShape::definitions() const {
  return define({{"TILE_LINES", lines},
                 {"TILE_LENGTH", length},
                 {"TILE_ALIGNMENT", kTileAlignment},
                 {"ITEMS_ALONG", itemsAlong},
                 {"ITEMS_DOWN", itemsDown},
                 {"HAS_UNIT_STEP", hasUnitStep}});
}

std::string TileShape::source(DType type, std::string_view forThreads, std::string_view forGroups) const {
  return definitions() + (vectorBytes != 0 ? defineVectors(type, type, vectorBytes).append(forThreads)
                                           : defineElements(type).append(forGroups));
}

}  // namespace treadle::blas
