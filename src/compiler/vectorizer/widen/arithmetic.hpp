// Widens the instructions that only compute.
#pragma once

#include "compiler/vectorizer/widen/wide_code.hpp"

namespace treadle::compiler {

/// A scalar copy of `instruction` that is right for the first lane of a row even if that lane is off, and so has broken
/// the promises of the instruction's flags.
llvm::Value* cloneForBase(llvm::IRBuilderBase& builder, const llvm::Instruction& instruction,
                          llvm::function_ref<llvm::Value*(const llvm::Value*)> baseOf);

/// The bases of a linear instruction.
Values widenLinear(WideCode& code, const llvm::Instruction& instruction);

/// The components of a varying instruction; nothing if it has no vector form.
std::optional<Values> widenVarying(WideCode& code, const llvm::Instruction& instruction);

}  // namespace treadle::compiler
