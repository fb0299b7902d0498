// The log that TREADLE_LOG turns on: one line on the standard error stream for each message.
#pragma once

#include <string_view>

namespace treadle::support {

/// Also true if a setting is bad, so that the error about it is seen.
bool logEnabled() noexcept;

/// Writes "treadle: MESSAGE" if the log is on. Messages of different threads do not mix.
void log(std::string_view message) noexcept;

/// Writes the same whether the log is on or not: for a fault in the set-up, which no error code can explain.
void logAlways(std::string_view message) noexcept;

}  // namespace treadle::support
