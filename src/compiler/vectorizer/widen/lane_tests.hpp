// Scalar answers to questions about all lanes. A comparison of strided values needs no vector: its first and last
// lanes tell.
#pragma once

#include "compiler/vectorizer/widen/wide_code.hpp"

namespace treadle::compiler {

/// `a && b`, folding constants.
llvm::Value* createBoth(llvm::IRBuilderBase& builder, llvm::Value* a, llvm::Value* b);

/// One bit for each lane.
llvm::Value* createLaneBits(llvm::IRBuilderBase& builder, llvm::Value* flags);

/// Whether `base + span` stays in the range of the type.
llvm::Value* createNoWrapTest(llvm::IRBuilderBase& builder, llvm::Value* base, std::int64_t span, bool isSigned);

/// Whether the scalar function's `flag` is true in some lane.
llvm::Value* createAnyTest(WideCode& code, const llvm::Value* flag);

/// True only if the scalar function's `flag` is `wanted` in all lanes. It may be false all the same.
llvm::Value* createAllTest(WideCode& code, const llvm::Value* flag, bool wanted = true);

}  // namespace treadle::compiler
