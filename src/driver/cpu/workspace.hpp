// What a thread needs to run kernels: a stack, and arenas for local memory and the state of work-items. A thread of
// the application may have a small stack and any floating-point mode, and gets both back untouched.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "driver/core/host_memory.hpp"
#include "driver/cpu/bound_launch.hpp"

namespace treadle::driver {

/// Takes memory only when it first runs a kernel.
class Workspace {
 public:
  /// Throws CL_OUT_OF_RESOURCES if the memory cannot be had.
  void run(BoundLaunch& launch, std::uint64_t firstGroup, std::uint64_t endGroup);
  /// Gives back an arena that an unusual kernel has made very large.
  void trim();

 private:
  struct Unmap {
    void operator()(std::byte* stack) const;
  };

  std::byte* stackTop();

  std::unique_ptr<std::byte, Unmap> stack_;
  HostMemory local_;
  HostMemory scratch_;
};

}  // namespace treadle::driver
