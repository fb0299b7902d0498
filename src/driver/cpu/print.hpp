// The formatting of OpenCL C's printf.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "abi/cpu_launch.hpp"

namespace treadle::driver {

/// Returns nothing if the format is not valid, or does not fit the arguments. Depends neither on the thread's locale
/// nor on its floating-point mode.
std::optional<std::string> formatPrint(std::string_view format, std::span<const abi::PrintArgument> arguments);

}  // namespace treadle::driver
