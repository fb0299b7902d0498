// One instruction on its way to LLVM: its operands as values, and calls of builtins.
#pragma once

#include <string>
#include <vector>

#include "compiler/spirv/translation.hpp"

namespace treadle::compiler::spirv {

/// Neither SPIR-V nor LLVM has signed types, but the overloads of OpenCL C do. For other types it means nothing.
enum class Sign : std::uint8_t { Signed, Unsigned };

/// An argument of a builtin.
struct Argument {
  llvm::Value* value;
  /// The mangled type in OpenCL C, in layers from the outside in, since each may be abbreviated: "P", "U3AS1K", "f".
  std::vector<std::string> layers;
};

Argument pass(llvm::Value* value, Sign sign = Sign::Signed);
/// `qualifiers` are mangled: "K" is const, and "V" volatile.
Argument passPointer(llvm::Value* pointer, llvm::Type* pointee, Sign sign, const std::string& qualifiers = "");
Argument passAtomic(llvm::Value* pointer, llvm::Type* pointee, Sign sign);

/// As in "ulong4". For a scalar or a vector of numbers.
std::string spellType(llvm::Type* type, Sign sign);
/// As in "image2d_array", from the operands of OpTypeImage after the first. Nothing if OpenCL has no such type.
std::optional<std::string> imageTypeName(Words parameters);
/// As builtins have it in their names: empty for a scalar.
std::string widthSuffix(llvm::Type* type);
/// As in "_rtz".
std::string roundingSuffix(Word mode);

/// 1 for a scalar.
unsigned componentCount(llvm::Type* type);

class Operation {
 public:
  Operation(Translation& owner, const Instruction& instruction);

  /// Applies the rule for the opcode. Returns null if there is no result.
  llvm::Value* run() const;

  Id id() const { return instruction_.result; }
  llvm::Type* type() const { return translation.type(instruction_.type); }
  std::optional<Words> decoration(spv::Decoration kind) const { return translation.source().decoration(id(), kind); }

  // The operands. Those of an extended instruction, or of OpSpecConstantOp, start after its number.
  std::size_t size() const { return operands_.size(); }
  Words from(std::size_t index) const { return operands_.subspan(index); }
  Word word(std::size_t index) const;
  /// The bits of a number that takes one word or two.
  llvm::APInt literal(std::size_t index, llvm::Type* type) const;
  llvm::Value* operator[](std::size_t index) const { return translation.value(word(index)); }
  llvm::Type* pointee(std::size_t index) const { return translation.pointee(word(index)); }
  /// An integer of any width, as `uint` or `size_t`.
  Argument asUint(std::size_t index) const;
  Argument asSize(std::size_t index) const;

  /// Calls the overload of a builtin that takes these arguments.
  llvm::CallInst* call(const llvm::Twine& name, llvm::Type* result, llvm::ArrayRef<Argument> arguments) const;
  llvm::CallInst* callUnmangled(llvm::StringRef name, llvm::FunctionType* type,
                                llvm::ArrayRef<llvm::Value*> arguments) const;

  /// Changes the width of integers, which also takes a boolean to its stored type and back. Other values keep their
  /// type.
  llvm::Value* resize(llvm::Value* value, llvm::Type* type) const;
  /// These also take a scalar as a vector of one.
  llvm::Value* component(llvm::Value* vector, unsigned index) const;
  llvm::Value* gather(llvm::Type* type, llvm::function_ref<llvm::Value*(unsigned)> makeComponent) const;
  llvm::Value* reduce(llvm::Instruction::BinaryOps operation, llvm::Value* vector) const;

  BuildError unsupported() const { return translation.source().unsupported(instruction_); }

  Translation& translation;
  llvm::IRBuilder<>& builder;

 private:
  const Instruction& instruction_;
  Op opcode_;
  Words operands_;
};

}  // namespace treadle::compiler::spirv
