// The commands of `treadle`. Each prints to the standard output, and throws an exception that names the cause of a
// failure.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "abi/job.hpp"

namespace treadle::cli {

void listDevices();

/// Replaces this process with `command`. If that cannot start, returns the status that a shell would give.
int runOnTreadle(std::vector<std::string> command);

struct ExplainRequest {
  std::string path;
  std::string buildOptions;
  std::string kernel;                    ///< Empty for all.
  std::vector<std::uint64_t> localSize;  ///< Up to three extents.
  std::optional<abi::CodeForm> listing;  ///< Printed in place of the remarks.
};

void explain(const ExplainRequest& request);

}  // namespace treadle::cli
