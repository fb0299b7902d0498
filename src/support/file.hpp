// Files by descriptor, for a guest in someone's process: no descriptor is inherited by a child, and none takes the
// place of a standard stream that the host has closed. Failures throw std::system_error. Each folder in system/
// defines them.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace treadle::support {

class File {
 public:
  /// Takes the result of a call that opens a file, and reports `what` with the system's error if that failed.
  File(int descriptor, const std::string& what);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  static File toRead(const std::filesystem::path& path);
  /// A file that is missing is made, for this user alone. A link is not followed.
  static File toAppend(const std::filesystem::path& path);
  /// A file that has no path, and holds `contents`. Windows has none.
  static File inMemory(const char* name, std::string_view contents = {});

  [[nodiscard]] int descriptor() const { return descriptor_; }

  // These ignore the file's position, which only Windows moves.
  [[nodiscard]] std::string read(std::uint64_t most = UINT64_MAX) const;
  void write(std::string_view bytes, std::uint64_t offset = 0) const;

  [[nodiscard]] std::uint64_t size() const;
  void resize(std::uint64_t bytes) const;
  /// For a file that was opened to append, which others may be adding to.
  void append(std::string_view bytes) const;

  /// All of the file, in memory that can be read until unmap() gets it.
  [[nodiscard]] std::string_view map() const;
  static void unmap(std::string_view whole);
  /// Gives back the memory of a mapped part, which starts at a page and can still be read.
  static void releasePages(std::string_view part);

 private:
  File(int descriptor, const std::string& what, std::string_view contents);

  int descriptor_;
};

/// Returns nothing unless `path` is a regular file that can be read.
std::optional<std::string> readFile(const std::string& path);

/// Readers see the old file or the new one, never a part. On Windows, `permissions` says only whether it is private.
void replaceFile(const std::string& path, std::string_view bytes, mode_t permissions = 0600);

}  // namespace treadle::support
