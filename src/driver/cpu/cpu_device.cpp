#include "driver/cpu/cpu_device.hpp"

#include <algorithm>
#include <string_view>

#include "abi/language.hpp"
#include "client/cpu_target.hpp"
#include "driver/core/image_format.hpp"
#include "driver/core/process.hpp"
#include "driver/cpu/cpu_compiler.hpp"
#include "driver/cpu/executor.hpp"
#include "driver/cpu/host_machine.hpp"

namespace treadle::driver {
namespace {

constexpr cl_ulong kKiB = 1024;
constexpr cl_ulong kMiB = 1024 * kKiB;

cl_uint registerBytes() {
  const abi::CpuIsa isa = client::chooseCpuTarget(support::settings()).isa;
  if (isa == abi::CpuIsa::Avx512) return 64;
  return isa == abi::CpuIsa::Avx2 ? 32 : 16;
}

/// The PCI vendor of the processor.
cl_uint vendorId(std::string_view vendor) {
  if (vendor == "GenuineIntel") return 0x8086;
  return vendor == "AuthenticAMD" ? 0x1022 : 0;
}

std::vector<cl_name_version> listExtensions() {
  std::vector<cl_name_version> list;
  for (const char* name : {"cl_khr_create_command_queue", "cl_khr_extended_versioning", "cl_khr_icd"}) {
    list.push_back(nameVersion(name, CL_MAKE_VERSION(1, 0, 0)));
  }
  for (const auto& [name, major] : abi::kLanguageExtensions)
    list.push_back(nameVersion(name, CL_MAKE_VERSION(major, 0, 0)));
  return list;
}

std::vector<cl_name_version> listLanguageFeatures() {
  std::vector<cl_name_version> list;
  list.reserve(abi::kLanguageFeatures.size());
  for (const std::string_view name : abi::kLanguageFeatures)
    list.push_back(nameVersion(name, CL_MAKE_VERSION(3, 0, 0)));
  return list;
}

DeviceProperties describe() {
  Processor processor = describeProcessor();
  const cl_ulong memory = usableMemoryBytes();
  const cl_ulong maxAllocation = memory / 8 * 7 / kMiB * kMiB;
  const cl_uint vectorBytes = registerBytes();
  const cl_uint vendor = vendorId(processor.vendor);
  return {
      .type = CL_DEVICE_TYPE_CPU,
      .name = std::move(processor.name),
      .vendor = std::move(processor.vendor),
      .vendorId = vendor,
      .computeUnits = kernelThreadCount(),
      .clockMegahertz = processor.megahertz,
      .vectorBytes = vectorBytes,
      .maxWorkGroupSize = 4096,
      .preferredWorkGroupMultiple = vectorBytes / sizeof(cl_float),
      .subGroupSize = vectorBytes == 64 ? 16U : 8U,
      .subGroupSizes = {4, 8, 16, 32, 64},
      .maxParameterBytes = 4 * kKiB,
      .maxConstantArguments = 512,
      .printfBytes = 16 * kMiB,
      .globalMemoryBytes = memory,
      .maxAllocationBytes = maxAllocation,
      .constantBufferBytes = std::min(maxAllocation, 128 * kMiB),
      .globalVariableBytes = std::min(maxAllocation, 16 * kMiB),
      .localMemoryBytes = 256 * kKiB,
      .localMemoryType = CL_GLOBAL,
      .cacheBytes = processor.cacheBytes,
      .cacheLineBytes = 64,
      .usesHostMemory = true,
      .svm = CL_DEVICE_SVM_COARSE_GRAIN_BUFFER,
      .images = {.max2dExtent = 16384,
                 .max3dExtent = 2048,
                 .maxLayers = 2048,
                 .maxBufferPixels = std::min(maxAllocation / sizeof(cl_float4), 128 * kMiB),
                 .maxArguments = 128,
                 .maxSamplers = 128},
      .imageFormats = libraryImageFormats(),
      .extensions = listExtensions(),
      .languageVersions = {nameVersion("OpenCL C", CL_MAKE_VERSION(1, 0, 0)),
                           nameVersion("OpenCL C", CL_MAKE_VERSION(1, 1, 0)),
                           nameVersion("OpenCL C", CL_MAKE_VERSION(1, 2, 0)),
                           nameVersion("OpenCL C", CL_MAKE_VERSION(3, 0, 0))},
      .languageFeatures = listLanguageFeatures(),
  };
}

/// Core has done all the ordering, so every queue feeds the one executor.
class CpuQueue final : public DeviceQueue {
 public:
  void submit(Event& event) override { executor_.submit(event); }
  void assist(Event& event) override { executor_.assist(event); }

 private:
  Executor& executor_ = perProcess<Executor>();
};

class CpuDevice final : public Device {
 public:
  CpuDevice() : Device(describe()), compiler_(makeCpuCompiler(properties())) {}

  std::unique_ptr<DeviceQueue> createQueue() override { return std::make_unique<CpuQueue>(); }
  std::unique_ptr<DeviceMemory> allocate(std::size_t /*bytes*/) override { return nullptr; }
  const DeviceCompiler& compiler() const override { return *compiler_; }

 private:
  std::unique_ptr<DeviceCompiler> compiler_;
};

}  // namespace

Ref<Device> makeCpuDevice() { return makeRef<CpuDevice>(); }

}  // namespace treadle::driver
