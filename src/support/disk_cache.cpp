#include "support/disk_cache.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <system_error>

#include "support/envelope.hpp"
#include "support/file.hpp"
#include "support/log.hpp"
#include "support/settings.hpp"

namespace treadle::support {
namespace {

constexpr Envelope kEntryEnvelope{.magic = "treadle-cache", .version = 1};

/// Entries hold code that will be run, so those of other users do not count.
bool isOwnFile(const std::string& path) {
  struct stat status{};
  return lstat(path.c_str(), &status) == 0 && status.st_uid == geteuid();
}

}  // namespace

DiskCache DiskCache::fromSettings() { return DiskCache(settings().cache ? settings().cacheDirectory : ""); }

std::optional<std::string> DiskCache::load(const std::string& key) const {
  const std::string path = directory_ + '/' + key;
  if (directory_.empty() || !isOwnFile(path)) return std::nullopt;
  const std::optional<std::string> entry = readFile(path);
  if (!entry) return std::nullopt;
  try {
    const std::string_view payload = kEntryEnvelope.open(*entry);
    if (!payload.starts_with(key)) throw EnvelopeError("it belongs to another key");
    return std::string(payload.substr(key.size()));
  } catch (const EnvelopeError& error) {
    log(fmt::format("ignoring the cache entry {}: {}", path, error.what()));
    return std::nullopt;
  }
}

// Nothing is synced: the checksum finds an entry that a power failure has cut short.
void DiskCache::store(const std::string& key, std::string_view value) const {
  if (directory_.empty()) return;
  try {
    if (std::filesystem::create_directories(directory_)) {
      std::filesystem::permissions(directory_, std::filesystem::perms::owner_all);
    }
    replaceFile(directory_ + '/' + key, kEntryEnvelope.seal(std::string(key).append(value)));
  } catch (const std::system_error& error) {
    log(fmt::format("cannot write to the cache in {}: {}", directory_, error.code().message()));
  }
}

}  // namespace treadle::support
