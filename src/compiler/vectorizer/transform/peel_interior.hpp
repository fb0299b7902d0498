// Most vectors lie well inside the range: all their lanes pass the leading `if (id < n)`, and no `clamp(x + 1, 0, n)`
// changes anything. This pass gives those vectors a copy of the function without the tests, and so without masks. A
// scalar comparison with each bound chooses between the copy and the original.
#pragma once

namespace llvm {
class Function;
}

namespace treadle::compiler {

class Shapes;

/// Leaves a function with barriers alone, since a group must meet in one copy. Leaves `shapes` out of date.
void peelInterior(llvm::Function& function, const Shapes& shapes);

}  // namespace treadle::compiler
