// What the machine is, and how much of it this process may use.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace treadle::driver {

struct Processor {
  std::string name;
  std::string vendor;
  std::uint32_t megahertz = 0;
  std::uint64_t cacheBytes = 0;
};

Processor describeProcessor();

struct ControlGroupLimits {
  std::optional<std::uint64_t> processors;  ///< The CPU quota, rounded up.
  std::optional<std::uint64_t> memoryBytes;
};

/// The tightest limits, of cgroup v1 or v2, on the groups of this process and their ancestors. `root` is put before
/// the paths of /proc and /sys.
ControlGroupLimits readControlGroupLimits(const std::string& root = "");

/// How many threads run kernels: as TREADLE_CPU_THREADS says, or as affinity and quota allow.
unsigned kernelThreadCount();

std::uint64_t usableMemoryBytes();

}  // namespace treadle::driver
