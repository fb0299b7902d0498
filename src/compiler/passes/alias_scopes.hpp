// Tells LLVM which pointers cannot overlap, as scopes on plain loads and stores. Unlike `noalias` parameters, scopes
// say nothing of calls, so a barrier still orders all memory.
#pragma once

#include <llvm/ADT/DenseMap.h>

namespace llvm {
class Function;
class Value;
}  // namespace llvm

namespace treadle::compiler {

/// Pointers derived from roots of different classes reach no common byte.
using AliasRoots = llvm::DenseMap<const llvm::Value*, unsigned>;

void addAliasScopes(llvm::Function& function, const AliasRoots& roots);

}  // namespace treadle::compiler
