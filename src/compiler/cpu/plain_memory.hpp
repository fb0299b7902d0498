// What a CPU does not need of OpenCL's memory model.
#pragma once

namespace llvm {
class Function;
}

namespace treadle::compiler {

/// One thread runs a whole group, so atomics on its local and private memory need no lock.
void unlockAtomics(llvm::Function& function, unsigned addressSpace);

/// Aligned vector moves are no faster, and would fault where a host pointer or a cast is less aligned than its type.
void forgetVectorAlignment(llvm::Function& function);

}  // namespace treadle::compiler
