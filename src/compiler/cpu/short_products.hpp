// x86 multiplies lanes of 32 bits at half the rate of anything else. Where both factors fit into 16 bits, as pixels and
// their weights do, pmaddwd gives the same. LLVM sees that only if it can tell within one block.
#pragma once

#include "abi/cpu_launch.hpp"

namespace llvm {
class Function;
}

namespace treadle::compiler {

void shortenProducts(llvm::Function& function, abi::CpuIsa isa);

}  // namespace treadle::compiler
