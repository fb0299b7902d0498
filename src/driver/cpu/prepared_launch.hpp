// A kernel launch as the CPU's executor sees it: groups that can run in any order, on any thread.
#pragma once

#include <cstddef>
#include <cstdint>

#include "driver/core/device_program.hpp"

namespace treadle::driver {

/// What DeviceKernel::prepare returns on the CPU.
class PreparedLaunch : public DeviceLaunch {
 public:
  struct Needs {
    std::uint64_t groupCount = 0;    ///< May be 0.
    std::uint64_t localBytes = 0;    ///< For each thread.
    std::uint64_t scratchBytes = 0;  ///< For each thread.
  };

  [[nodiscard]] virtual Needs needs() const = 0;

  /// Runs the groups [first, end), with arenas and a floating-point mode as abi::CpuEntry wants them, on a stack of
  /// kKernelStackBytes. Many threads call it at once.
  virtual void run(std::uint64_t first, std::uint64_t end, std::byte* local, std::byte* scratch) noexcept = 0;

  /// Called once, after the last group and before the event completes.
  virtual void finish() = 0;
};

inline constexpr std::size_t kKernelStackBytes = std::size_t{8} << 20;

}  // namespace treadle::driver
