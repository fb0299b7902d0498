// Where all arms of a branch end with a store to the same place, one store after the join does. It needs no mask.
// LLVM's own sinking also merges accesses to different places, which would turn them into gathers.
#pragma once

namespace llvm {
class Function;
}

namespace treadle::compiler {

void mergeStores(llvm::Function& function);

}  // namespace treadle::compiler
