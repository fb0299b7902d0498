// The disk fills at each stage of a program's builds and launches. Its results stay right, its trace stays whole, and
// nothing is left in the cache that a later program could not use.
#include <gmock/gmock.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <limits>
#include <nlohmann/json.hpp>

#include "harness/environment.hpp"
#include "harness/files.hpp"
#include "harness/opencl.hpp"

namespace {

constexpr long kPlenty = std::numeric_limits<long>::max() / 2;

/// The bytes by which files may still grow.
std::atomic<long> room = kPlenty;

}  // namespace

// A limit on the size of files would also stop those in memory, which have no name.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" [[gnu::visibility("default")]] ssize_t pwrite(int file, const void* bytes, size_t count, off_t offset) {
  struct stat status{};
  long taken = static_cast<long>(count);
  if (fstat(file, &status) == 0 && status.st_nlink != 0) {
    taken = std::min(taken, status.st_size + room - offset);
    if (taken <= 0) {
      errno = ENOSPC;
      return -1;
    }
    room -= std::max(offset + taken - status.st_size, 0L);
  }
  return syscall(SYS_pwrite64, file, bytes, taken, offset);
}

namespace treadle::test {
namespace {

constexpr int kLaunches = 200;

/// Ends the process, with success if the result is right.
[[noreturn]] void countWithRoom(long bytes) {
  room = bytes;
  const Device device;
  const Kernel kernel = device.kernel("kernel void count(global int* x) { ++*x; }", "count");
  const auto x = device.buffer<int>(1);
  for (int i = 0; i < kLaunches; ++i) device.launch(kernel, {.global = {1}}, x);
  _exit(device.read(x).front() == kLaunches ? EXIT_SUCCESS : EXIT_FAILURE);
}

long launchesIn(const std::string& trace) {
  const std::string text = readFile(trace);
  if (text.empty()) return 0;
  const auto records = nlohmann::json::parse(text);
  return std::count_if(records.begin(), records.end(), [](const auto& each) { return each.at("name") == "count"; });
}

class FullDiskDeathTest : public testing::TestWithParam<long> {};

TEST_P(FullDiskDeathTest, LosesOnlyWhatDoesNotFit) {
  const TemporaryFolder folder;
  const ScopedEnvironment cache("TREADLE_CACHE_DIR", folder / "cache");
  const ScopedEnvironment trace("TREADLE_TRACE", folder / "trace.json");

  EXPECT_EXIT(countWithRoom(GetParam()), testing::ExitedWithCode(0), "cannot write the trace.*No space left");
  const long before = launchesIn(folder / "trace.json");
  EXPECT_LT(before, kLaunches);
  for (const auto& entry : std::filesystem::directory_iterator(folder / "cache")) {
    EXPECT_FALSE(entry.path().has_extension()) << "a temporary file is left: " << entry.path();
  }

  EXPECT_EXIT(countWithRoom(kPlenty), testing::ExitedWithCode(0), "^$");
  EXPECT_EQ(launchesIn(folder / "trace.json"), before + kLaunches);
}

INSTANTIATE_TEST_SUITE_P(Room, FullDiskDeathTest, testing::Values(0, 100, 1000, 4000, 8000, 16000));

}  // namespace
}  // namespace treadle::test
