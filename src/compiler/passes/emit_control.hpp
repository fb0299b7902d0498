// Structured control flow for code that is emitted front to back. The builder must stand at the end of a block that
// has no terminator yet, and is left so.
#pragma once

#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/IRBuilder.h>

namespace treadle::compiler {

using Values = llvm::SmallVector<llvm::Value*, 4>;

llvm::BasicBlock* appendBlock(llvm::IRBuilderBase& builder, const llvm::Twine& name);

/// Emits `condition ? likely() : unlikely()`, or only one arm if the condition is a constant.
Values emitChoice(llvm::IRBuilderBase& builder, llvm::Value* condition, llvm::function_ref<Values()> likely,
                  llvm::function_ref<Values()> unlikely);

/// Emits `i = begin; do body(i); while ((i += step) < end);`.
void emitLoop(llvm::IRBuilderBase& builder, llvm::Value* begin, llvm::Value* end, std::uint64_t step,
              llvm::function_ref<void(llvm::Value*)> body);

/// Whether `pointer` lies in the `bytes` from `start`, or just after them. They may be of different address spaces.
llvm::Value* createRangeTest(llvm::IRBuilderBase& builder, llvm::Value* pointer, llvm::Value* start,
                             llvm::Value* bytes);

/// A variable on the stack of the function that the builder is in.
llvm::AllocaInst* createVariable(llvm::IRBuilderBase& builder, llvm::Type* type);

/// Ends the block before `instruction`, leaves the builder there for `emit`, and joins up with `instruction` again.
void emitBefore(llvm::Instruction& instruction, llvm::function_ref<void(llvm::IRBuilder<>&)> emit);

}  // namespace treadle::compiler
