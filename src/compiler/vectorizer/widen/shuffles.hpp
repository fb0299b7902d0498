// Between the order of memory, where each work-item's elements stand together, and one vector for each element.
#pragma once

#include "compiler/passes/emit_control.hpp"

namespace treadle::compiler {

llvm::Value* concatenate(llvm::IRBuilderBase& builder, llvm::ArrayRef<llvm::Value*> vectors);

/// Lanes past the end of `vector` are poison.
llvm::Value* slice(llvm::IRBuilderBase& builder, llvm::Value* vector, unsigned first, unsigned length);

/// `count` slices of equal length.
Values split(llvm::IRBuilderBase& builder, llvm::Value* vector, unsigned count);

/// Takes n equal vectors that follow each other in memory. Result k holds their elements k, k + n, k + 2n and so on.
Values deinterleave(llvm::IRBuilderBase& builder, llvm::ArrayRef<llvm::Value*> chunks);

/// The inverse of deinterleave.
Values interleave(llvm::IRBuilderBase& builder, llvm::ArrayRef<llvm::Value*> components);

}  // namespace treadle::compiler
