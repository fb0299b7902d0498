// A directory of values by key, which any number of threads and processes may share. It never fails: an entry that
// is damaged or cannot be written is a miss, and a line in the log.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace treadle::support {

/// Keys are digests.
class DiskCache {
 public:
  /// With an empty `directory`, the cache keeps nothing.
  explicit DiskCache(std::string directory) : directory_(std::move(directory)) {}

  /// The cache that the settings name. Throws SettingError.
  static DiskCache fromSettings();

  [[nodiscard]] std::optional<std::string> load(const std::string& key) const;
  void store(const std::string& key, std::string_view value) const;

 private:
  std::string directory_;
};

}  // namespace treadle::support
