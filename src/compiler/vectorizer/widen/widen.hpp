// Turns a linearised scalar function into one that runs a vector of work-items, one in each lane.
#pragma once

#include "compiler/vectorizer/analysis/shapes.hpp"
#include "compiler/vectorizer/lanes.hpp"
#include "compiler/vectorizer/remarks.hpp"

namespace treadle::compiler {

/// Gives the widened form of a callee for arguments of these shapes. If `masked`, the last shape is that of a further
/// argument: the mask.
using CalleeWidener = llvm::function_ref<llvm::Function*(llvm::Function& callee, llvm::ArrayRef<Shape>, bool masked)>;

/// The new function takes a scalar for each linear parameter, which must have a row stride, and the components of each
/// varying one. It returns the components of the result in a struct.
llvm::Function* widen(llvm::Function& source, const Shapes& shapes, LaneLayout layout, const VectorIsa& isa,
                      Remarks& remarks, CalleeWidener widenCallee);

}  // namespace treadle::compiler
