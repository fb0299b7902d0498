// The shared virtual memory of a context.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <mutex>
#include <span>

#include "driver/core/host_memory.hpp"

namespace treadle::driver {

class SvmHeap {
 public:
  [[nodiscard]] void* allocate(std::size_t bytes, std::size_t alignment);
  /// Returns false if `pointer` is not the start of an allocation.
  bool free(const void* pointer);
  /// The whole allocation that `pointer` points into, or an empty span.
  [[nodiscard]] std::span<std::byte> find(const void* pointer) const;

 private:
  mutable std::mutex mutex_;
  std::map<const void*, HostMemory, std::less<>> allocations_;
};

}  // namespace treadle::driver
