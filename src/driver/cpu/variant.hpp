// One kernel's machine code for one Specialization, loaded into this process.
#pragma once

#include <cstdint>
#include <memory>

#include "abi/cpu_launch.hpp"

namespace treadle::driver {

class Variant {
 public:
  /// Throws CL_OUT_OF_RESOURCES.
  explicit Variant(abi::CpuVariant code);

  [[nodiscard]] abi::CpuEntry* entry() const { return entry_; }
  [[nodiscard]] std::uint64_t scratchFor(const abi::Size3& localSize) const { return needs_.scratchFor(localSize); }

 private:
  struct Unload {
    void operator()(void* library) const;
  };

  std::unique_ptr<void, Unload> library_;
  abi::CpuEntry* entry_;
  abi::CpuVariant needs_;  ///< Without the shared object.
};

}  // namespace treadle::driver
