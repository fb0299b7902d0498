#include "compute/pool.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "compute/integers.hpp"

namespace treadle::compute {
namespace {

constexpr std::size_t kSmallestBlock = 256;
constexpr std::size_t kSizesPerDoubling = 32;
/// Idle blocks take at most this part of the device's memory.
constexpr std::size_t kIdleShare = 8;
/// Each keeps its queue alive.
constexpr std::size_t kMostIdleBlocks = 1024;
/// Without it, each size would keep as many blocks as were ever in use at once.
constexpr std::chrono::seconds kLongestIdleness{10};

}  // namespace

Block Pool::take(std::size_t bytes, cl_command_queue queue) {
  if (bytes > properties_.maxAllocationBytes) {
    throw Error("clCreateBuffer", CL_INVALID_BUFFER_SIZE,
                fmt::format("{} bytes are more than the {} that {} allows at once", bytes,
                            properties_.maxAllocationBytes, properties_.name),
                std::source_location::current());
  }
  const std::size_t step = std::max(kSmallestBlock, std::bit_floor(bytes) / kSizesPerDoubling);
  bytes = std::min<std::size_t>(roundUp(bytes, step), properties_.maxAllocationBytes);
  {
    const std::scoped_lock lock(mutex_);
    // The newest is the likeliest to be in the caches.
    if (auto [first, end] = bySize_.equal_range({bytes, queue}); first != end) {
      const auto newest = bySize_.extract(--end).mapped();
      Block block = std::move(*newest);
      byAge_.erase(newest);
      idleBytes_ -= bytes;
      return block;
    }
  }
  try {
    return {Handle<cl_mem>(TREADLE_CREATE(clCreateBuffer, context_, CL_MEM_READ_WRITE, bytes, nullptr)), bytes,
            retain(queue)};
  } catch (const Error&) {
    if (!trim()) throw;
    return take(bytes, queue);
  }
}

void Pool::give(Block block) {
  const std::size_t limit = properties_.memoryBytes / kIdleShare;
  if (block.bytes > limit) return;
  block.idleSince = std::chrono::steady_clock::now();
  trim(limit - block.bytes, block.idleSince - kLongestIdleness);
  const std::scoped_lock lock(mutex_);
  const auto place = byAge_.insert(byAge_.end(), std::move(block));
  bySize_.emplace(std::pair(place->bytes, place->lastUser.get()), place);
  idleBytes_ += place->bytes;
}

bool Pool::trim(std::size_t bytes, std::chrono::steady_clock::time_point oldest) {
  std::list<Block> freed;
  const std::scoped_lock lock(mutex_);
  while (!byAge_.empty() &&
         (idleBytes_ > bytes || byAge_.size() > kMostIdleBlocks || byAge_.front().idleSince < oldest)) {
    idleBytes_ -= byAge_.front().bytes;
    bySize_.erase(bySize_.lower_bound({byAge_.front().bytes, byAge_.front().lastUser.get()}));
    freed.splice(freed.end(), byAge_, byAge_.begin());
  }
  return !freed.empty();
}

}  // namespace treadle::compute
