#include "driver/cpu/variant.hpp"

#include <dlfcn.h>
#include <sys/stat.h>

#include <cerrno>
#include <filesystem>
#include <string>
#include <system_error>
#include <utility>

#include "driver/core/error.hpp"
#include "support/file.hpp"
#include "support/log.hpp"

namespace treadle::driver {
namespace {

/// Given a path that it has seen before, dlopen returns the old object, and descriptors are soon reused. So the path
/// also spells out the file's inode number, a bit at a time, in components that lead nowhere. It names this thread
/// by number, since "self" would send a debugger to its own descriptors.
std::string uniquePath(const support::File& file) {
  struct stat status{};
  if (fstat(file.descriptor(), &status) != 0) throw std::system_error(errno, std::generic_category());
  std::string path = std::filesystem::canonical("/proc/thread-self") / "fd/";
  for (ino_t bits = status.st_ino; bits != 0; bits /= 2) path += bits % 2 != 0 ? "./" : "/";
  return path + std::to_string(file.descriptor());
}

void* load(const std::string& sharedObject, const std::string& name, const std::optional<std::string>& path) {
  if (path) {
    if (void* library = dlopen(path->c_str(), RTLD_NOW | RTLD_LOCAL)) return library;
    support::log(std::string("loading a kernel from memory instead: ") + dlerror());
  }
  try {
    constexpr std::size_t kMaxNameLength = 200;
    const support::File file =
        support::File::inMemory(("treadle-" + name.substr(0, kMaxNameLength)).c_str(), sharedObject);
    void* library = dlopen(uniquePath(file).c_str(), RTLD_NOW | RTLD_LOCAL);
    if (library == nullptr) fail(CL_OUT_OF_RESOURCES, "cannot load a kernel's code: {}", dlerror());
    return library;
  } catch (const std::system_error& error) {
    fail(CL_OUT_OF_RESOURCES, "cannot load a kernel's code: {}", error.what());
  }
}

}  // namespace

Variant::Variant(abi::CpuVariant code, const std::string& name, const std::optional<std::string>& path)
    : library_(load(std::exchange(code.sharedObject, {}), name, path)),
      entry_(reinterpret_cast<abi::CpuEntry*>(dlsym(library_.get(), abi::kCpuEntryName))),
      needs_(std::move(code)) {
  require(entry_ != nullptr, CL_OUT_OF_RESOURCES, "a kernel's code lacks the symbol {}", abi::kCpuEntryName);
}

void Variant::Unload::operator()(void* library) const { dlclose(library); }

}  // namespace treadle::driver
