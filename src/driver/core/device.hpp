// What core knows of a device: its properties as data, and small interfaces for queues, memory and programs.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "driver/core/object.hpp"

namespace treadle::driver {

class DeviceCompiler;
class Event;

inline cl_name_version nameVersion(std::string_view name, cl_version version) {
  cl_name_version entry{.version = version};
  name.copy(entry.name, sizeof entry.name - 1);
  return entry;
}

struct ImageLimits {
  std::size_t max2dExtent = 0;
  std::size_t max3dExtent = 0;
  std::size_t maxLayers = 0;
  std::size_t maxBufferPixels = 0;
  cl_uint maxArguments = 0;  ///< Of each kind of access.
  cl_uint maxSamplers = 0;
};

struct DeviceProperties {
  cl_device_type type = CL_DEVICE_TYPE_CPU;
  std::string name;
  std::string vendor;
  cl_uint vendorId = 0;
  cl_uint computeUnits = 1;
  cl_uint clockMegahertz = 0;
  cl_uint vectorBytes = 0;           ///< Of a register.
  std::size_t maxWorkGroupSize = 1;  ///< In all, and in each dimension.
  std::size_t preferredWorkGroupMultiple = 1;
  std::uint32_t subGroupSize = 1;          ///< Of a kernel that requires none.
  std::vector<std::size_t> subGroupSizes;  ///< Those that a kernel may require.
  std::size_t maxParameterBytes = 0;
  cl_uint maxConstantArguments = 0;
  std::size_t printfBytes = 0;
  cl_ulong globalMemoryBytes = 0;
  cl_ulong maxAllocationBytes = 0;
  cl_ulong constantBufferBytes = 0;
  std::size_t globalVariableBytes = 0;  ///< Of one variable at program scope.
  cl_ulong localMemoryBytes = 0;
  cl_device_local_mem_type localMemoryType = CL_GLOBAL;
  cl_ulong cacheBytes = 0;
  cl_uint cacheLineBytes = 0;
  bool usesHostMemory = false;  ///< If not, it works on replicas: see Device::allocate.
  cl_device_svm_capabilities svm = 0;
  ImageLimits images;
  std::vector<cl_image_format> imageFormats;  ///< For every type of image and kind of access.
  std::vector<cl_name_version> extensions;
  std::vector<cl_name_version> languageVersions;
  std::vector<cl_name_version> languageFeatures;  ///< `__opencl_c_fp64` and the like.

  /// Whether it lists an extension or a language feature.
  [[nodiscard]] bool has(std::string_view feature) const {
    const auto matches = [&](const cl_name_version& entry) { return feature == entry.name; };
    return std::ranges::any_of(extensions, matches) || std::ranges::any_of(languageFeatures, matches);
  }
  [[nodiscard]] bool hasSubGroups() const { return has("__opencl_c_subgroups") || has("cl_khr_subgroups"); }
};

/// The device's end of a command queue.
class DeviceQueue {
 public:
  virtual ~DeviceQueue() = default;

  /// Takes a command whose dependencies are complete and whose memory is current on the device. The device calls
  /// Event::start and Event::finish, though not from within this call, whether or not anyone waits.
  virtual void submit(Event& event) = 0;

  /// The calling thread has nothing to do until `event` ends. The device may use it, and may return at any time.
  virtual void assist(Event& event) = 0;
};

/// The replica of a memory object, on a device that does not work in the host's memory.
class DeviceMemory {
 public:
  virtual ~DeviceMemory() = default;

  virtual void upload(std::span<const std::byte> contents) = 0;
  virtual void download(std::span<std::byte> contents) = 0;
};

/// Devices live as long as the process, and remain valid in the child of a fork.
class Device : public ObjectOf<cl_device_id, ObjectKind::Device, CL_INVALID_DEVICE> {
 public:
  [[nodiscard]] const DeviceProperties& properties() const { return properties_; }

  [[nodiscard]] virtual std::unique_ptr<DeviceQueue> createQueue() = 0;
  /// Null if the device uses the host's memory.
  [[nodiscard]] virtual std::unique_ptr<DeviceMemory> allocate(std::size_t bytes) = 0;
  [[nodiscard]] virtual const DeviceCompiler& compiler() const = 0;

 protected:
  explicit Device(DeviceProperties properties) : properties_(std::move(properties)) {}

 private:
  DeviceProperties properties_;
};

}  // namespace treadle::driver
