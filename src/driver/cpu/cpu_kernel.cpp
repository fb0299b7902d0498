#include "driver/cpu/cpu_kernel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "driver/core/command.hpp"
#include "driver/core/error.hpp"
#include "driver/cpu/bound_launch.hpp"
#include "driver/cpu/specialize.hpp"
#include "driver/cpu/stored_code.hpp"
#include "support/hash.hpp"
#include "support/log.hpp"

namespace treadle::driver {
namespace {

/// Of one work-item.
constexpr std::uint64_t kMaxPrivateBytes = std::uint64_t{8} << 20;
/// Of the work-items that one thread has under way: a vector's, or at a barrier the whole group's.
constexpr std::uint64_t kMaxGroupPrivateBytes = kMaxPrivateBytes * abi::kMaxCpuWidth;
/// Leaves room for lanes that are off, and for the values that live across a barrier.
constexpr std::uint64_t kMaxScratchBytes = 4 * kMaxGroupPrivateBytes;

std::size_t largestGroup(const abi::Kernel& kernel, std::uint64_t limit) {
  if (kernel.observesGroups && kernel.privateBytes > 0 && kernel.privateBytes <= kMaxPrivateBytes) {
    limit = std::min(limit, std::bit_floor(kMaxGroupPrivateBytes / kernel.privateBytes));
  }
  const auto& required = kernel.requiredLocalSize;
  if (!required || std::ranges::max(*required) > limit) return limit;
  return std::min(limit, (*required)[0] * (*required)[1] * (*required)[2]);
}

std::string describe(const abi::Specialization& specialization) {
  if (specialization == abi::Specialization{}) return "any launch";
  if (!specialization.localSize) return "groups of any size";
  return fmt::format("groups of {}", fmt::join(*specialization.localSize, "x"));
}

}  // namespace

CpuKernel::CpuKernel(const CpuToolchain& toolchain, std::shared_ptr<const abi::Program> program,
                     const abi::Kernel& description, std::shared_ptr<const HostMemory> globals)
    : toolchain_(toolchain),
      program_(std::move(program)),
      description_(description),
      globals_(std::move(globals)),
      maxWorkGroupSize_(largestGroup(description, toolchain.properties.maxWorkGroupSize)),
      storedCode_(toolchain.properties.hasCompiler ? nullptr
                                                   : &chooseStoredCode(*program_, description, toolchain.target.isa)) {}

std::unique_ptr<DeviceLaunch> CpuKernel::prepare(const KernelLaunch& launch) const {
  require(description_.privateBytes <= kMaxPrivateBytes, CL_OUT_OF_RESOURCES,
          "the kernel '{}' needs {} bytes of private memory for each work-item, and the limit is {}", description_.name,
          description_.privateBytes, kMaxPrivateBytes);

  const Cut cut = chooseCut(description_, launch.range, maxWorkGroupSize_, toolchain_.properties.computeUnits);
  const Variant& variant =
      variants_.get(storedCode_ != nullptr ? abi::Specialization{} : specialize(description_, launch, cut),
                    [this](const abi::Specialization& settled) {
                      return storedCode_ != nullptr ? load(*storedCode_) : compile(settled);
                    });

  const std::uint64_t scratchBytes = variant.scratchFor(cut.localSize);
  require(scratchBytes <= kMaxScratchBytes, CL_OUT_OF_RESOURCES,
          "the kernel '{}' needs {} bytes of private memory for each group, and the limit is {}", description_.name,
          scratchBytes, kMaxScratchBytes);
  return std::make_unique<BoundLaunch>(description_, variant, launch, cut.localSize, globals_->data());
}

Variant CpuKernel::compile(const abi::Specialization& specialization) const {
  const support::DiskCache& cache = toolchain_.compiler.cache();
  abi::Reply reply = toolchain_.compiler.run(abi::CpuJob{.ir = program_->ir,
                                                         .kernel = description_,
                                                         .specialization = specialization,
                                                         .target = toolchain_.target,
                                                         .debugDirectory = cache.debugDirectory()});
  require(reply.outcome == abi::Outcome::Success, CL_OUT_OF_RESOURCES, "the kernel '{}' does not compile:\n{}",
          description_.name, reply.log);
  support::log(fmt::format("kernel '{}': a variant of width {} for {}\n{}", description_.name, reply.variant.width,
                           describe(specialization), reply.log));
  for (const abi::SourceFile& source : reply.debugSources) cache.keepForDebugger(source.name, source.text);
  return load(std::move(reply.variant));
}

Variant CpuKernel::load(abi::CpuVariant code) const {
  std::optional<std::string> path;
  if (code.hasDebugInfo) {
    path = toolchain_.compiler.cache().keepForDebugger(support::digest(code.sharedObject) + "/kernel.so",
                                                       code.sharedObject);
  }
  return {std::move(code), description_.name, path};
}

}  // namespace treadle::driver
