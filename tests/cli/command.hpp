// Running `treadle` in tests.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "harness/environment.hpp"
#include "harness/process.hpp"

namespace treadle::test {

inline ProcessResult treadle(std::vector<std::string> words, const std::vector<std::string>& environment = {}) {
  words.insert(words.begin(), buildPath("bin/treadle"));
  return runProcess(words, {.environment = environment});
}

inline auto failsWith(int status, const std::string& cause) {
  return testing::FieldsAre(status, "", testing::HasSubstr(cause));
}

inline std::string runKernelPath() { return buildPath("tests/bin/run_kernel"); }

}  // namespace treadle::test
