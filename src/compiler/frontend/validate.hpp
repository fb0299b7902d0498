// Machine code is made at a kernel's first launch, which is too late for a build error. So whatever a back end would
// refuse is refused here.
#pragma once

namespace llvm {
class Module;
}

namespace treadle::compiler {

/// Throws a BuildError that lists each undefined symbol, recursion, use of assembly and the like.
void validateExecutable(llvm::Module& module);

}  // namespace treadle::compiler
