// Keeps the variables of a program that is built for debugging where a debugger can read them.
#pragma once

#include <llvm/IR/Function.h>

namespace treadle::compiler {

/// Makes each store to a variable that has debug information volatile. Then the variable stays in memory, and
/// assignments stay in the order of the source. Images and samplers are left alone: they must not be in memory.
void pinVariables(llvm::Function& function);

}  // namespace treadle::compiler
