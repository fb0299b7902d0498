#include "driver/cuda/cuda_kernel.hpp"

#include <fmt/format.h>
#include "driver/core/error.hpp"
#include "driver/cuda/candidates.hpp"
#include "driver/cuda/cuda_device.hpp"
#include "driver/cuda/memory.hpp"
#include "driver/jit/global_variables.hpp"
#include "driver/jit/specialize.hpp"
#include "driver/jit/tuner.hpp"
#include "support/log.hpp"

namespace treadle::driver::cuda {
namespace {

/// CUDA's limit for a thread.
constexpr std::uint64_t kMaxPrivateBytes = std::uint64_t{512} << 10;

class CudaKernel final : public JitKernel {
 public:
  CudaKernel(CudaDevice& device, const IrCompiler& compiler, std::shared_ptr<const abi::Program> program,
             const abi::Kernel& description, HostMemory globals)
      : JitKernel(std::move(program), description),
        device_(device),
        compiler_(compiler),
        globals_(std::move(globals)) {}

  [[nodiscard]] std::size_t maxWorkGroupSize() const override {
    return largestGroup(description(), abi::kMaxPtxGroupItems);
  }

  [[nodiscard]] std::unique_ptr<DeviceLaunch> prepare(const KernelLaunch& launch) const override {
    requirePrivateBytesWithin(kMaxPrivateBytes);
    const Cut cut = chooseCut(device_.properties(), description(), launch.range);
    Tuner& tuner = variantFor(specializeFor(launch, cut));
    Choice choice = tuner.choose(launch);
    const auto launchWith = [&](const Code& code, const Cut& itsCut) {
      return std::make_unique<Launch>(device_, static_cast<const Module&>(code), launch, itsCut, globals_.data(),
                                      std::move(choice.stopwatch));
    };
    const std::optional<abi::Size3>& size = choice.code.specialization.localSize;
    if (!size || *size == cut.localSize) return launchWith(choice.code, cut);
    // A candidate's smaller groups may be too many for one grid.
    const Cut tuned{*size, cut.roundsUp};
    return Launch::isOneGrid(launch.range, tuned) ? launchWith(choice.code, tuned) : launchWith(tuner.first(), cut);
  }

  [[nodiscard]] abi::Reply generate(const abi::Specialization& specialization, client::Urgency urgency) const override {
    return compiler_.generate(abi::PtxJob{.ir = program().ir,
                                          .kernel = description(),
                                          .specialization = specialization,
                                          .target = device_.gpu().target()},
                              description(), urgency);
  }

  /// CUDA assembles PTX as it loads it.
  [[nodiscard]] bool loadingCompiles() const override { return true; }

  [[nodiscard]] std::vector<abi::Specialization> candidatesFor(const abi::Specialization& steady,
                                                               const Code& /*first*/) const override {
    return gpuCandidates(device_.properties(), description(), steady);
  }

  /// Only the assembler finds the errors in inline PTX. Most launches of such a kernel take this variant.
  [[nodiscard]] const Module& assembleEarly() const {
    const auto& required = description().requiredLocalSize;
    const Tuner& variant = variantFor({.localSize = required,
                                       .zeroOffset = true,
                                       .smallRange = true,
                                       .maxGroupItems = groupBound(required ? maxWorkGroupSize() : 1)});
    return static_cast<const Module&>(variant.first());
  }

 private:
  [[nodiscard]] abi::Specialization specializeFor(const KernelLaunch& launch, const Cut& cut) const {
    abi::Specialization wanted = specialize(description(), launch, [this](const MemoryObject& memory) {
      const std::byte* address = locate(memory, device_).address;
      return address != nullptr ? address : memory.hostAddress();
    });
    NdRange range = launch.range;
    range.local = cut.localSize;
    if (cut.roundsUp || range.isUniform()) wanted.localSize = cut.localSize;
    wanted.zeroOffset &= Launch::isOneGrid(range, cut);
    wanted.fitsRange = cut.roundsUp && range.isUniform();
    wanted.maxGroupItems = groupBound(volume(cut.localSize));

    bool hasImages = false;
    for (const MemoryArgument& argument : launch.memory) {
      const auto [address, tiled] = locate(argument, device_);
      abi::ArgumentFacts& facts = wanted.arguments[argument.index];
      facts.isAligned = reinterpret_cast<std::uintptr_t>(address) % abi::kAlignedBytes == 0;
      facts.isTiled = tiled != nullptr;
      hasImages |= facts.channelType != 0;
    }
    // It is tuned by hand, and has been assembled already.
    if (description().usesPtx && !hasImages) wanted.arguments.clear();
    if (description().usesPtx && !description().requiredLocalSize) wanted.localSize.reset();
    return wanted;
  }

  [[nodiscard]] std::unique_ptr<Code> load(abi::Reply reply, const abi::Specialization& specialization) const override {
    auto module = std::make_unique<Module>(device_.gpu(), reply, description());
    support::log(
        fmt::format("kernel '{}': PTX for {}\n{}", description().name, describe(specialization), module->log()));
    return module;
  }

  CudaDevice& device_;
  const IrCompiler& compiler_;
  HostMemory globals_;
};

HostMemory createGlobalVariables(Gpu& gpu, const abi::Globals& globals) {
  if (globals.bytes == 0) return {};
  HostMemory block = gpu.allocate(globals.bytes, kGlobalsAlignment);
  const std::string initial = initialGlobals(globals, block.data());
  gpu.transfer([&](StreamHandle stream) {
    cu().fill8(block.data(), 0, globals.bytes, stream);
    if (!initial.empty()) cu().copy(block.data(), initial.data(), initial.size(), stream);
  });
  return block;
}

}  // namespace

CudaCompiler::CudaCompiler(CudaDevice& device) : IrCompiler(device.properties()), device_(device) {}

DeviceKernels CudaCompiler::createKernels(const std::shared_ptr<const abi::Program>& program,
                                          std::string* buildLog) const {
  const HostMemory globals = createGlobalVariables(device_.gpu(), program->globals);
  DeviceKernels kernels;
  for (const abi::Kernel& description : program->kernels) {
    if (description.requiredSubGroupSize > abi::kWarpSize) {
      throw abi::FormatError(fmt::format("the kernel '{}' requires sub-groups of {}, but a GPU's have at most {}",
                                         description.name, description.requiredSubGroupSize, abi::kWarpSize));
    }
    const auto kernel = std::make_shared<const CudaKernel>(device_, *this, program, description, globals);
    kernels.push_back(kernel);
    if (buildLog == nullptr || !(description.usesPtx || description.assembler.verbose)) continue;
    try {
      const std::string_view remarks = kernel->assembleEarly().log();
      if (!remarks.empty()) buildLog->append(remarks).push_back('\n');
    } catch (const Error& error) {
      throw abi::FormatError(error.what());
    }
  }
  return kernels;
}

}  // namespace treadle::driver::cuda
