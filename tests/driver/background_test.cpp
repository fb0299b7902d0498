#include "driver/jit/background.hpp"

#include <gmock/gmock.h>

#include <atomic>
#include <cstdlib>
#include <thread>

namespace treadle::driver {
namespace {

std::atomic<bool> isBusy = false;

/// Like a library that starts at its first use.
void useLibrary() {
  std::atexit([] { std::_Exit(isBusy ? EXIT_FAILURE : EXIT_SUCCESS); });
  isBusy = true;
  isBusy.notify_one();
  std::this_thread::sleep_for(std::chrono::milliseconds(200));
  isBusy = false;
}

[[noreturn]] void exitDuringAJob() {
  runInBackground([](ExitGuard& guard) { guard.run(useLibrary); });
  isBusy.wait(false);
  std::exit(2);
}

TEST(BackgroundDeathTest, AJobEndsBeforeTheExitHandlersThatItRegisters) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(exitDuringAJob(), testing::ExitedWithCode(EXIT_SUCCESS), "");
}

}  // namespace
}  // namespace treadle::driver
