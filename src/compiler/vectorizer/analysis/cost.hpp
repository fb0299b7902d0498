// A rough model of a function's time, good enough to choose a width. It weighs what a wider vector gains, by sharing
// scalar work and hiding latency, against the registers that it runs out of.
#pragma once

#include "compiler/vectorizer/analysis/shapes.hpp"
#include "compiler/vectorizer/lanes.hpp"

namespace treadle::compiler {

/// In cycles for one vector. At width 1, the function's own vector types count as they are.
double estimateCycles(const Shapes& shapes, LaneLayout layout, const VectorIsa& isa);

}  // namespace treadle::compiler
