// The host memory behind buffers, images and SVM.
#pragma once

#include <cstddef>
#include <memory>

namespace treadle::driver {

/// An uninitialised block, aligned to at least abi::kMaxAlignment. A large one takes memory only as it is touched.
class HostMemory {
 public:
  HostMemory() = default;
  /// `alignment` is 0 or a power of two up to the size of a page. Throws CL_MEM_OBJECT_ALLOCATION_FAILURE.
  explicit HostMemory(std::size_t bytes, std::size_t alignment = 0);

  [[nodiscard]] std::byte* data() const { return data_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  /// Whether it starts as zeros.
  [[nodiscard]] bool isFresh() const { return block_.get_deleter().mappedBytes != 0; }

 private:
  struct Free {
    std::size_t mappedBytes;  ///< 0 for a block from the heap.
    void operator()(void* block) const;
  };

  std::unique_ptr<void, Free> block_{nullptr, Free{0}};
  std::byte* data_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace treadle::driver
