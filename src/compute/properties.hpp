// What the libraries need to know of a device.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "compute/opencl.hpp"

namespace treadle::compute {

struct Properties {
  explicit Properties(cl_device_id device);

  /// A power of two that a group may have, up to `wanted`. The default is enough to keep a GPU busy.
  [[nodiscard]] std::int64_t groupItems(std::int64_t wanted = 256) const;

  cl_platform_id platform;
  std::string name;  ///< With that of the platform.
  std::string driverVersion;
  bool isOwn;                       ///< Of Treadle's driver.
  bool mayBeNvidiasDriver = false;  ///< Its own OpenCL, which a proxy or a server can hide.
  bool isGpu;
  bool isCpu;
  bool sharesMemory;
  /// It is no CPU, but has the host's memory, and SVM through which both can reach the same elements.
  bool sharesVirtualMemory = false;
  bool hasDoubles;
  bool roundsQuotients;  ///< It can divide floats, and take their roots, with correct rounding.
  std::optional<int> cudaOrdinal;
  int nvidiaArchitecture = 0;  ///< Such as 90, if kernels may have inline PTX.
  std::int64_t computeUnits;
  std::int64_t vectorBytes;
  std::int64_t maxGroupItems;
  std::int64_t localBytes;
  std::int64_t cacheBytes;
  std::uint64_t memoryBytes;
  std::uint64_t maxAllocationBytes;
  /// Those that a kernel may require, and then use Intel's shuffles.
  std::vector<std::size_t> subGroupSizes;
};

}  // namespace treadle::compute
