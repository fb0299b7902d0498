// Commands on the CPU, cut into pieces that can run in any order and on any thread: the groups of a launch, or
// stretches of a copy or a fill.
#pragma once

#include <cstdint>

#include "driver/core/command.hpp"
#include "driver/cpu/workspace.hpp"

namespace treadle::driver {

struct Workload {
  std::uint64_t pieces = 0;
  bool large = false;  ///< It is sure to take long enough that other threads should be called at once.
};

Workload measure(const Command& command);

/// Runs the pieces [first, end).
void runPieces(const Command& command, std::uint64_t first, std::uint64_t end, Workspace& workspace);

/// What is left to do after the last piece.
void conclude(const Command& command);

}  // namespace treadle::driver
