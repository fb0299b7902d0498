// Without mask registers, LLVM packs a vector of i1 into narrow elements at the end of each block, and unpacks it in
// the next. This pass carries masks between blocks as comparisons make them and blends take them: as sign bits of
// 32-bit lanes. It must come last, since InstCombine undoes it.
#pragma once

namespace llvm {
class Function;
}

namespace treadle::compiler {

void widenMasks(llvm::Function& function);

}  // namespace treadle::compiler
