// Variables, loads, stores and pointers.
#include "compiler/address_spaces.hpp"
#include "compiler/spirv/rules/rules.hpp"

namespace treadle::compiler::spirv {
namespace {

/// The builtin behind a built-in variable. For a vector of three, it takes the dimension.
struct Query {
  spv::BuiltIn variable;
  const char* name;
  const char* type;
};

constexpr auto kQueries = std::to_array<Query>({
    {spv::BuiltIn::WorkDim, "get_work_dim", "uint"},
    {spv::BuiltIn::GlobalSize, "get_global_size", "ulong3"},
    {spv::BuiltIn::GlobalInvocationId, "get_global_id", "ulong3"},
    {spv::BuiltIn::GlobalOffset, "get_global_offset", "ulong3"},
    {spv::BuiltIn::GlobalLinearId, "get_global_linear_id", "ulong"},
    {spv::BuiltIn::WorkgroupSize, "get_local_size", "ulong3"},
    {spv::BuiltIn::EnqueuedWorkgroupSize, "get_enqueued_local_size", "ulong3"},
    {spv::BuiltIn::LocalInvocationId, "get_local_id", "ulong3"},
    {spv::BuiltIn::LocalInvocationIndex, "get_local_linear_id", "ulong"},
    {spv::BuiltIn::NumWorkgroups, "get_num_groups", "ulong3"},
    {spv::BuiltIn::WorkgroupId, "get_group_id", "ulong3"},
    {spv::BuiltIn::SubgroupSize, "get_sub_group_size", "uint"},
    {spv::BuiltIn::SubgroupMaxSize, "get_max_sub_group_size", "uint"},
    {spv::BuiltIn::NumSubgroups, "get_num_sub_groups", "uint"},
    {spv::BuiltIn::NumEnqueuedSubgroups, "get_enqueued_num_sub_groups", "uint"},
    {spv::BuiltIn::SubgroupId, "get_sub_group_id", "uint"},
    {spv::BuiltIn::SubgroupLocalInvocationId, "get_sub_group_local_id", "uint"},
    {spv::BuiltIn::SubgroupEqMask, "get_sub_group_eq_mask", "uint4"},
    {spv::BuiltIn::SubgroupGeMask, "get_sub_group_ge_mask", "uint4"},
    {spv::BuiltIn::SubgroupGtMask, "get_sub_group_gt_mask", "uint4"},
    {spv::BuiltIn::SubgroupLeMask, "get_sub_group_le_mask", "uint4"},
    {spv::BuiltIn::SubgroupLtMask, "get_sub_group_lt_mask", "uint4"},
});

const llvm::DataLayout& layoutOf(const Operation& op) { return op.translation.target().getDataLayout(); }

llvm::Type* sizedPointee(const Operation& op, Id pointer) {
  llvm::Type* type = op.translation.pointee(pointer);
  if (!type->isSized()) throw op.unsupported();
  return type;
}

llvm::Value* builtInValue(const Operation& op, llvm::Type* type) {
  const std::optional<Words> builtIn = op.decoration(spv::Decoration::BuiltIn);
  if (!builtIn) throw op.unsupported();
  const auto query = std::ranges::find(kQueries, spv::BuiltIn{builtIn->front()}, &Query::variable);
  if (query == kQueries.end() || spellType(type, Sign::Unsigned) != query->type) throw op.unsupported();
  const auto ask = [&](llvm::Type* result, llvm::ArrayRef<Argument> arguments) {
    llvm::CallInst* call = op.call(query->name, result, arguments);
    // So that the dimensions that are not used go away.
    call->setDoesNotAccessMemory();
    call->addFnAttr(llvm::Attribute::WillReturn);
    return call;
  };
  if (componentCount(type) != 3) return ask(type, {});
  return op.gather(type, [&](unsigned dimension) {
    return ask(type->getScalarType(), pass(op.builder.getInt32(dimension), Sign::Unsigned));
  });
}

/// LLVM is slow with a store of a large aggregate.
void initialize(const Operation& op, llvm::AllocaInst* variable, llvm::Value* value) {
  llvm::Type* type = variable->getAllocatedType();
  auto* constant = llvm::dyn_cast<llvm::Constant>(value);
  if (constant == nullptr || !type->isAggregateType()) {
    op.builder.CreateStore(op.resize(value, type), variable);
    return;
  }
  auto* original =
      new llvm::GlobalVariable(op.translation.target(), type, /*isConstant=*/true, llvm::GlobalValue::PrivateLinkage,
                               constant, "initial", nullptr, llvm::GlobalValue::NotThreadLocal, kConstantSpace);
  original->setAlignment(variable->getAlign());
  op.builder.CreateMemCpy(variable, variable->getAlign(), original, variable->getAlign(),
                          layoutOf(op).getTypeAllocSize(type));
}

/// Of a function, or built in.
llvm::Value* privateVariable(const Operation& op) {
  llvm::Type* type = sizedPointee(op, op.id());
  llvm::AllocaInst* variable = op.translation.allocate(type);
  variable->setAlignment(std::max(variable->getAlign(), op.translation.alignment(op.id()).valueOrOne()));
  if (spv::StorageClass{op.word(0)} == spv::StorageClass::Input) {
    initialize(op, variable, builtInValue(op, type));
  } else if (op.size() > 1) {
    initialize(op, variable, op[1]);
  }
  return variable;
}

struct Access {
  llvm::MaybeAlign alignment;
  bool isVolatile = false;
  std::size_t end = 0;  ///< Of its operands.
};

/// The optional memory operands at `index`, for the pointer at `pointer`.
Access accessOf(const Operation& op, std::size_t pointer, std::size_t index) {
  const Word mask = index < op.size() ? op.word(index++) : 0;
  Access access{.isVolatile = (mask & wordOf(spv::MemoryAccessMask::Volatile)) != 0 ||
                              op.translation.source().decoration(op.word(pointer), spv::Decoration::Volatile)};
  if (mask & wordOf(spv::MemoryAccessMask::Aligned)) {
    if (const Word bytes = op.word(index++); bytes != 0) access.alignment = checkedAlignment(bytes);
  }
  access.end = index;
  return access;
}

llvm::Value* load(const Operation& op) {
  const Access access = accessOf(op, 0, 1);
  llvm::Type* type = sizedPointee(op, op.word(0));
  return op.resize(op.builder.CreateAlignedLoad(type, op[0], access.alignment, access.isVolatile), op.type());
}

llvm::Value* store(const Operation& op) {
  const Access access = accessOf(op, 0, 2);
  llvm::Value* value = op.resize(op[1], sizedPointee(op, op.word(0)));
  return op.builder.CreateAlignedStore(value, op[0], access.alignment, access.isVolatile);
}

/// One set of memory operands serves both sides.
llvm::Value* copy(const Operation& op, llvm::Value* bytes, std::size_t firstAccess) {
  const Access to = accessOf(op, 0, firstAccess);
  const Access from = accessOf(op, 1, to.end < op.size() ? to.end : firstAccess);
  return op.builder.CreateMemCpy(op[0], to.alignment, op[1], from.alignment, bytes, to.isVolatile || from.isVolatile);
}

llvm::Value* copyObject(const Operation& op) {
  return copy(op, op.builder.getInt64(layoutOf(op).getTypeAllocSize(sizedPointee(op, op.word(0)))), 2);
}

/// Only a chain that `steps` starts with an index of the base itself.
Rule accessChain(bool steps, llvm::GEPNoWrapFlags flags) {
  return [=](const Operation& op) {
    llvm::Type* base = sizedPointee(op, op.word(0));
    llvm::SmallVector<llvm::Value*> indices = {steps ? op[1] : op.builder.getInt64(0)};
    llvm::Type* type = base;
    for (const Id id : op.from(steps ? 2 : 1)) {
      indices.push_back(type->isStructTy() ? op.builder.getInt32(op.translation.integer(id))
                                           : op.translation.value(id));
      type = llvm::GetElementPtrInst::getTypeAtIndex(type, indices.back());
      if (type == nullptr) throw op.unsupported();
    }
    return op.builder.CreateGEP(base, op[0], indices, "", flags);
  };
}

llvm::Value* pointerDifference(const Operation& op) {
  llvm::Value* elements = op.builder.CreatePtrDiff(sizedPointee(op, op.word(0)), op[0], op[1]);
  return op.builder.CreateSExtOrTrunc(elements, op.type());
}

llvm::Value* changeSpace(const Operation& op) { return op.builder.CreateAddrSpaceCast(op[0], op.type()); }

llvm::Value* changeSpaceOrNull(const Operation& op) {
  const unsigned space = op.type()->getPointerAddressSpace();
  const char* name = space == kGlobalSpace ? "__to_global" : space == kLocalSpace ? "__to_local" : "__to_private";
  return op.callUnmangled(name, llvm::FunctionType::get(op.type(), op[0]->getType(), /*isVarArg=*/false), op[0]);
}

/// The fence flags have the order of the bits for memory in SPIR-V's semantics.
llvm::Value* memorySemantics(const Operation& op) {
  llvm::Value* flags = op.call("get_fence", op.type(), passPointer(op[0], op.builder.getVoidTy(), Sign::Signed));
  return op.builder.CreateShl(flags, wordOf(spv::MemorySemanticsShift::WorkgroupMemory));
}

/// LLVM has lifetimes only for whole variables.
Rule lifetime(llvm::Intrinsic::ID marker) {
  return [marker](const Operation& op) -> llvm::Value* {
    auto* variable = llvm::dyn_cast<llvm::AllocaInst>(op[0]->stripPointerCasts());
    if (variable == nullptr) return nullptr;
    const bool isWhole = op.word(1) == 0 ? op.pointee(0) == variable->getAllocatedType()
                                         : op.word(1) >= *variable->getAllocationSize(layoutOf(op));
    return isWhole ? op.builder.CreateIntrinsic(marker, {variable->getType()}, {variable}) : nullptr;
  };
}

}  // namespace

Rules memoryRules() {
  using Flags = llvm::GEPNoWrapFlags;
  return {
      {Op::OpVariable, privateVariable},
      {Op::OpLifetimeStart, lifetime(llvm::Intrinsic::lifetime_start)},
      {Op::OpLifetimeStop, lifetime(llvm::Intrinsic::lifetime_end)},
      {Op::OpLoad, load},
      {Op::OpStore, store},
      {Op::OpCopyMemory, copyObject},
      {Op::OpCopyMemorySized, [](const Operation& op) { return copy(op, op.asSize(2).value, 3); }},
      {Op::OpAccessChain, accessChain(/*steps=*/false, Flags::none())},
      {Op::OpInBoundsAccessChain, accessChain(/*steps=*/false, Flags::inBounds())},
      {Op::OpPtrAccessChain, accessChain(/*steps=*/true, Flags::none())},
      {Op::OpInBoundsPtrAccessChain, accessChain(/*steps=*/true, Flags::inBounds())},
      {Op::OpPtrDiff, pointerDifference},
      {Op::OpConvertPtrToU, [](const Operation& op) { return op.builder.CreatePtrToInt(op[0], op.type()); }},
      {Op::OpConvertUToPtr, [](const Operation& op) { return op.builder.CreateIntToPtr(op[0], op.type()); }},
      {Op::OpPtrCastToGeneric, changeSpace},
      {Op::OpGenericCastToPtr, changeSpace},
      {Op::OpGenericCastToPtrExplicit, changeSpaceOrNull},
      {Op::OpGenericPtrMemSemantics, memorySemantics},
  };
}

}  // namespace treadle::compiler::spirv
