#include "driver/cpu/pieces.hpp"

#include <algorithm>
#include <cstring>

#include "driver/core/instructions.hpp"

namespace treadle::driver {
namespace {

/// A multiple of the size of every pattern.
constexpr std::uint64_t kPieceBytes = std::uint64_t{32} << 10;
constexpr std::uint64_t kLargeBytes = std::uint64_t{512} << 10;
/// A target this large will not stay in the cache. The C library sees only one chunk at a time, and cannot know.
constexpr std::uint64_t kStreamedBytes = std::uint64_t{32} << 20;
constexpr std::uint64_t kLineBytes = 64;
constexpr std::uint64_t kLargeWorkItems = std::uint64_t{64} << 10;

BoundLaunch& preparedOf(const KernelLaunch& launch) { return static_cast<BoundLaunch&>(*launch.prepared); }

Workload measureBox(const abi::Size3& region) {
  const std::uint64_t bytes = volume(region);
  return {.pieces = (bytes + kPieceBytes - 1) / kPieceBytes, .large = bytes >= kLargeBytes};
}

std::byte* addressIn(const Place& place, const abi::Size3& at) {
  return place.hostAddress() + at[0] + (at[1] * place.rowPitch) + (at[2] * place.slicePitch);
}

/// Calls `visit(position, bytes)` for each stretch of a row in the pieces [first, end) of a box.
template <typename Visit>
void forEachStretch(abi::Size3 region, bool gapless, std::uint64_t first, std::uint64_t end, const Visit& visit) {
  if (gapless) region = {volume(region), 1, 1};
  const std::uint64_t start = first * kPieceBytes;
  const std::uint64_t row = start / region[0];
  abi::Size3 at{start % region[0], row % region[1], row / region[1]};
  for (std::uint64_t left = std::min(end * kPieceBytes, volume(region)) - start; left != 0;) {
    const std::uint64_t bytes = std::min(left, region[0] - at[0]);
    visit(at, bytes);
    left -= bytes;
    at = at[1] + 1 < region[1] ? abi::Size3{0, at[1] + 1, at[2]} : abi::Size3{0, 0, at[2] + 1};
  }
}

/// Writes whole cache lines past the cache, which saves reading them first. Byte i comes from `sourceAt(i)`, which must
/// have a line's worth of bytes after it if the target has.
template <typename SourceAt>
void stream(std::byte* target, std::uint64_t bytes, const SourceAt& sourceAt) {
  std::uint64_t done = std::min(-reinterpret_cast<std::uintptr_t>(target) % kLineBytes, bytes);
  std::memcpy(target, sourceAt(0), done);
  for (; bytes - done >= kLineBytes; done += kLineBytes) streamBytes<kLineBytes>(target + done, sourceAt(done));
  std::memcpy(target + done, sourceAt(done), bytes - done);
  finishStreaming();
}

bool isStreamed(const abi::Size3& region, std::uint64_t stretchBytes) {
  return volume(region) >= kStreamedBytes && stretchBytes >= kPieceBytes / 2;
}

void runCopy(const Copy& copy, std::uint64_t first, std::uint64_t end) {
  const bool gapless = copy.source.isContiguous(copy.region) && copy.target.isContiguous(copy.region);
  forEachStretch(copy.region, gapless, first, end, [&](const abi::Size3& at, std::uint64_t bytes) {
    const std::byte* source = addressIn(copy.source, at);
    std::byte* target = addressIn(copy.target, at);
    // A buffer may be read into, or written from, the very host memory that it uses.
    if (source == target) return;
    if (isStreamed(copy.region, bytes)) {
      stream(target, bytes, [&](std::uint64_t offset) { return source + offset; });
    } else {
      std::memmove(target, source, bytes);
    }
  });
}

void runFill(const Fill& fill, std::uint64_t first, std::uint64_t end) {
  // Twice the largest pattern, so that a line can be read from anywhere in the first half.
  constexpr std::size_t kPeriod = sizeof fill.pattern.bytes;
  std::array<std::byte, 2 * kPeriod> block{};
  std::ranges::copy(fill.pattern.bytes, block.begin());
  for (std::size_t size = fill.pattern.size; size < block.size(); size *= 2) {
    std::memcpy(block.data() + size, block.data(), size);
  }
  const bool oneByte = std::memcmp(block.data(), block.data() + 1, kPeriod) == 0;

  const bool gapless = fill.target.isContiguous(fill.region);
  forEachStretch(fill.region, gapless, first, end, [&](const abi::Size3& at, std::uint64_t bytes) {
    std::byte* target = addressIn(fill.target, at);
    if (isStreamed(fill.region, bytes)) {
      stream(target, bytes, [&](std::uint64_t offset) { return block.data() + (offset % kPeriod); });
    } else if (oneByte) {
      std::memset(target, static_cast<int>(block[0]), bytes);
    } else {
      for (; bytes >= kPeriod; bytes -= kPeriod, target += kPeriod) std::memcpy(target, block.data(), kPeriod);
      std::memcpy(target, block.data(), bytes);
    }
  });
}

}  // namespace

Workload measure(const Command& command) {
  if (const auto* launch = std::get_if<KernelLaunch>(&command)) {
    return {.pieces = preparedOf(*launch).needs().groupCount, .large = volume(launch->range.global) >= kLargeWorkItems};
  }
  if (const auto* copy = std::get_if<Copy>(&command)) return measureBox(copy->region);
  if (const auto* fill = std::get_if<Fill>(&command)) return measureBox(fill->region);
  return {};
}

void runPieces(const Command& command, std::uint64_t first, std::uint64_t end, Workspace& workspace) {
  if (const auto* launch = std::get_if<KernelLaunch>(&command)) workspace.run(preparedOf(*launch), first, end);
  if (const auto* copy = std::get_if<Copy>(&command)) runCopy(*copy, first, end);
  if (const auto* fill = std::get_if<Fill>(&command)) runFill(*fill, first, end);
}

void conclude(const Command& command) {
  if (const auto* launch = std::get_if<KernelLaunch>(&command)) preparedOf(*launch).finish();
  if (const auto* call = std::get_if<HostCall>(&command)) call->function();
}

}  // namespace treadle::driver
