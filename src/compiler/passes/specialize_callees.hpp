// From OpenCL C 2.0 on, a plain pointer parameter is generic, and an access through it has to test where it points. A
// function that is not inlined therefore gets a copy for each pattern of address spaces that its callers pass.
#pragma once

namespace llvm {
class Function;
}

namespace treadle::compiler {

class Optimizer;

/// Also promotes variables to registers, and turns generic pointers into named ones, in `root` and all that it calls.
void specializeCallees(llvm::Function& root, Optimizer& optimizer);

}  // namespace treadle::compiler
