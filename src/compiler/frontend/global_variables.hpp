// Program-scope variables outlive a launch, and all kernels and variants share them. So they move out of the code, into
// one block that the device keeps for the program.
#pragma once

#include "abi/program.hpp"

namespace llvm {
class Module;
}

namespace treadle::compiler {

/// Replaces each with an offset from `__treadle_globals()`. Constants stay, unless an initialiser ties them to such a
/// variable. Throws BuildError.
abi::Globals extractGlobals(llvm::Module& module);

}  // namespace treadle::compiler
