// Keeps `int i = get_global_id(0)` strided. An extension of a strided value is not strided, since it may wrap between
// lanes; where flags exclude overflow, this pass does the arithmetic in the wide type instead.
#pragma once

namespace llvm {
class Function;
}

namespace treadle::compiler {

class Shapes;

/// Leaves `shapes` out of date.
void promoteIndices(llvm::Function& function, const Shapes& shapes);

}  // namespace treadle::compiler
