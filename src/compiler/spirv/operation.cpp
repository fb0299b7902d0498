#include "compiler/spirv/operation.hpp"

#include <llvm/ADT/StringExtras.h>

#include "compiler/address_spaces.hpp"
#include "compiler/spirv/rules/rules.hpp"

namespace treadle::compiler::spirv {
namespace {

using Layers = std::vector<std::string>;

struct Scalar {
  const char* name;
  const char* mangled;
};

Scalar scalarOf(llvm::Type* type, Sign sign) {
  using Integers = std::array<Scalar, 4>;
  constexpr Integers kSigned = {{{"char", "c"}, {"short", "s"}, {"int", "i"}, {"long", "l"}}};
  constexpr Integers kUnsigned = {{{"uchar", "h"}, {"ushort", "t"}, {"uint", "j"}, {"ulong", "m"}}};
  if (type->isHalfTy()) return {"half", "Dh"};
  if (type->isFloatTy()) return {"float", "f"};
  if (type->isDoubleTy()) return {"double", "d"};
  if (type->isIntegerTy(1)) return {"bool", "b"};
  if (!type->isIntegerTy()) return {"void", "v"};
  return (sign == Sign::Signed ? kSigned : kUnsigned).at(llvm::Log2_32(type->getIntegerBitWidth() / 8));
}

std::string withLength(const std::string& name) { return std::to_string(name.size()) + name; }

std::string mangleOpaque(const llvm::TargetExtType& type) {
  constexpr std::array kAccess = {"_ro", "_wo", "_rw"};
  if (type.getName() == "spirv.Sampler") return withLength("ocl_sampler");
  if (type.getName() == "spirv.Event") return withLength("ocl_event");
  return withLength("ocl_" + *imageTypeName(type.int_params()) + kAccess.at(type.int_params().back()));
}

Layers layersOf(llvm::Type* type, Sign sign) {
  if (const auto* opaque = llvm::dyn_cast<llvm::TargetExtType>(type)) return {mangleOpaque(*opaque)};
  const char* scalar = scalarOf(type->getScalarType(), sign).mangled;
  return type->isVectorTy() ? Layers{"Dv" + widthSuffix(type) + "_", scalar} : Layers{scalar};
}

/// The Itanium ABI's: a type that has been seen before is named by its number, unless it is a plain scalar.
class Mangler {
 public:
  std::string mangle(llvm::ArrayRef<std::string> layers) {
    if (layers.empty()) return "";
    if (layers.size() == 1 && !llvm::isDigit(layers[0][0])) return layers[0];
    const std::size_t number = llvm::find(seen_, layers) - seen_.begin();
    if (number < seen_.size())
      return number == 0 ? "S_" : "S" + llvm::toString(llvm::APInt(32, number - 1), 36, false) + "_";
    std::string text = layers.front() + mangle(layers.drop_front());
    seen_.push_back(layers);
    return text;
  }

