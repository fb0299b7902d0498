// A variant together with the arguments and the range of one launch, in the form that its machine code reads.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <memory_resource>

#include "abi/cpu_launch.hpp"
#include "driver/core/command.hpp"
#include "driver/cpu/variant.hpp"

namespace treadle::driver {

inline constexpr std::size_t kKernelStackBytes = std::size_t{8} << 20;

/// Its groups can run in any order, on any thread. The KernelLaunch that holds it keeps code and memory objects alive.
class BoundLaunch final : public DeviceLaunch {
 public:
  struct Needs {
    std::uint64_t groupCount = 0;
    std::uint64_t localBytes = 0;    ///< For each thread.
    std::uint64_t scratchBytes = 0;  ///< For each thread.
  };

  BoundLaunch(const Variant& variant, const KernelLaunch& launch, const abi::Size3& localSize, std::byte* globals,
              Stopwatch stopwatch);

  [[nodiscard]] Needs needs() const { return needs_; }

  /// Runs the groups [first, end), with arenas and a floating-point mode as abi::CpuEntry wants them, on a stack of
  /// kKernelStackBytes. Many threads call it at once.
  void run(std::uint64_t first, std::uint64_t end, std::byte* local, std::byte* scratch) noexcept;

  /// Called once, after the last group and before the event completes.
  void finish();

 private:
  const void* addressOf(const MemoryArgument& argument);

  abi::CpuEntry* entry_;
  abi::CpuLaunch launch_;
  Needs needs_;
  bool prints_;
  Stopwatch stopwatch_;
  std::atomic<std::uint64_t> startTime_{0};
  /// The argument block and the images' descriptors of most kernels fit here, and cost no allocation.
  std::array<std::byte, 384> space_;
  std::pmr::monotonic_buffer_resource arena_{space_.data(), space_.size(), std::pmr::new_delete_resource()};
  std::byte* arguments_;
};

}  // namespace treadle::driver
