#include "support/file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

namespace treadle::support {
namespace {

[[noreturn]] void fail(const std::string& what, int error = errno) {
  throw std::system_error(error, std::generic_category(), what);
}

/// Writing past the process's limit would end the host with SIGXFSZ.
void requireRoomFor(std::uint64_t fileBytes) {
  rlimit limit{};
  if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && fileBytes > limit.rlim_cur) fail("cannot write a file", EFBIG);
}

}  // namespace

File::File(int descriptor, const std::string& what) : descriptor_(descriptor) {
  if (descriptor < 0) fail(what);
  if (descriptor > STDERR_FILENO) return;
  descriptor_ = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  const int error = errno;
  close(descriptor);
  if (descriptor_ < 0) fail(what, error);
}

File::File(int descriptor, const std::string& what, std::string_view contents) : File(descriptor, what) {
  if (!contents.empty()) write(contents);
}

File::~File() { close(descriptor_); }

File File::toRead(const std::filesystem::path& path) {
  return {open(path.c_str(), O_RDONLY | O_CLOEXEC), path.native()};
}

File File::toAppend(const std::filesystem::path& path) {
  return {open(path.c_str(), O_RDWR | O_CREAT | O_APPEND | O_NOFOLLOW | O_CLOEXEC, 0600), path.native()};
}

File File::inMemory(const char* name, std::string_view contents) {
  return {memfd_create(name, MFD_CLOEXEC), "cannot create a file in memory", contents};
}

std::string File::read(std::uint64_t most) const {
  std::string bytes(std::min(size(), most), '\0');
  std::size_t done = 0;
  while (done < bytes.size()) {
    const ssize_t count = pread(descriptor_, &bytes[done], bytes.size() - done, static_cast<off_t>(done));
    if (count == 0) break;
    if (count < 0 && errno != EINTR) fail("cannot read a file");
    if (count > 0) done += count;
  }
  bytes.resize(done);
  return bytes;
}

void File::write(std::string_view bytes, std::uint64_t offset) const {
  requireRoomFor(offset + bytes.size());
  std::size_t done = 0;
  while (done < bytes.size()) {
    const ssize_t count = pwrite(descriptor_, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    if (count < 0 && errno != EINTR) fail("cannot write a file");
    if (count > 0) done += count;
  }
}

std::uint64_t File::size() const {
  struct stat status{};
  if (fstat(descriptor_, &status) != 0) fail("cannot read a file");
  return status.st_size;
}

void File::resize(std::uint64_t bytes) const {
  requireRoomFor(bytes);
  if (ftruncate(descriptor_, static_cast<off_t>(bytes)) != 0) fail("cannot write a file");
}

void File::append(std::string_view bytes) const {
  requireRoomFor(size() + bytes.size());
  if (::write(descriptor_, bytes.data(), bytes.size()) != std::ssize(bytes)) fail("cannot write a file");
}

std::string_view File::map() const {
  const std::size_t bytes = size();
  if (bytes == 0) return {};
  const void* const address = mmap(nullptr, bytes, PROT_READ, MAP_PRIVATE, descriptor_, 0);
  if (address == MAP_FAILED) fail("cannot map a file");
  return {static_cast<const char*>(address), bytes};
}

void File::unmap(std::string_view whole) {
  if (!whole.empty()) munmap(const_cast<char*>(whole.data()), whole.size());
}

void File::releasePages(std::string_view part) { madvise(const_cast<char*>(part.data()), part.size(), MADV_DONTNEED); }

std::optional<std::string> readFile(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  try {
    return File::toRead(path).read();
  } catch (const std::system_error&) {
    return std::nullopt;
  }
}

void replaceFile(const std::string& path, std::string_view bytes, mode_t permissions) {
  const std::string what = "cannot write " + path;
  std::string temporary = path + ".XXXXXX";
  const File file(mkostemp(temporary.data(), O_CLOEXEC), what);
  try {
    file.write(bytes);
    fchmod(file.descriptor(), permissions);  // Some file systems have none.
    if (std::rename(temporary.c_str(), path.c_str()) != 0) fail(what);
  } catch (...) {
    unlink(temporary.c_str());
    throw;
  }
}

}  // namespace treadle::support
