// The bytes of a memory object, which its sub-buffers and images share, and which devices hold their current value.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "driver/core/device.hpp"
#include "driver/core/host_memory.hpp"

namespace treadle::driver {

enum class Access : std::uint8_t {
  Read,
  Write,    ///< Some of it, and perhaps read it too.
  Discard,  ///< Its old contents are of no interest.
};

/// There is always a place for the contents on the host, where it costs nothing until it is touched.
class Storage {
 public:
  /// In the application's memory at `hostPointer`, whatever its alignment, or in the driver's own if that is null.
  Storage(std::size_t bytes, void* hostPointer);

  [[nodiscard]] std::span<std::byte> host() const { return host_; }

  /// Brings the contents to `device`, or to the host if that is null. Unless the access only reads, every other copy
  /// is stale afterwards.
  void makeCurrent(Device* device, Access access);

 private:
  struct Replica {
    Device* device;
    std::unique_ptr<DeviceMemory> memory;
    bool current;
  };

  Replica& replicaOn(Device& device);
  void updateHost();

  HostMemory owned_;
  std::span<std::byte> host_;
  std::mutex mutex_;
  bool hostCurrent_ = true;
  std::vector<Replica> replicas_;
};

}  // namespace treadle::driver
