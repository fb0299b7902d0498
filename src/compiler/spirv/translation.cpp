#include "compiler/spirv/translation.hpp"

#include "compiler/address_spaces.hpp"
#include "compiler/spirv/operation.hpp"
#include "compiler/spirv/symbols.hpp"

namespace treadle::compiler::spirv {
namespace {

/// Built-in variables, which are the inputs, become private copies.
const std::map<spv::StorageClass, unsigned> kAddressSpaces = {
    {spv::StorageClass::Function, kPrivateSpace},      {spv::StorageClass::Input, kPrivateSpace},
    {spv::StorageClass::CrossWorkgroup, kGlobalSpace}, {spv::StorageClass::UniformConstant, kConstantSpace},
    {spv::StorageClass::Workgroup, kLocalSpace},       {spv::StorageClass::Generic, kGenericSpace},
};

/// Beyond this LLVM's sizes in bits overflow.
constexpr std::uint64_t kMaxArrayBytes = std::uint64_t{1} << 48U;

}  // namespace

llvm::Align checkedAlignment(std::uint64_t bytes) {
  if (!llvm::isPowerOf2_64(bytes) || bytes > llvm::Value::MaximumAlignment) {
    throw BuildError("the SPIR-V module is not valid: " + std::to_string(bytes) + " is not an alignment");
  }
  return llvm::Align(bytes);
}

Translation::Translation(const Module& source, llvm::Module& target)
    : source_(source), target_(target), builder_(target.getContext()) {}

llvm::Type* Translation::type(Id id) {
  if (const auto known = types_.find(id); known != types_.end()) return known->second;
  const Instruction& declaration = source_.definition(id);
  if (declaration.result == 0) throw BuildError("the SPIR-V module is not valid: an operand has no type");
  llvm::Type* made = makeType(declaration);
  if (made == nullptr) throw source_.unsupported(declaration);
  return types_[id] = made;
}

llvm::Type* Translation::storedType(Id id) {
  llvm::Type* plain = type(id);
  return plain->isIntOrIntVectorTy(1) ? plain->getWithNewBitWidth(8) : plain;
}

llvm::Type* Translation::pointee(Id pointer) { return storedType(source_.typeOf(pointer).operands.at(1)); }

llvm::Type* Translation::makeType(const Instruction& declaration) {
  llvm::LLVMContext& context = target_.getContext();
  const std::vector<Word>& operands = declaration.operands;
  switch (declaration.op) {
    case Op::OpTypeVoid:
      return builder_.getVoidTy();
    case Op::OpTypeBool:
      return builder_.getInt1Ty();
    case Op::OpTypeInt:
      return builder_.getIntNTy(operands[0]);
    case Op::OpTypeFloat:
      return operands[0] == 16   ? builder_.getHalfTy()
             : operands[0] == 32 ? builder_.getFloatTy()
                                 : builder_.getDoubleTy();
    case Op::OpTypeVector:
      return llvm::FixedVectorType::get(type(operands[0]), operands[1]);
    case Op::OpTypeArray: {
      llvm::Type* element = storedType(operands[0]);
      const std::uint64_t length = integer(operands[1]);
      if (!element->isSized()) return nullptr;
      const std::uint64_t elementBytes = target_.getDataLayout().getTypeAllocSize(element);
      return llvm::SaturatingMultiply(length, elementBytes) > kMaxArrayBytes ? nullptr
                                                                             : llvm::ArrayType::get(element, length);
    }
    case Op::OpTypeStruct: {
      llvm::SmallVector<llvm::Type*> members;
      for (const Id member : operands) members.push_back(storedType(member));
      const bool isPacked = source_.decoration(declaration.result, spv::Decoration::CPacked).has_value();
      return llvm::StructType::get(context, members, isPacked);
    }
    case Op::OpTypeOpaque:
      return llvm::StructType::create(context, textOf(operands));
    case Op::OpTypePointer: {
      const auto space = kAddressSpaces.find(declaration.as<spv::StorageClass>(0));
      return space != kAddressSpaces.end() ? builder_.getPtrTy(space->second) : nullptr;
    }
    case Op::OpTypeFunction: {
      llvm::SmallVector<llvm::Type*> parameters;
      for (const Id parameter : declaration.from(1)) parameters.push_back(type(parameter));
      return llvm::FunctionType::get(type(operands[0]), parameters, /*isVarArg=*/false);
    }
    case Op::OpTypeImage:
      return makeImageType(declaration);
    case Op::OpTypeSampler:
      return llvm::TargetExtType::get(context, "spirv.Sampler");
    case Op::OpTypeSampledImage:
      return llvm::StructType::get(type(operands[0]), llvm::TargetExtType::get(context, "spirv.Sampler"));
    case Op::OpTypeEvent:
      return llvm::TargetExtType::get(context, "spirv.Event");
    default:
      return nullptr;
  }
}

llvm::Type* Translation::makeImageType(const Instruction& declaration) {
  const Words parameters = declaration.from(1);
  if (!imageTypeName(parameters)) return nullptr;
  return llvm::TargetExtType::get(target_.getContext(), "spirv.Image", {builder_.getVoidTy()},
                                  {parameters.data(), parameters.size()});
}

llvm::Value* Translation::value(Id id) {
  if (const auto local = locals_.find(id); local != locals_.end()) return local->second;
  if (const auto known = constants_.find(id); known != constants_.end()) return known->second;

  // What does not fold to a constant is computed once in each function that uses it.
  const llvm::IRBuilderBase::InsertPointGuard guard(builder_);
  if (prologue_ != nullptr) builder_.SetInsertPoint(prologue_);
  const Instruction& declaration = source_.definition(id);
  llvm::Value* made = makeValue(declaration);
  if (auto* folded = llvm::dyn_cast_if_present<llvm::Constant>(made)) return constants_[id] = folded;
  if (made == nullptr || prologue_ == nullptr) throw source_.unsupported(declaration);
  return locals_[id] = made;
}

llvm::Value* Translation::makeValue(const Instruction& declaration) {
  if (declaration.op == Op::OpFunction) return declareFunction(*this, declaration);
  if (declaration.op == Op::OpVariable && declaration.as<spv::StorageClass>(0) != spv::StorageClass::Input) {
    return defineGlobalVariable(*this, declaration);
  }
  return Operation(*this, declaration).run();
}

llvm::Constant* Translation::constant(Id id) {
  auto* known = llvm::dyn_cast<llvm::Constant>(value(id));
  if (known == nullptr) throw source_.unsupported(source_.definition(id));
  return known;
}

std::uint64_t Translation::integer(Id id) {
  const auto* number = llvm::dyn_cast<llvm::ConstantInt>(constant(id));
  if (number == nullptr) throw source_.unsupported(source_.definition(id));
  return number->getZExtValue();
}

llvm::MaybeAlign Translation::alignment(Id id) {
  if (const auto bytes = source_.decoration(id, spv::Decoration::Alignment)) return checkedAlignment(bytes->front());
  const auto constant = source_.decoration(id, spv::Decoration::AlignmentId);
  return constant ? checkedAlignment(integer(constant->front())) : llvm::MaybeAlign();
}

void Translation::enter(llvm::Function& function) {
  prologue_ = llvm::BasicBlock::Create(function.getContext(), "", &function);
  builder_.SetInsertPoint(prologue_);
}

void Translation::leave() {
  builder_.SetInsertPoint(prologue_);
  builder_.CreateBr(prologue_->getNextNode());
  builder_.ClearInsertionPoint();
  prologue_ = nullptr;
  locals_ = {};
}

void Translation::emit(const Instruction& instruction) {
  llvm::Value* result = Operation(*this, instruction).run();
  if (result != nullptr && instruction.result != 0) define(instruction.result, result);
}

llvm::BasicBlock* Translation::block(Id label) {
  llvm::Value*& block = locals_[label];
  if (block == nullptr) block = llvm::BasicBlock::Create(target_.getContext(), "", prologue_->getParent());
  return llvm::cast<llvm::BasicBlock>(block);
}

llvm::AllocaInst* Translation::allocate(llvm::Type* type) {
  if (prologue_ == nullptr) throw BuildError("a built-in variable is used outside a function");
  return llvm::IRBuilder<>(prologue_).CreateAlloca(type);
}

}  // namespace treadle::compiler::spirv
