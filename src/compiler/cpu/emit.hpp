// From lowered IR to machine code. Both functions alter the module, and throw std::runtime_error.
#pragma once

#include <string>

namespace llvm {
class Module;
class TargetMachine;
}  // namespace llvm

namespace treadle::compiler {

std::string emitAssembly(llvm::Module& module, llvm::TargetMachine& machine);

/// An ELF shared object that needs nothing but memcpy, memmove and memset, which it takes from its host.
std::string emitSharedObject(llvm::Module& module, llvm::TargetMachine& machine);

}  // namespace treadle::compiler
