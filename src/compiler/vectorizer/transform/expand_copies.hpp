// Turns memcpy, memmove and memset into loads and stores, which can be widened.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

namespace llvm {
class Function;
class Value;
}  // namespace llvm

namespace treadle::compiler {

/// `preferredBytes` gives the size of access that suits a pointer best: a power of two up to 8.
void expandCopies(llvm::Function& function, llvm::function_ref<unsigned(const llvm::Value*)> preferredBytes);

}  // namespace treadle::compiler
