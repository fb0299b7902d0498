#include "driver/jit/background.hpp"

#include <gmock/gmock.h>

#include <atomic>
#include <cstdlib>
#include <thread>

namespace treadle::driver {
namespace {

constexpr std::chrono::milliseconds kAWhile(100);

/// Like a library that has state for each thread, and cannot take any call once it is torn down.
struct Library {
  static inline std::atomic<bool> isGone = false;

  static void use() {
    if (isGone) std::_Exit(EXIT_FAILURE);
  }
  static void tearDown() {
    isGone = true;
    std::this_thread::sleep_for(2 * kAWhile);
  }
  ~Library() {
    std::this_thread::sleep_for(kAWhile);
    use();
  }
};

[[noreturn]] void exitDuringAJob(int laterJobs) {
  std::atexit(Library::tearDown);
  static std::atomic<bool> hasBegun = false;
  runInBackground([](ExitGuard& guard) {
    guard.run([] {
      thread_local const Library kOfThread;
      hasBegun = true;
      hasBegun.notify_one();
      std::this_thread::sleep_for(kAWhile);
      Library::use();
    });
  });
  for (int job = 0; job < laterJobs; ++job) {
    runInBackground([](ExitGuard& guard) {
      std::this_thread::sleep_for(kAWhile * 3 / 2);
      guard.run(Library::use);
    });
  }
  hasBegun.wait(false);
  std::exit(EXIT_SUCCESS);
}

TEST(BackgroundDeathTest, NoThreadTouchesALibraryThatIsTornDown) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  for (const int laterJobs : {0, 1}) EXPECT_EXIT(exitDuringAJob(laterJobs), testing::ExitedWithCode(EXIT_SUCCESS), "");
}

}  // namespace
}  // namespace treadle::driver
