#include "driver/cpu/cpu_compiler.hpp"

#include <utility>
#include <vector>

#include "client/cpu_target.hpp"
#include "driver/cpu/cpu_kernel.hpp"
#include "driver/cpu/global_variables.hpp"
#include "support/module.hpp"

namespace treadle::driver {
namespace {

class CpuProgram final : public DeviceProgram {
 public:
  CpuProgram(const CpuToolchain& toolchain, abi::Program program)
      : program_(std::make_shared<const abi::Program>(std::move(program))) {
    const auto globals = std::make_shared<const HostMemory>(createGlobalVariables(program_->globals));
    for (const abi::Kernel& kernel : program_->kernels) {
      kernels_.push_back(std::make_shared<const CpuKernel>(toolchain, program_, kernel, globals));
    }
  }

  [[nodiscard]] const abi::Program& contents() const { return *program_; }

  [[nodiscard]] abi::ProgramKind kind() const override { return program_->kind; }
  [[nodiscard]] std::string binary() const override { return abi::encodeBinary(*program_); }
  [[nodiscard]] std::size_t globalBytes() const override { return program_->globals.bytes; }
  [[nodiscard]] std::span<const std::shared_ptr<const DeviceKernel>> kernels() const override { return kernels_; }

 private:
  std::shared_ptr<const abi::Program> program_;
  std::vector<std::shared_ptr<const DeviceKernel>> kernels_;
};

class CpuCompiler final : public DeviceCompiler {
 public:
  explicit CpuCompiler(const DeviceProperties& properties)
      : toolchain_{.properties = properties,
                   .compiler = {support::moduleDirectory(), support::DiskCache::fromSettings()},
                   .target = client::chooseCpuTarget(support::settings())} {}

  [[nodiscard]] BuildResult compile(abi::CompileJob job) const override {
    for (const cl_name_version& entry : toolchain_.properties.extensions) job.features.emplace_back(entry.name);
    for (const cl_name_version& entry : toolchain_.properties.languageFeatures) job.features.emplace_back(entry.name);
    return run(std::move(job));
  }

  [[nodiscard]] BuildResult link(std::span<const std::shared_ptr<const DeviceProgram>> inputs,
                                 const std::string& options) const override {
    abi::LinkJob job{.options = options};
    for (const auto& input : inputs) job.inputs.push_back(static_cast<const CpuProgram&>(*input).contents());
    return run(std::move(job));
  }

  [[nodiscard]] std::shared_ptr<const DeviceProgram> load(std::string_view binary) const override {
    return std::make_shared<const CpuProgram>(toolchain_, abi::decodeBinary(binary));
  }

 private:
  [[nodiscard]] BuildResult run(const abi::Job& job) const {
    abi::Reply reply = toolchain_.compiler.run(job);
    BuildResult result{
        .outcome = reply.outcome, .log = std::move(reply.log), .specConstants = std::move(reply.specConstants)};
    if (reply.outcome == abi::Outcome::Success) {
      result.program = std::make_shared<const CpuProgram>(toolchain_, std::move(reply.program));
    }
    return result;
  }

  CpuToolchain toolchain_;
};

}  // namespace

std::unique_ptr<DeviceCompiler> makeCpuCompiler(const DeviceProperties& properties) {
  return std::make_unique<CpuCompiler>(properties);
}

}  // namespace treadle::driver
