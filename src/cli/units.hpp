// Quantities, for people to read.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace treadle::cli {

inline std::string inBinaryUnits(std::uint64_t bytes) {
  auto amount = static_cast<double>(bytes);
  for (const std::string_view unit : {"KiB", "MiB"}) {
    amount /= 1024;
    if (amount < 1000) return fmt::format("{:.3g} {}", amount, unit);
  }
  return fmt::format("{:.1f} GiB", amount / 1024);
}

}  // namespace treadle::cli
