#include <fmt/format.h>

#include <stdexcept>

#include "cli/commands.hpp"
#include "cli/units.hpp"
#include "support/cache_files.hpp"
#include "support/disk_cache.hpp"
#include "support/settings.hpp"

namespace treadle::cli {
namespace {

/// Also while the cache is off.
const std::string& cacheDirectory() {
  const std::string& directory = support::settings().cacheDirectory;
  if (directory.empty())
    throw std::runtime_error("there is no cache: TREADLE_CACHE_DIR, XDG_CACHE_HOME and HOME name no directory");
  return directory;
}

}  // namespace

void showCache() {
  const std::vector<support::CacheFile> files = support::listCacheFiles(cacheDirectory());
  const support::Settings& settings = support::settings();
  fmt::print("directory  {}{}\n", cacheDirectory(), settings.cache ? "" : " (off)");
  fmt::print("entries    {}\n", files.size());
  fmt::print("size       {}\n", inBinaryUnits(support::totalBlocks(files) * support::kCacheBlockBytes));
  fmt::print("limit      {}\n", inBinaryUnits(std::uint64_t{settings.cacheMebibytes} << 20));
}

void clearCache() { support::DiskCache(cacheDirectory()).clear(); }

}  // namespace treadle::cli
