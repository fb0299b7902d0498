// Scratch files for tests. Paths are plain strings, and failures are exceptions.
#pragma once

#include <string>
#include <string_view>

namespace treadle::test {

/// A new, empty folder, removed with its contents at the end of the scope. Its name holds a space, so that every
/// test that uses it also tests quoting.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::string& path() const { return path_; }
  std::string operator/(std::string_view relative) const;

  /// Writes a file, creating the folders above it, and returns its path.
  std::string write(std::string_view relative, std::string_view contents) const;

 private:
  std::string path_;
};

std::string readFile(const std::string& path);
void writeFile(const std::string& path, std::string_view contents);

}  // namespace treadle::test
