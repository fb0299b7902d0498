#include "compiler/ptx/address_spaces.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/ValueMapper.h>

#include "compiler/address_spaces.hpp"
#include "compiler/passes/call_graph.hpp"
#include "compiler/passes/emit_control.hpp"

namespace treadle::compiler {
namespace {

using namespace llvm;

constexpr unsigned kPtxGenericSpace = 0;

unsigned ptxSpaceOf(unsigned space) {
  if (space == kConstantSpace) return kGlobalSpace;
  return space == kGenericSpace ? kPtxGenericSpace : space;
}

class Retyper final : public ValueMapTypeRemapper, public ValueMaterializer {
 public:
  explicit Retyper(std::string prefix) : prefix_(std::move(prefix)) {}

  Type* remapType(Type* type) override {
    if (Type* known = types_.lookup(type)) return known;
    Type* mapped = rebuild(type);
    return types_[type] = mapped;
  }

  /// A cast may have become one within a space, which is not valid. Null is 0 in every space.
  Value* materialize(Value* value) override {
    auto* conversion = dyn_cast<ConstantExpr>(value);
    if (!conversion || conversion->getOpcode() != Instruction::AddrSpaceCast) return nullptr;
    Constant* source = map(conversion->getOperand(0));
    Type* type = remapType(conversion->getType());
    return source->isNullValue() ? Constant::getNullValue(type) : ConstantExpr::getPointerCast(source, type);
  }

  void run(Module& module) {
    const auto variables = to_vector(make_pointer_range(module.globals()));
    const auto functions = to_vector(make_pointer_range(module.functions()));
    for (GlobalVariable* variable : variables) values_[variable] = redeclare(*variable);
    for (Function* function : functions) values_[function] = redeclare(*function);

    for (GlobalVariable* variable : variables) {
      if (variable->hasInitializer())
        cast<GlobalVariable>(values_[variable])->setInitializer(map(variable->getInitializer()));
    }
    for (Function* function : functions) moveBody(*function, *cast<Function>(values_[function]));

    values_.clear();
    for (GlobalVariable* variable : variables) variable->dropAllReferences();
    for (GlobalVariable* variable : variables) erase(*variable);
    for (Function* function : functions) erase(*function);
  }

 private:
  static void erase(GlobalValue& old) {
    old.removeDeadConstantUsers();
    old.eraseFromParent();
  }

  Type* rebuild(Type* type) {
    LLVMContext& context = type->getContext();
    if (type->isPointerTy()) return PointerType::get(context, ptxSpaceOf(type->getPointerAddressSpace()));
    // Of an event, in a variable that nothing reads.
    if (type->isTargetExtTy()) return Type::getInt64Ty(context);
    const auto parts = map_to_vector(type->subtypes(), [&](Type* part) { return remapType(part); });
    if (equal(parts, type->subtypes())) return type;
    if (auto* function = dyn_cast<FunctionType>(type)) {
      return FunctionType::get(parts.front(), ArrayRef(parts).drop_front(), function->isVarArg());
    }
    if (auto* structure = dyn_cast<StructType>(type)) return StructType::get(context, parts, structure->isPacked());
    if (auto* vector = dyn_cast<VectorType>(type)) return VectorType::get(parts.front(), vector);
    return ArrayType::get(parts.front(), type->getArrayNumElements());
  }

  Constant* map(Constant* constant) { return MapValue(constant, values_, RF_None, this, this); }

  /// What is internal gets a name that is sure to be valid PTX.
  GlobalVariable* redeclare(GlobalVariable& old) {
    auto* variable =
        new GlobalVariable(*old.getParent(), remapType(old.getValueType()), old.isConstant(), old.getLinkage(), nullptr,
                           prefix_ + "_table", nullptr, GlobalValue::NotThreadLocal, ptxSpaceOf(old.getAddressSpace()));
    variable->setAlignment(old.getAlign());
    if (!old.hasLocalLinkage()) variable->takeName(&old);
    return variable;
  }

  Function* redeclare(Function& old) {
    // Only a function that is made with its name is known for an intrinsic.
    const std::string name = old.hasLocalLinkage() ? prefix_ + "_function" : old.getName().str();
    old.setName("");
    Function* function =
        Function::Create(cast<FunctionType>(remapType(old.getFunctionType())), old.getLinkage(), name, old.getParent());
    function->setAttributes(old.getAttributes());
    function->setCallingConv(old.getCallingConv());
    return function;
  }

  void moveBody(Function& old, Function& function) {
    function.splice(function.end(), &old);
    for (auto [from, to] : zip(old.args(), function.args())) values_[&from] = &to;
    RemapFunction(function, values_, RF_IgnoreMissingLocals | RF_ReuseAndMutateDistinctMDs, this, this);
  }

  std::string prefix_;
  DenseMap<Type*, Type*> types_;
  ValueToValueMapTy values_;
};

/// PTX converts an address of shared memory by adding a base, even to 0.
void keepNull(AddrSpaceCastInst& conversion) {
  Value* source = conversion.getPointerOperand();
  const bool involvesLocal =
      conversion.getSrcAddressSpace() == kLocalSpace || conversion.getDestAddressSpace() == kLocalSpace;
  if (!involvesLocal || isa<GlobalVariable>(getUnderlyingObject(source))) return;
  IRBuilder<> builder(conversion.getNextNode());
  Value* result =
      builder.CreateSelect(builder.CreateIsNull(source), Constant::getNullValue(conversion.getType()), &conversion);
  conversion.replaceUsesWithIf(result, [&](const Use& use) { return use.getUser() != result; });
}

void settleConversions(Function& function) {
  for (AddrSpaceCastInst* conversion : instructionsOf<AddrSpaceCastInst>(function)) {
    if (conversion->getSrcTy() != conversion->getDestTy()) {
      keepNull(*conversion);
      continue;
    }
    conversion->replaceAllUsesWith(conversion->getPointerOperand());
    conversion->eraseFromParent();
  }
}

/// The back end would choose between null and a pointer to shared memory within that space, and then convert the
/// choice.
void hideGenericNulls(Function& function) {
  IRBuilder<> builder(&*function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  Constant* null = Constant::getNullValue(builder.getPtrTy(kPtxGenericSpace));
  for (Instruction& instruction : instructions(function)) {
    if (isa<SelectInst, PHINode>(instruction) && is_contained(instruction.operands(), null))
      instruction.replaceUsesOfWith(null, builder.CreateFreeze(null));
  }
}

/// Some intrinsics have their pointers' spaces in their names, and two primitives have waited for generic pointers.
void settleDeclaration(Function& function) {
  Function* replacement = Intrinsic::remangleIntrinsicFunction(&function).value_or(nullptr);
  if (function.getName() == "__treadle_is_local") {
    replacement = Intrinsic::getOrInsertDeclaration(function.getParent(), Intrinsic::nvvm_isspacep_shared);
  } else if (function.getName() == "__treadle_is_private") {
    replacement = Intrinsic::getOrInsertDeclaration(function.getParent(), Intrinsic::nvvm_isspacep_local);
  }
  if (!replacement) return;
  function.replaceAllUsesWith(replacement);
  function.eraseFromParent();
}

}  // namespace

void adoptPtxAddressSpaces(Module& module, const std::string& prefix) {
  Retyper(prefix).run(module);
  for (Function& function : make_early_inc_range(module)) {
    if (function.isDeclaration()) {
      settleDeclaration(function);
    } else {
      settleConversions(function);
      hideGenericNulls(function);
    }
  }
}

}  // namespace treadle::compiler
