// A kernel on the CPU. Its machine code is made at launch, for what the launch reveals.
#pragma once

#include <cstddef>
#include <memory>

#include "client/compiler.hpp"
#include "driver/core/device.hpp"
#include "driver/core/device_program.hpp"
#include "driver/core/host_memory.hpp"
#include "driver/cpu/variant.hpp"
#include "driver/cpu/variant_table.hpp"

namespace treadle::driver {

/// What the kernels of a device share. It lives as long as the device.
struct CpuToolchain {
  const DeviceProperties& properties;
  client::Compiler compiler;
  abi::CpuTarget target;
};

class CpuKernel final : public DeviceKernel {
 public:
  /// `description` is one of the kernels of `program`. Throws abi::FormatError if there is no way to its machine code.
  CpuKernel(const CpuToolchain& toolchain, std::shared_ptr<const abi::Program> program, const abi::Kernel& description,
            std::shared_ptr<const HostMemory> globals);

  [[nodiscard]] const abi::Kernel& description() const override { return description_; }
  [[nodiscard]] std::size_t maxWorkGroupSize() const override { return maxWorkGroupSize_; }
  [[nodiscard]] std::unique_ptr<DeviceLaunch> prepare(const KernelLaunch& launch) const override;

 private:
  [[nodiscard]] Variant compile(const abi::Specialization& specialization) const;
  [[nodiscard]] Variant load(abi::CpuVariant code) const;

  const CpuToolchain& toolchain_;
  std::shared_ptr<const abi::Program> program_;
  const abi::Kernel& description_;
  std::shared_ptr<const HostMemory> globals_;
  std::size_t maxWorkGroupSize_;
  const abi::CpuVariant* storedCode_;  ///< Null if there is a compiler, whose variants are faster.
  mutable VariantTable<Variant> variants_;
};

}  // namespace treadle::driver
