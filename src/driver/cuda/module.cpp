#include "driver/cuda/module.hpp"

#include <fmt/format.h>
#include <vector>
#include "driver/core/error.hpp"
#include "driver/core/sync.hpp"

namespace treadle::driver::cuda {
namespace {

constexpr std::size_t kLogBytes = 16384;

class JitOptions {
 public:
  void add(JitOption name, void* value) {
    names_.push_back(name);
    values_.push_back(value);
  }
  void add(JitOption name, std::uintptr_t number) { add(name, reinterpret_cast<void*>(number)); }

  /// Unlike cuModuleLoad, it lets other threads launch while it assembles.
  Owned<LibraryHandle> load(Gpu& gpu, const std::string& ptx) {
    const auto create = [&](LibraryHandle* library) {
      cu().loadLibrary(library, ptx.c_str(), names_.data(), values_.data(), names_.size(), nullptr, nullptr, 0);
    };
    return {gpu, cu().unloadLibrary, create};
  }

 private:
  std::vector<JitOption> names_;
  std::vector<void*> values_;
};

}  // namespace

Module::Module(Gpu& gpu, const abi::Reply& code, const abi::Kernel& kernel)
    : remarks_(kLogBytes, '\0'), errors_(kLogBytes, '\0'), textures_(code.ptxVariant.textures) {
  JitOptions options;
  options.add(JitOption::InfoLog, remarks_.data());
  options.add(JitOption::InfoLogBytes, kLogBytes);
  options.add(JitOption::ErrorLog, errors_.data());
  options.add(JitOption::ErrorLogBytes, kLogBytes);
  if (kernel.assembler.optimizationLevel)
    options.add(JitOption::OptimizationLevel, *kernel.assembler.optimizationLevel);

  std::string ptx = code.listing;
  if (kernel.assembler.verbose) {
    options.add(JitOption::Verbose, 1);
    // CUDA has no remarks for code that it finds in its cache.
    ptx += fmt::format("// {}\n", monotonicNanoseconds());
  }
  const Gpu::Scope scope(gpu);
  ModuleHandle module = nullptr;
  try {
    const RelaxedCaptures relaxed;
    library_ = options.load(gpu, ptx);
    cu().moduleOf(&module, library_.get());
  } catch (const Error& error) {
    fail(CL_OUT_OF_RESOURCES, "the kernel '{}' does not load: {}\n{}", kernel.name, error.what(), errors_.c_str());
  }

  cu().findFunction(&function_, module, code.ptxVariant.entry.c_str());
  // Inline PTX may declare shared memory of its own, and CUDA refuses a sum that is too large.
  int staticBytes = 0;
  cu().functionAttribute(&staticBytes, kStaticSharedBytes, function_);
  cu().setFunctionAttribute(function_, kMaxDynamicSharedBytes, gpu.attribute(Attribute::MaxSharedBytes) - staticBytes);
}

}  // namespace treadle::driver::cuda
