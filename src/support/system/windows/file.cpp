#include "support/file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "support/system/paths.hpp"
#include "support/system/windows/handles.hpp"
#include "support/system/windows/user.hpp"

namespace treadle::support {
namespace {

namespace fs = std::filesystem;

/// A call counts its bytes in 32 bits.
constexpr std::size_t kMostAtOnce = std::size_t{1} << 30;

OVERLAPPED at(std::uint64_t offset) {
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = static_cast<DWORD>(offset >> 32);
  return place;
}

/// Windows refuses while anyone has the old file open, and readers hold it only for a moment.
void renameOver(const fs::path& from, const fs::path& to) {
  constexpr int kAttempts = 100;
  for (int attempt = 1; !MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING); ++attempt) {
    const DWORD error = GetLastError();
    const bool isInUse = error == ERROR_ACCESS_DENIED || error == ERROR_SHARING_VIOLATION;
    if (!isInUse || attempt == kAttempts) fail("cannot write " + to.string(), error);
    Sleep(1);
  }
}

}  // namespace

File::File(int descriptor, const std::string& what) : descriptor_(descriptor) {
  if (handleOf(*this) == INVALID_HANDLE_VALUE) fail(what);
}

File::~File() { CloseHandle(handleOf(*this)); }

File File::toRead(const fs::path& path) { return openFile(path, GENERIC_READ, OPEN_EXISTING); }

File File::toAppend(const fs::path& path) {
  return openFile(path, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS, FILE_FLAG_OPEN_REPARSE_POINT, forUserAlone().get());
}

std::string File::read(std::uint64_t most) const {
  std::string bytes(std::min(size(), most), '\0');
  std::size_t done = 0;
  while (done < bytes.size()) {
    OVERLAPPED place = at(done);
    DWORD count = 0;
    const bool isRead =
        ReadFile(handleOf(*this), &bytes[done], std::min(bytes.size() - done, kMostAtOnce), &count, &place);
    if (const DWORD error = GetLastError(); !isRead && error != ERROR_HANDLE_EOF) fail("cannot read a file", error);
    if (count == 0) break;
    done += count;
  }
  bytes.resize(done);
  return bytes;
}

void File::write(std::string_view bytes, std::uint64_t offset) const {
  for (std::size_t done = 0; done < bytes.size();) {
    OVERLAPPED place = at(offset + done);
    DWORD count = 0;
    if (!WriteFile(handleOf(*this), &bytes[done], std::min(bytes.size() - done, kMostAtOnce), &count, &place)) {
      fail("cannot write a file");
    }
    done += count;
  }
}

std::uint64_t File::size() const {
  LARGE_INTEGER bytes{};
  if (!GetFileSizeEx(handleOf(*this), &bytes)) fail("cannot read a file");
  return bytes.QuadPart;
}

void File::resize(std::uint64_t bytes) const {
  FILE_END_OF_FILE_INFO end{};
  end.EndOfFile.QuadPart = static_cast<LONGLONG>(bytes);
  if (!SetFileInformationByHandle(handleOf(*this), FileEndOfFileInfo, &end, sizeof end)) fail("cannot write a file");
}

void File::append(std::string_view bytes) const {
  // This offset stands for the end.
  OVERLAPPED place = at(UINT64_MAX);
  DWORD count = 0;
  if (!WriteFile(handleOf(*this), bytes.data(), bytes.size(), &count, &place) || count != bytes.size()) {
    fail("cannot write a file");
  }
}

std::string_view File::map() const {
  const std::size_t bytes = size();
  if (bytes == 0) return {};
  HANDLE mapping = CreateFileMappingW(handleOf(*this), nullptr, PAGE_READONLY, 0, 0, nullptr);
  const void* address = mapping != nullptr ? MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, bytes) : nullptr;
  const DWORD error = GetLastError();
  if (mapping != nullptr) CloseHandle(mapping);
  if (address == nullptr) fail("cannot map a file", error);
  return {static_cast<const char*>(address), bytes};
}

void File::unmap(std::string_view whole) {
  if (!whole.empty()) UnmapViewOfFile(whole.data());
}

// Pages that are not locked leave the working set.
void File::releasePages(std::string_view part) { VirtualUnlock(const_cast<char*>(part.data()), part.size()); }

std::optional<std::string> readFile(const std::string& path) {
  try {
    const File file = File::toRead(toPath(path));
    if (GetFileType(handleOf(file)) != FILE_TYPE_DISK) return std::nullopt;
    return file.read();
  } catch (const std::system_error&) {
    return std::nullopt;
  }
}

void replaceFile(const std::string& path, std::string_view bytes, mode_t permissions) {
  const fs::path temporary = toPath(fmt::format("{}.{:08x}", path, std::random_device()()));
  const LocalMemory security = (permissions & 077) == 0 ? forUserAlone() : LocalMemory(nullptr, LocalFree);
  bool isMade = false;
  try {
    {
      const File file = openFile(temporary, GENERIC_WRITE, CREATE_NEW, 0, security.get());
      isMade = true;
      file.write(bytes);
    }
    renameOver(temporary, toPath(path));
  } catch (...) {
    if (isMade) DeleteFileW(temporary.c_str());
    throw;
  }
}

}  // namespace treadle::support
