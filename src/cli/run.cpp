#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "cli/commands.hpp"
#include "cli/driver.hpp"
#include "client/cpu_target.hpp"
#include "support/log.hpp"

namespace treadle::cli {

int runOnTreadle(std::vector<std::string> command) {
  // A bad setting is better named here than met by the program as an OpenCL error.
  client::chooseCpuTarget(support::settings());

  // ocl-icd loads the library that OCL_ICD_VENDORS names, and no other. Khronos's loader takes that variable for a
  // directory, in which it then finds no vendor, and loads OCL_ICD_FILENAMES.
  const std::string driver = driverPath();
  setenv("OCL_ICD_VENDORS", driver.c_str(), /*replace=*/1);
  setenv("OCL_ICD_FILENAMES", driver.c_str(), /*replace=*/1);
  unsetenv("OCL_ICD_DEFAULT_PLATFORM");

  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  execvp(arguments.front(), arguments.data());

  const int error = errno;
  support::logAlways(fmt::format("cannot run {}: {}", command.front(), std::strerror(error)));
  return error == ENOENT ? 127 : 126;
}

}  // namespace treadle::cli