 private:
  std::vector<llvm::ArrayRef<std::string>> seen_;
};

const Rules& allRules() {
  static const Rules kRules = [] {
    Rules rules;
    for (const auto table :
         {arithmeticRules, controlFlowRules, groupRules, imageRules, memoryRules, synchronizationRules, valueRules}) {
      rules.merge(table());
    }
    return rules;
  }();
  return kRules;
}

}  // namespace

Argument pass(llvm::Value* value, Sign sign) { return {value, layersOf(value->getType(), sign)}; }

Argument passPointer(llvm::Value* pointer, llvm::Type* pointee, Sign sign, const std::string& qualifiers) {
  const unsigned space = pointer->getType()->getPointerAddressSpace();
  Layers layers = {"P", (space == kPrivateSpace ? "" : "U3AS" + std::to_string(space)) + qualifiers};
  llvm::append_range(layers, layersOf(pointee, sign));
  return {pointer, layers};
}

Argument passAtomic(llvm::Value* pointer, llvm::Type* pointee, Sign sign) {
  Argument argument = passPointer(pointer, pointee, sign, "V");
  argument.layers.insert(argument.layers.end() - 1, "U7_Atomic");
  return argument;
}

std::string spellType(llvm::Type* type, Sign sign) {
  return scalarOf(type->getScalarType(), sign).name + widthSuffix(type);
}

std::optional<std::string> imageTypeName(Words parameters) {
  enum Parameter : unsigned { Dimension, Depth, Arrayed, Multisampled, Sampled, Format, Access };
  static const std::map<std::tuple<spv::Dim, Word, Word>, const char*> kNames = {
      {{spv::Dim::Dim1D, 0, 0}, "image1d"},       {{spv::Dim::Dim1D, 0, 1}, "image1d_array"},
      {{spv::Dim::Dim2D, 0, 0}, "image2d"},       {{spv::Dim::Dim2D, 0, 1}, "image2d_array"},
      {{spv::Dim::Dim2D, 1, 0}, "image2d_depth"}, {{spv::Dim::Dim2D, 1, 1}, "image2d_array_depth"},
      {{spv::Dim::Dim3D, 0, 0}, "image3d"},       {{spv::Dim::Buffer, 0, 0}, "image1d_buffer"},
  };
  if (parameters.size() <= Access) return std::nullopt;
  if (parameters[Multisampled] != 0 || parameters[Sampled] != 0 || parameters[Format] != 0) return std::nullopt;
  const auto found = kNames.find({spv::Dim{parameters[Dimension]}, parameters[Depth], parameters[Arrayed]});
  if (found == kNames.end()) return std::nullopt;
  return found->second;
}

std::string widthSuffix(llvm::Type* type) { return type->isVectorTy() ? std::to_string(componentCount(type)) : ""; }

std::string roundingSuffix(Word mode) { return std::array{"_rte", "_rtz", "_rtp", "_rtn"}.at(mode); }

unsigned componentCount(llvm::Type* type) {
  return type->isVectorTy() ? llvm::cast<llvm::FixedVectorType>(type)->getNumElements() : 1;
}

Operation::Operation(Translation& owner, const Instruction& instruction)
    : translation(owner),
      builder(owner.builder()),
      instruction_(instruction),
      opcode_(instruction.op),
      operands_(instruction.operands) {
  if (opcode_ == Op::OpExtInst) operands_ = from(2);
  if (opcode_ == Op::OpSpecConstantOp) {
    opcode_ = instruction.as<Op>(0);
    operands_ = from(1);
  }
}

llvm::Value* Operation::run() const {
  if (opcode_ == Op::OpExtInst) return emitOpenClStd(instruction_.operands[1], *this);
  const auto rule = allRules().find(opcode_);
  if (rule == allRules().end()) throw unsupported();
  return rule->second(*this);
}

Word Operation::word(std::size_t index) const {
  if (index >= size()) throw unsupported();
  return operands_[index];
}

llvm::APInt Operation::literal(std::size_t index, llvm::Type* type) const {
  const unsigned bits = type->getScalarSizeInBits();
  return llvm::APInt(64, llvm::Make_64(bits > 32 ? word(index + 1) : 0, word(index))).trunc(bits);
}

Argument Operation::asUint(std::size_t index) const {
  return pass(resize((*this)[index], builder.getInt32Ty()), Sign::Unsigned);
}

Argument Operation::asSize(std::size_t index) const {
  return pass(resize((*this)[index], builder.getInt64Ty()), Sign::Unsigned);
}

llvm::CallInst* Operation::call(const llvm::Twine& name, llvm::Type* result, llvm::ArrayRef<Argument> arguments) const {
  std::string mangled = "_Z" + withLength(name.str()) + (arguments.empty() ? "v" : "");
  Mangler mangler;
  llvm::SmallVector<llvm::Value*> values;
  llvm::SmallVector<llvm::Type*> types;
  for (const Argument& argument : arguments) {
    mangled += mangler.mangle(argument.layers);
    values.push_back(argument.value);
    types.push_back(argument.value->getType());
  }
  return callUnmangled(mangled, llvm::FunctionType::get(result, types, /*isVarArg=*/false), values);
}

llvm::CallInst* Operation::callUnmangled(llvm::StringRef name, llvm::FunctionType* type,
                                         llvm::ArrayRef<llvm::Value*> arguments) const {
  if (builder.GetInsertBlock() == nullptr) throw unsupported();
  llvm::FunctionCallee callee = translation.target().getOrInsertFunction(name, type);
  auto* function = llvm::dyn_cast<llvm::Function>(callee.getCallee());
  if (function == nullptr) throw BuildError("the variable '" + name.str() + "' has the name of a builtin");
  function->setCallingConv(llvm::CallingConv::SPIR_FUNC);
  llvm::CallInst* result = builder.CreateCall(callee, arguments);
  result->setCallingConv(llvm::CallingConv::SPIR_FUNC);
  result->setConvergent();
  result->setDoesNotThrow();
  return result;
}

llvm::Value* Operation::resize(llvm::Value* value, llvm::Type* type) const {
  llvm::Type* own = value->getType();
  if (own == type) return value;
  if (!own->isIntOrIntVectorTy() || !type->isIntOrIntVectorTy() || componentCount(own) != componentCount(type)) {
    throw unsupported();
  }
  return builder.CreateZExtOrTrunc(value, type);
}

llvm::Value* Operation::component(llvm::Value* vector, unsigned index) const {
  return vector->getType()->isVectorTy() ? builder.CreateExtractElement(vector, index) : vector;
}

llvm::Value* Operation::gather(llvm::Type* type, llvm::function_ref<llvm::Value*(unsigned)> makeComponent) const {
  if (!type->isVectorTy()) return makeComponent(0);
  llvm::Value* vector = llvm::PoisonValue::get(type);
  for (const unsigned index : llvm::seq(componentCount(type))) {
    vector = builder.CreateInsertElement(vector, makeComponent(index), index);
  }
  return vector;
}

llvm::Value* Operation::reduce(llvm::Instruction::BinaryOps operation, llvm::Value* vector) const {
  llvm::Value* result = component(vector, 0);
  for (const unsigned index : llvm::seq(1U, componentCount(vector->getType()))) {
    result = builder.CreateBinOp(operation, result, component(vector, index));
  }
  return result;
}

}  // namespace treadle::compiler::spirv
