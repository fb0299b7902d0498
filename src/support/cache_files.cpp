#include "support/cache_files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <string>
#include <system_error>
#include <utility>

#include "support/file.hpp"
#include "support/hash.hpp"

namespace treadle::support {
namespace {

namespace fs = std::filesystem;

/// A writer that was killed leaves DIGEST.XXXXXX behind.
bool isNamedByDigest(const fs::path& path) {
  const std::string stem = path.stem();
  return stem.size() == kDigestLength && stem.find_first_not_of("0123456789abcdef") == std::string::npos;
}

bool beginsLikeAnEntry(const fs::path& path) {
  try {
    const File file(open(path.c_str(), O_RDONLY | O_CLOEXEC), path);
    std::string start(kCacheEnvelope.magic.size(), '\0');
    return pread(file.descriptor(), start.data(), start.size(), 0) > 0 && start == kCacheEnvelope.magic;
  } catch (const std::system_error&) {
    return false;
  }
}

/// Another process may have removed the directory.
fs::directory_iterator contentsOf(const fs::path& directory) {
  std::error_code error;
  fs::directory_iterator contents(directory, error);
  if (error && error != std::errc::no_such_file_or_directory) {
    throw std::system_error(error, "cannot read " + directory.string());
  }
  return contents;
}

void addIfOwn(const fs::path& path, std::vector<CacheFile>& files) {
  if (const auto status = ownStatus(path, S_IFREG)) {
    files.push_back({.path = path, .blocks = blocksFor(status->st_size), .lastUse = status->st_mtim});
  }
}

void addDebugFiles(const fs::path& directory, std::vector<CacheFile>& files) {
  if (!ownStatus(directory, S_IFDIR)) return;
  for (const fs::path& folder : contentsOf(directory)) {
    if (!isNamedByDigest(folder) || !ownStatus(folder, S_IFDIR)) continue;
    for (const fs::path& path : contentsOf(folder)) addIfOwn(path, files);
  }
}

}  // namespace

std::optional<struct stat> ownStatus(const fs::path& path, mode_t type) {
  struct stat status{};
  if (lstat(path.c_str(), &status) != 0 || status.st_uid != geteuid() || (status.st_mode & S_IFMT) != type)
    return std::nullopt;
  return status;
}

void CacheFile::remove() const {
  fs::remove(path);
  const fs::path folder = path.parent_path();
  if (folder.parent_path().filename() == kDebugFolder) rmdir(folder.c_str());  // Fails unless it is empty.
}

std::vector<CacheFile> listCacheFiles(const fs::path& directory) {
  std::vector<CacheFile> files;
  for (const fs::path& path : contentsOf(directory)) {
    if (isNamedByDigest(path) && ownStatus(path, S_IFREG) && beginsLikeAnEntry(path)) addIfOwn(path, files);
  }
  addDebugFiles(directory / kDebugFolder, files);
  std::ranges::sort(files, {},
                    [](const CacheFile& file) { return std::pair(file.lastUse.tv_sec, file.lastUse.tv_nsec); });
  return files;
}

std::uint64_t totalBlocks(std::span<const CacheFile> files) {
  std::uint64_t total = 0;
  for (const CacheFile& file : files) total += file.blocks;
  return total;
}

}  // namespace treadle::support
