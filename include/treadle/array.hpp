// The one data type of the libraries. Shapes and axes follow NumPy: the last axis is the contiguous one, and a negative
// axis or index counts from the end.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <ranges>
#include <vector>

#include "treadle/device.hpp"
#include "treadle/dims.hpp"
#include "treadle/dtype.hpp"

namespace treadle {

namespace compute {
class Allocation;
}

/// How elements lie in memory.
struct Layout {
  DType dtype = DType::Float32;
  Dims shape{};
  Dims strides{};  ///< In elements, and of either sign. Empty for contiguous.
};

/// As Python's start:stop:step.
struct Slice {
  std::optional<std::int64_t> start{};
  std::optional<std::int64_t> stop{};
  std::int64_t step = 1;
};

/// A view of a device's memory. Its copies and slices show the same elements, and keep them alive.
class TREADLE_API Array {
 public:
  static Array empty(const Dims& shape, DType dtype, const Device& device = Device::preferred());

  /// A contiguous copy of the host's memory.
  static Array upload(const void* data, const Layout& layout, const Device& device = Device::preferred());

  template <std::ranges::contiguous_range Range>
  static Array from(const Range& values, const Device& device = Device::preferred()) {
    return upload(std::ranges::data(values),
                  {dtypeOf<std::ranges::range_value_t<Range>>(), {std::ranges::ssize(values)}}, device);
  }

  /// The memory at `data` itself: the host's if the device shares memory, or else CUDA's. It is aligned to an element,
  /// and stays valid while `owner` is held, or else while any view lives.
  static Array wrap(void* data, const Layout& layout, const Device& device, std::shared_ptr<void> owner = {});
  /// The same, but nothing may write to it.
  static Array wrap(const void* data, const Layout& layout, const Device& device, std::shared_ptr<void> owner = {});

  /// A view of the caller's buffer, which is retained. `offset` is in elements.
  static Array adopt(cl_mem buffer, std::int64_t offset, const Layout& layout, const Device& device);

  [[nodiscard]] const Device& device() const { return device_; }
  [[nodiscard]] DType dtype() const { return layout_.dtype; }
  [[nodiscard]] const Dims& shape() const { return layout_.shape; }
  [[nodiscard]] const Dims& strides() const { return layout_.strides; }
  [[nodiscard]] std::size_t rank() const { return layout_.shape.size(); }
  [[nodiscard]] std::int64_t size() const;
  [[nodiscard]] bool isContiguous() const;
  [[nodiscard]] bool isWritable() const;

  /// For OpenCL calls in the device's queue. Null if the array was made empty of elements.
  [[nodiscard]] cl_mem buffer() const;
  /// Of the first element in buffer(), in elements.
  [[nodiscard]] std::int64_t offset() const { return offset_; }
  /// The address of the first element, for the host if the device shares memory, or else for CUDA. It holds while any
  /// view lives. On the host the elements are current, and from now on operations on them end before they return.
  /// On an integrated GPU the first call moves them into SVM, which changes buffer().
  [[nodiscard]] void* share() const;

  // Views.
  [[nodiscard]] Array slice(std::int64_t axis, const Slice& range) const;
  /// Without `axis`.
  [[nodiscard]] Array at(std::int64_t axis, std::int64_t index) const;
  /// Its axis i is this one's axes[i].
  [[nodiscard]] Array permuted(const Dims& axes) const;
  [[nodiscard]] Array broadcast(const Dims& shape) const;
  /// One extent may be -1. Throws if the strides allow no such view.
  [[nodiscard]] Array reshaped(const Dims& shape) const;
  /// Any other elements of the same memory. `offset` counts from this view's first element, in the new type.
  [[nodiscard]] Array viewed(const Layout& layout, std::int64_t offset = 0) const;
  /// A view if both devices are queues of one context and device, and otherwise a copy.
  [[nodiscard]] Array to(const Device& device) const;

  // Copies to and from the host, which have ended on return. The host's strides are as in Layout.
  void read(void* data, const Dims& strides = {}) const;
  void write(const void* data, const Dims& strides = {}) const;

  template <typename T>
  [[nodiscard]] std::vector<T> toVector() const {
    requireType(dtypeOf<T>());
    std::vector<T> values(size());
    read(values.data());
    return values;
  }

 private:
  friend compute::Internals;
  Array(Device device, std::shared_ptr<compute::Allocation> memory, const Layout& layout, std::int64_t offset)
      : device_(std::move(device)), memory_(std::move(memory)), layout_(layout), offset_(offset) {}

  void requireType(DType type) const;

  Device device_;
  std::shared_ptr<compute::Allocation> memory_;
  Layout layout_;
  std::int64_t offset_;
};

}  // namespace treadle
