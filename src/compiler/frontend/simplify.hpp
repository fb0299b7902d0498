// Makes the stored IR small, since each variant of each kernel starts by reading it. Optimising is left to the back
// ends, which know more.
#pragma once

namespace llvm {
class Module;
}

namespace treadle::compiler {

/// Gives all but the kernels internal linkage, and drops what no kernel uses.
void keepOnlyKernels(llvm::Module& module);

/// Puts Clang's output into SSA form, and drops dead code and unused internal definitions.
void simplify(llvm::Module& module);

}  // namespace treadle::compiler
