// The two ends of `treadle run --trace`. In between, the driver of each process adds its commands to the file.
#pragma once

#include <string>

namespace treadle::cli {

/// Leaves an empty file. Throws if there can be none.
void startTrace(const std::string& path);

/// Prints the time of each kernel to the standard error stream, since the standard output is the program's.
void summariseTrace(const std::string& path);

}  // namespace treadle::cli
