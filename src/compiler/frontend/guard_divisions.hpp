// In OpenCL C an integer division by zero, or one that overflows, gives an unspecified value. In LLVM it is undefined:
// passes delete the code that leads to it, and x86 traps. This pass gives each division of the user's a safe divisor.
#pragma once

namespace llvm {
class Function;
}

namespace treadle::compiler {

/// Must come before any of LLVM's passes. The new divisor depends on the old one alone, so it is uniform if that is.
void guardDivisions(llvm::Function& function);

}  // namespace treadle::compiler
