#include "driver/core/kernel.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <map>
#include <tuple>
#include <utility>

#include "driver/core/error.hpp"

namespace treadle::driver {
namespace {

bool isForeign(const Kernel::OnDevice& implementation) { return implementation.kernel->isForeign(); }

/// The one that says most about its arguments.
const abi::Kernel& bestDescription(std::span<const Kernel::OnDevice> implementations) {
  const auto own = std::ranges::find_if_not(implementations, isForeign);
  return (own != implementations.end() ? *own : implementations.front()).kernel->description();
}

bool areSame(const abi::Argument& a, const abi::Argument& b) {
  return std::tie(a.kind, a.offset, a.size, a.typeName, a.access) ==
         std::tie(b.kind, b.offset, b.size, b.typeName, b.access);
}

/// Drivers spell types differently.
bool areCompatible(const abi::Argument& a, const abi::Argument& b) {
  return a.kind == b.kind && a.access == b.access && (a.size == b.size || a.size == 0 || b.size == 0);
}

bool haveOneDefinition(std::span<const Kernel::OnDevice> implementations, std::size_t deviceCount) {
  const auto matchesBest = [&](const Kernel::OnDevice& other) {
    return std::ranges::equal(bestDescription(implementations).arguments, other.kernel->description().arguments,
                              isForeign(other) ? areCompatible : areSame);
  };
  return implementations.size() == deviceCount && std::ranges::all_of(implementations, matchesBest);
}

}  // namespace

Ref<Kernel> Kernel::create(Program& program, std::string_view name) {
  const Program::Attachment attachment(program);
  const std::vector<Build> builds = program.runnableBuilds();
  std::vector<OnDevice> implementations;
  for (const Build& build : builds) {
    for (const auto& kernel : build.program->kernels()) {
      if (kernel->description().name == name) implementations.push_back({build.device, kernel});
    }
  }
  require(!implementations.empty(), CL_INVALID_KERNEL_NAME, "the program has no kernel '{}'", name);
  require(haveOneDefinition(implementations, builds.size()), CL_INVALID_KERNEL_DEFINITION,
          "the kernel '{}' differs between devices", name);
  return makeRef<Kernel>(attachment, std::move(implementations));
}

std::vector<Ref<Kernel>> Kernel::createAll(Program& program) {
  const Program::Attachment attachment(program);
  const std::vector<Build> builds = program.runnableBuilds();
  std::map<std::string_view, std::vector<OnDevice>> byName;
  for (const Build& build : builds) {
    for (const auto& kernel : build.program->kernels()) {
      byName[kernel->description().name].push_back({build.device, kernel});
    }
  }
  std::vector<Ref<Kernel>> kernels;
  for (const auto& kernel : builds.front().program->kernels()) {
    const std::vector<OnDevice>& implementations = byName[kernel->description().name];
    if (haveOneDefinition(implementations, builds.size())) {
      kernels.push_back(makeRef<Kernel>(attachment, implementations));
    }
  }
  return kernels;
}

Kernel::Kernel(const Program::Attachment& attachment, std::vector<OnDevice> implementations)
    : ContextObject(attachment.program().context()),
      attachment_(attachment),
      implementations_(std::move(implementations)),
      description_(bestDescription(implementations_)),
      block_(description_.argumentBytes),
      settings_(description_.arguments.size()),
      values_(std::ranges::any_of(implementations_, isForeign) ? settings_.size() : 0) {}

Ref<Kernel> Kernel::clone() const {
  Ref<Kernel> copy = makeRef<Kernel>(attachment_, implementations_);
  const std::scoped_lock lock(mutex_);
  copy->block_ = block_;
  copy->settings_ = settings_;
  copy->values_ = values_;
  return copy;
}

const abi::Argument& Kernel::argument(cl_uint index) const {
  require(index < settings_.size(), CL_INVALID_ARG_INDEX, "there is no argument {}: the kernel '{}' has {}", index,
          description_.name, settings_.size());
  return description_.arguments[index];
}

const std::shared_ptr<const DeviceKernel>& Kernel::on(const Device& device, cl_int code) const {
  for (const Device* whole = &device; whole != nullptr; whole = whole->parent()) {
    const auto found = std::ranges::find(implementations_, whole, &OnDevice::device);
    if (found != implementations_.end()) return found->kernel;
  }
  fail(code, "the kernel '{}' is not built for the device", description_.name);
}

void Kernel::setBytes(cl_uint index, const void* bytes, std::size_t size) {
  const abi::Argument& slot = description_.arguments[index];
  const std::scoped_lock lock(mutex_);
  if (!block_.empty()) std::copy_n(static_cast<const std::byte*>(bytes), size, block_.begin() + slot.offset);
  if (!values_.empty()) values_[index].assign(static_cast<const char*>(bytes), size);
  settings_[index].isSet = true;
}

void Kernel::setLocalBytes(cl_uint index, std::size_t size) { set(index, {.isSet = true, .localBytes = size}); }

void Kernel::setMemory(cl_uint index, MemoryObject* memory) { set(index, {.isSet = true, .memory = memory}); }

void Kernel::setSvmPointer(cl_uint index, void* pointer) { set(index, {.isSet = true, .svmPointer = pointer}); }

void Kernel::set(cl_uint index, const Setting& setting) {
  const std::scoped_lock lock(mutex_);
  settings_[index] = setting;
}

bool Kernel::hasAllArguments() const {
  const std::scoped_lock lock(mutex_);
  return std::ranges::all_of(settings_, &Setting::isSet);
}

std::uint64_t Kernel::localMemoryBytes(const Device& device) const {
  const std::scoped_lock lock(mutex_);
  return addLocalArguments(on(device, CL_INVALID_DEVICE)->description().localBytes);
}

std::uint64_t Kernel::addLocalArguments(std::uint64_t bytes) const {
  for (const Setting& setting : settings_) {
    if (__builtin_add_overflow(bytes, setting.localBytes, &bytes)) return std::numeric_limits<std::uint64_t>::max();
  }
  return bytes;
}

KernelLaunch Kernel::capture(const Device& device, const NdRange& range) const {
  KernelLaunch launch{.kernel = on(device, CL_INVALID_PROGRAM_EXECUTABLE), .range = range};
  launch.localBytes = launch.kernel->description().localBytes;

  const std::scoped_lock lock(mutex_);
  // The padding between arguments is not the application's doing. A device with no room for it says so itself.
  const std::uint64_t localBytes = addLocalArguments(launch.localBytes);
  require(localBytes <= device.properties().localMemoryBytes, CL_OUT_OF_RESOURCES,
          "the kernel '{}' needs {} bytes of local memory, and the device has {}", description_.name, localBytes,
          device.properties().localMemoryBytes);

  const bool takesValues = launch.kernel->isForeign();
  if (takesValues) {
    launch.values = values_;
  } else {
    launch.arguments = block_;
  }
  launch.memory.reserve(settings_.size());
  for (cl_uint index = 0; index < settings_.size(); ++index) {
    const abi::Argument& slot = description_.arguments[index];
    require(settings_[index].isSet, CL_INVALID_KERNEL_ARGS, "argument {} ({}) of the kernel '{}' is not set", index,
            slot.name, description_.name);
    if (slot.kind == abi::ArgumentKind::LocalPointer && takesValues) {
      launch.values[index].assign(reinterpret_cast<const char*>(&settings_[index].localBytes), sizeof(std::uint64_t));
    } else if (slot.kind == abi::ArgumentKind::LocalPointer) {
      const std::uint64_t offset =
          (launch.localBytes + abi::kMaxAlignment - 1) / abi::kMaxAlignment * abi::kMaxAlignment;
      std::memcpy(&launch.arguments[slot.offset], &offset, sizeof offset);
      launch.localBytes = offset + settings_[index].localBytes;
    } else if (slot.kind != abi::ArgumentKind::Value && slot.kind != abi::ArgumentKind::Sampler) {
      launch.memory.push_back(captureMemory(index));
    }
  }
  return launch;
}

MemoryArgument Kernel::captureMemory(cl_uint index) const {
  const Setting& setting = settings_[index];
  if (setting.svmPointer != nullptr) {
    return {
        .index = index, .svmPointer = setting.svmPointer, .svmAllocation = context().svm().find(setting.svmPointer)};
  }
  // As with any stale handle, this catches most uses of a released object, not all.
  const bool wantsBuffer = description_.arguments[index].kind != abi::ArgumentKind::Image;
  require(setting.memory == nullptr ||
              (setting.memory->kind == ObjectKind::Memory && setting.memory->isBuffer() == wantsBuffer),
          CL_INVALID_KERNEL_ARGS, "the memory object of argument {} of the kernel '{}' has been released", index,
          description_.name);
  return {.index = index, .memory = Ref(setting.memory)};
}

}  // namespace treadle::driver
