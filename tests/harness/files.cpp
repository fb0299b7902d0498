#include "harness/files.hpp"

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <system_error>

namespace treadle::test {
namespace fs = std::filesystem;

TemporaryFolder::TemporaryFolder() : path_(fs::temp_directory_path() / "treadle test XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr) throw std::system_error(errno, std::generic_category(), "creating " + path_);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::string TemporaryFolder::operator/(std::string_view relative) const { return fs::path(path_) / relative; }

std::string TemporaryFolder::write(std::string_view relative, std::string_view contents) const {
  const std::string file = *this / relative;
  fs::create_directories(fs::path(file).parent_path());
  writeFile(file, contents);
  return file;
}

std::string readFile(const std::string& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::system_error(errno, std::generic_category(), "reading " + path);
  std::ostringstream contents;
  contents << file.rdbuf();
  return std::move(contents).str();
}

void writeFile(const std::string& path, std::string_view contents) {
  std::ofstream file(path, std::ios::binary);
  file << contents << std::flush;
  if (!file) throw std::system_error(errno, std::generic_category(), "writing " + path);
}

}  // namespace treadle::test
