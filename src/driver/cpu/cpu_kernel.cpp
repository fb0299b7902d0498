#include "driver/cpu/cpu_kernel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "client/cpu_target.hpp"
#include "driver/core/command.hpp"
#include "driver/core/error.hpp"
#include "driver/cpu/bound_launch.hpp"
#include "driver/cpu/candidates.hpp"
#include "driver/cpu/local_size.hpp"
#include "driver/cpu/stored_code.hpp"
#include "driver/jit/global_variables.hpp"
#include "driver/jit/specialize.hpp"
#include "driver/jit/tuner.hpp"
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

std::size_t largestCpuGroup(const abi::Kernel& kernel, std::uint64_t limit) {
  if (kernel.observesGroups && kernel.privateBytes > 0 && kernel.privateBytes <= kMaxPrivateBytes) {
    limit = std::min(limit, std::bit_floor(kMaxGroupPrivateBytes / kernel.privateBytes));
  }
  return largestGroup(kernel, limit);
}

HostMemory createGlobalVariables(const abi::Globals& globals) {
  HostMemory block = globals.bytes == 0 ? HostMemory() : HostMemory(globals.bytes, kGlobalsAlignment);
  const std::string initial = initialGlobals(globals, block.data());
  std::byte* rest = std::ranges::copy(std::as_bytes(std::span(initial)), block.data()).out;
  if (!block.isFresh()) std::fill(rest, block.data() + globals.bytes, std::byte{0});
  return block;
}

}  // namespace

CpuCompiler::CpuCompiler(const DeviceProperties& properties)
    : IrCompiler(properties), target_(client::chooseCpuTarget(support::settings())) {}

DeviceKernels CpuCompiler::createKernels(const std::shared_ptr<const abi::Program>& program,
                                         std::string* /*buildLog*/) const {
  const auto globals = std::make_shared<const HostMemory>(createGlobalVariables(program->globals));
  DeviceKernels kernels;
  for (const abi::Kernel& kernel : program->kernels) {
    if (kernel.usesPtx) throw abi::FormatError(fmt::format("the kernel '{}' runs only on NVIDIA's GPUs", kernel.name));
    kernels.push_back(std::make_shared<const CpuKernel>(*this, program, kernel, globals));
  }
  return kernels;
}

CpuKernel::CpuKernel(const CpuCompiler& compiler, std::shared_ptr<const abi::Program> program,
                     const abi::Kernel& description, std::shared_ptr<const HostMemory> globals)
    : JitKernel(std::move(program), description),
      compiler_(compiler),
      globals_(std::move(globals)),
      maxWorkGroupSize_(largestCpuGroup(description, compiler.properties().maxWorkGroupSize)),
      storedCode_(compiler.properties().hasCompiler
                      ? nullptr
                      : &chooseStoredCode(this->program(), description, compiler.target().isa)) {}

std::unique_ptr<DeviceLaunch> CpuKernel::prepare(const KernelLaunch& launch) const {
  requirePrivateBytesWithin(kMaxPrivateBytes);

  const std::uint32_t threads = compiler_.properties().computeUnits;
  Cut cut = chooseCut(description(), launch.range, maxWorkGroupSize_, threads);
  abi::Specialization wanted;
  if (storedCode_ == nullptr) {
    wanted = specialize(description(), launch);
    if (cut.fixed) wanted.localSize = cut.localSize;
  }
  Tuner& tuner = variantFor(std::move(wanted));
  Choice choice = tuner.choose(launch);
  const auto& variant = static_cast<const Variant&>(choice.code);
  if (tuner.first().specialization.localSize && !variant.specialization.localSize)
    cut.localSize = longRows(launch.range.global, maxWorkGroupSize_, threads);

  const std::uint64_t scratchBytes = variant.scratchFor(cut.localSize);
  require(scratchBytes <= kMaxScratchBytes, CL_OUT_OF_RESOURCES,
          "the kernel '{}' needs {} bytes of private memory for each group, and the limit is {}", description().name,
          scratchBytes, kMaxScratchBytes);
  return std::make_unique<BoundLaunch>(variant, launch, cut.localSize, globals_->data(), std::move(choice.stopwatch));
}

std::vector<abi::Specialization> CpuKernel::candidatesFor(const abi::Specialization& steady, const Code& first) const {
  const auto& variant = static_cast<const Variant&>(first);
  if (storedCode_ != nullptr || variant.hasDebugInfo() || description().prints) return {};
  return cpuCandidates(description(), steady, variant.width(), compiler_.target());
}

abi::Reply CpuKernel::generate(const abi::Specialization& specialization, client::Urgency urgency) const {
  if (storedCode_ != nullptr) return {.variant = *storedCode_};
  return compiler_.generate(abi::CpuJob{.ir = program().ir,
                                        .kernel = description(),
                                        .specialization = specialization,
                                        .target = compiler_.target(),
                                        .debugDirectory = compiler_.client().cache().debugDirectory()},
                            description(), urgency);
}

std::unique_ptr<Code> CpuKernel::load(abi::Reply reply, const abi::Specialization& specialization) const {
  abi::CpuVariant& code = reply.variant;
  support::log(fmt::format("kernel '{}': a variant of width {} for {}\n{}", description().name, code.width,
                           describe(specialization), reply.log));
  const support::DiskCache& cache = compiler_.client().cache();
  for (const abi::SourceFile& source : reply.debugSources) cache.keepForDebugger(source.name, source.text);
  std::optional<std::string> path;
  if (code.hasDebugInfo)
    path = cache.keepForDebugger(support::digest(code.sharedObject) + "/kernel.so", code.sharedObject);
  return std::make_unique<Variant>(std::move(code), description().name, path);
}

}  // namespace treadle::driver
