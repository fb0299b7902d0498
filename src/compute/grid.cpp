#include "compute/grid.hpp"

#include <fmt/format.h>

#include "compute/integers.hpp"
#include "compute/internals.hpp"

namespace treadle::compute {
namespace {

constexpr std::int64_t kWarp = 32;
constexpr std::int64_t kLimit = std::int64_t{1} << 30;

/// As wide as leaves few work-items idle at the end of a row.
std::int64_t chooseWidth(std::int64_t extent, std::int64_t items) {
  std::int64_t width = std::min(items, powerOfTwoAbove(extent));
  while (width > kWarp && 8 * roundUp(extent, width) > 9 * roundUp(extent, kWarp)) width /= 2;
  return width;
}

bool staysSmall(const Start& start, const Nest& nest, std::size_t operand) {
  if (start.array != nullptr) return hasSmallOffsets(*start.array);
  std::int64_t reach = std::abs(start.offset);
  for (const Loop& loop : nest) reach += loop.extent * std::abs(loop.strides.at(operand));
  return reach < kLimit;
}

}  // namespace

bool hasSmallOffsets(const Array& array) {
  return array.size() < kLimit && memoryOf(array).bytes() / static_cast<std::int64_t>(sizeOf(array.dtype())) < kLimit;
}

std::string GridParameters::definitions() const {
  return fmt::format(
      "#define WIDTH {}\n#define HEIGHT {}\n#define LOOPS {}\n#define OPERANDS {}\n#define UNIT_STRIDES {}\n"
      "#define ZERO_STRIDES {}\n#define INDEX {}\n",
      width, height, loops, operands, unitStrides, zeroStrides, isWide != 0 ? "long" : "int");
}

Grid::Grid(const Nest& nest, std::span<const Start> operands, std::int64_t width) {
  const Properties& device = contextOf(operands.front().array->device()).properties;
  const std::int64_t items = device.groupItems(device.isCpu ? 512 : 256);
  const Loop& inner = nest.front();
  std::int64_t rows = 1;
  for (const Loop& loop : std::span(nest).subspan(1)) rows *= loop.extent;
  if (width == 0) width = rows == 1 ? items : chooseWidth(inner.extent, items);
  const std::int64_t height = rows == 1 ? 1 : items / width;
  parameters_ = {static_cast<std::uint16_t>(width), static_cast<std::uint16_t>(height),
                 static_cast<std::uint8_t>(nest.size()), static_cast<std::uint8_t>(operands.size())};

  const std::int64_t groupsAcross = divideUp(inner.extent, width);
  groups_ = groupsAcross * divideUp(rows, height);
  words_.reserve(2 + ((nest.size() + 1) * (operands.size() + 1)));
  words_.insert(words_.end(), {groupsAcross, rows});
  for (std::size_t index = 0; index < operands.size(); ++index) {
    words_.push_back(operands[index].offset);
    parameters_.unitStrides |= (inner.strides.at(index) == 1 ? 1 : 0) << index;
    parameters_.zeroStrides |= (inner.strides.at(index) == 0 ? 1 : 0) << index;
    if (!staysSmall(operands[index], nest, index)) parameters_.isWide = 1;
  }
  for (const Loop& loop : nest) {
    words_.push_back(loop.extent);
    words_.insert(words_.end(), loop.strides.begin(), loop.strides.begin() + std::ssize(operands));
  }
}

}  // namespace treadle::compute
