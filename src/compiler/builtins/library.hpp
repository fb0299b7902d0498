// The builtin library, embedded as many small modules of spir64 bitcode.
#pragma once

#include <llvm/ADT/StringRef.h>

namespace llvm {
class Module;
}

namespace treadle::compiler {

/// Whether the library defines the function with this mangled name. It parses no bitcode.
bool isBuiltin(llvm::StringRef name);

/// Defines, with internal linkage, each builtin that `module` calls, and what those call. Primitives stay declared.
/// Of a lazily loaded module, only the materialized functions count.
void linkBuiltins(llvm::Module& module);

}  // namespace treadle::compiler
