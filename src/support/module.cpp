#include "support/module.hpp"

#include <dlfcn.h>
#include <link.h>

#include <filesystem>

namespace treadle::support {
namespace {

/// A library may be loaded by a relative path, which means something else once the host has changed directory.
[[gnu::constructor]] void resolveAtLoad() { moduleDirectory(); }

std::string findModuleDirectory() {
  Dl_info symbol{};
  void* map = nullptr;
  dladdr1(reinterpret_cast<const void*>(&resolveAtLoad), &symbol, &map, RTLD_DL_LINKMAP);
  const std::filesystem::path library = static_cast<const link_map*>(map)->l_name;
  std::error_code error;
  return std::filesystem::canonical(library.empty() ? "/proc/self/exe" : library, error).parent_path();
}

}  // namespace

const std::string& moduleDirectory() {
  // Never destroyed: hosts call OpenCL from their own exit handlers.
  static const std::string& directory = *new std::string(findModuleDirectory());
  return directory;
}

}  // namespace treadle::support
