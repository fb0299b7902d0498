// Partial linearisation (Moll and Hack, PLDI 2018). Divergent branches give way to masks and selects, while uniform
// branches stay. The function is still scalar afterwards, and every branch in it is uniform.
//
// A block that only some lanes run begins with `lanes.mask`. One that has an effect, or is costly, is skipped when
// no lane is on, so that a uniform load or store in it needs no care.
#pragma once

namespace llvm {
class Function;
}

namespace treadle::compiler {

class Shapes;

/// Expects canonical control flow. Leaves `shapes` out of date.
void linearize(llvm::Function& function, const Shapes& shapes);

}  // namespace treadle::compiler
