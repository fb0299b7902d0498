// Whole-function vectorization: one work-item in each lane, by construction.
#pragma once

#include "compiler/vectorizer/lanes.hpp"
#include "compiler/vectorizer/remarks.hpp"

namespace treadle::compiler {

class Optimizer;

/// Takes a function with uniform parameters and no stack variables, in which `lanes.column` and `lanes.row` tell the
/// work-items apart, and consumes it. Each callee is widened once for each pattern of argument shapes.
llvm::Function* vectorize(llvm::Function& function, LaneLayout layout, const VectorIsa& isa, Optimizer& optimizer,
                          Remarks& remarks);

}  // namespace treadle::compiler
