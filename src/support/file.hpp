// Files by descriptor, for a guest in someone's process: no descriptor is inherited by a child, and none takes the
// place of a standard stream that the host has closed. Failures throw std::system_error.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace treadle::support {

class File {
 public:
  /// Takes the result of a call that opens a file, and reports `what` with errno if that failed.
  File(int descriptor, const std::string& what);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  /// A file that has no path, and holds `contents`.
  static File inMemory(const char* name, std::string_view contents = {});

  [[nodiscard]] int descriptor() const { return descriptor_; }

  // These work from the start of the file, and leave its position alone.
  [[nodiscard]] std::string read() const;
  void write(std::string_view bytes) const;

  [[nodiscard]] std::uint64_t size() const;
  void resize(std::uint64_t bytes) const;
  /// For a file that was opened with O_APPEND, which others may be adding to.
  void append(std::string_view bytes) const;

 private:
  File(int descriptor, const std::string& what, std::string_view contents);

  int descriptor_;
};

/// Returns nothing unless `path` is a regular file that can be read.
std::optional<std::string> readFile(const std::string& path);

/// Readers see the old file or the new one, never a part.
void replaceFile(const std::string& path, std::string_view bytes, mode_t permissions = 0600);

}  // namespace treadle::support
