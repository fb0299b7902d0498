// The part of the machine that a device has: a number of threads, and the processors on which they run.
#pragma once

#include <compare>
#include <span>
#include <vector>

#include "driver/cpu/host_machine.hpp"

namespace treadle::driver {

/// A quota or a setting may allow fewer threads than there are processors, or more. Parts get their share of both.
struct Territory {
  unsigned firstUnit = 0;  ///< Among the compute units of the root device.
  unsigned units = 0;
  std::vector<ProcessorPlace> processors;  ///< Sorted.

  /// All that the process may use.
  static Territory whole();

  /// The counts are not 0, and their sum is at most `units`.
  [[nodiscard]] std::vector<Territory> divide(std::span<const unsigned> counts) const;
  /// One part for each instance of the domain that gets a compute unit.
  [[nodiscard]] std::vector<Territory> divide(Domain domain) const;

  [[nodiscard]] std::vector<unsigned> processorIds() const;

  auto operator<=>(const Territory&) const = default;
};

}  // namespace treadle::driver
