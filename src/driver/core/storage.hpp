// The bytes of a memory object, which its sub-buffers and images share, and which devices hold their current value.
#pragma once

#include <cstddef>
#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "driver/core/context.hpp"
#include "driver/core/range_set.hpp"

namespace treadle::driver {

/// What the application gave when it made a memory object.
struct MemoryOptions {
  cl_mem_flags flags = 0;       ///< With those inherited from a parent.
  void* hostPointer = nullptr;  ///< To use or to copy, as the flags say.
  std::vector<cl_mem_properties> properties;
};

enum class Access : std::uint8_t {
  Read,
  Write,    ///< Some of it, and perhaps read it too.
  Discard,  ///< Its old contents are of no interest.
};

/// There is always a place for the contents on the host, where it costs nothing until it is touched. Bytes that were
/// never written are current nowhere, and never move.
class Storage {
 public:
  /// These copy nothing. In a context of one device they allocate its replica, so that a lack of memory shows at once.
  Storage(Context& context, const MemoryOptions& options, std::size_t bytes) : Storage(context, options, bytes, {}) {}
  Storage(Context& context, const MemoryOptions& options, const ImageLayout& image)
      : Storage(context, options, image.bytes(), image) {}
  /// For memory that other code has allocated on the device: as after `lend`.
  Storage(Device& device, std::unique_ptr<DeviceMemory> memory, std::span<std::byte> foreign);

  [[nodiscard]] std::span<std::byte> host() const { return host_; }
  /// Null unless it is such memory.
  [[nodiscard]] std::byte* foreignAddress() const { return foreignAddress_; }

  /// Gives it its first contents, on `device`, or on the host if that is null.
  void initialize(Device* device, const std::byte* contents);

  /// Brings the range to `device`, or to the host if that is null. Unless the access only reads, every other copy of
  /// it is stale afterwards.
  void makeCurrent(Device* device, ByteRange range, Access access);

  /// Whatever its contents. Null if the device works at the host's address, as all do in shared virtual memory.
  [[nodiscard]] DeviceMemory* memoryOn(Device& device);

  /// Makes the device's replica current, for code that we do not see. From now on, no copy of it is trusted to last.
  void lend(Device& device);

 private:
  struct Replica {
    Device* device;
    std::unique_ptr<DeviceMemory> memory;
    RangeSet current;
    bool isLent = false;
  };

  Storage(Context& context, const MemoryOptions& options, std::size_t bytes, std::optional<ImageLayout> image);

  Replica* replicaOn(Device* device);
  void fetchDirectly(Replica& target, ByteRange range);
  void updateHost(ByteRange range);
  void invalidateAllBut(const Replica* kept, ByteRange range);

  std::optional<ImageLayout> image_;
  bool isShared_ = false;
  HostMemory owned_;
  std::span<std::byte> host_;
  std::byte* foreignAddress_ = nullptr;
  std::mutex mutex_;
  RangeSet currentOnHost_;
  std::list<Replica> replicas_;
};

}  // namespace treadle::driver
