// What each id of a valid module has become in LLVM. All that lies outside functions is translated at its first use.
#pragma once

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

#include <unordered_map>

#include "compiler/spirv/module.hpp"

namespace treadle::compiler::spirv {

class Translation {
 public:
  Translation(const Module& source, llvm::Module& target);

  const Module& source() const { return source_; }
  llvm::Module& target() const { return target_; }
  llvm::IRBuilder<>& builder() { return builder_; }

  llvm::Type* type(Id id);
  /// The type in memory and in aggregates, where a boolean takes a byte.
  llvm::Type* storedType(Id id);
  /// The stored type of what a value points to.
  llvm::Type* pointee(Id pointer);

  llvm::Value* value(Id id);
  /// These throw BuildError for a value that is known only at run time.
  llvm::Constant* constant(Id id);
  std::uint64_t integer(Id id);
  /// As a decoration gives it.
  llvm::MaybeAlign alignment(Id id);

  /// Leaves the builder in a block before the function's first, which `leave` ends.
  void enter(llvm::Function& function);
  void leave();
  /// Emits an instruction of the current function.
  void emit(const Instruction& instruction);
  void define(Id id, llvm::Value* value) { locals_[id] = value; }
  llvm::BasicBlock* block(Id label);
  /// On the stack of the current function.
  llvm::AllocaInst* allocate(llvm::Type* type);

 private:
  llvm::Type* makeType(const Instruction& declaration);
  llvm::Type* makeImageType(const Instruction& declaration);
  llvm::Value* makeValue(const Instruction& declaration);

  const Module& source_;
  llvm::Module& target_;
  llvm::IRBuilder<> builder_;
  llvm::BasicBlock* prologue_ = nullptr;
  std::unordered_map<Id, llvm::Type*> types_;
  std::unordered_map<Id, llvm::Constant*> constants_;
  std::unordered_map<Id, llvm::Value*> locals_;
};

/// Throws BuildError unless `bytes` is a power of two.
llvm::Align checkedAlignment(std::uint64_t bytes);

}  // namespace treadle::compiler::spirv
