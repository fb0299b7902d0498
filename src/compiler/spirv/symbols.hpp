// What a module shows to the linker and to the application: functions, program-scope variables and kernels.
#pragma once

#include "compiler/spirv/translation.hpp"

namespace treadle::compiler::spirv {

/// The OpFunctionParameter instructions that follow an OpFunction of a valid module.
std::span<const Instruction> parametersOf(const Module& module, const Instruction& function);

llvm::Function* declareFunction(Translation& translation, const Instruction& function);
llvm::GlobalVariable* defineGlobalVariable(Translation& translation, const Instruction& variable);

/// For an OpEntryPoint. As with Clang, a kernel only calls an ordinary function, which others may call too.
llvm::Function* defineKernel(Translation& translation, const Instruction& entry);

}  // namespace treadle::compiler::spirv
