// Sub-groups must make progress independently, but one thread runs them in turn. So a loop that may wait for another
// sub-group, by reading an atomic or volatile variable, yields to the others before it repeats.
#pragma once

namespace llvm {
class Function;
}

namespace treadle::compiler {

/// Expects canonical control flow, and does not keep it.
void yieldInWaitingLoops(llvm::Function& function);

}  // namespace treadle::compiler
