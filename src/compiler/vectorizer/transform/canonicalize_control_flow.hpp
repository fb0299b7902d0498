// Brings control flow into the one form that the vectorizer handles:
// - it is reducible, has two-way branches only, and one return, which every block reaches;
// - a loop has a preheader and one latch, which alone leaves it, for a block with no other predecessor;
// - a value that leaves a loop passes a phi there (LCSSA);
// - no forward edge is critical.
#pragma once

namespace llvm {
class Function;
}

namespace treadle::compiler {

class Optimizer;

void canonicalizeControlFlow(llvm::Function& function, Optimizer& optimizer);

}  // namespace treadle::compiler
