#include "compiler/vectorizer/widen/arithmetic.hpp"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IntrinsicInst.h>

namespace treadle::compiler {
namespace {

using namespace llvm;

Instruction* cloneWith(IRBuilderBase& builder, const Instruction& instruction, function_ref<Value*(const Value*)> map) {
  Instruction* copy = instruction.clone();
  for (Use& operand : copy->operands()) operand.set(map(operand));
  return builder.Insert(copy);
}

/// Calls `emit` once for each component of the result, with that component of each operand. A scalar operand of a
/// vector instruction serves all of them.
Values forEachComponent(WideCode& code, const Instruction& instruction, ArrayRef<Value*> sources,
                        function_ref<Value*(Values&, Type*)> emit) {
  const auto operands = map_to_vector(sources, [&](const Value* source) { return code.components(source); });
  Values results;
  for (const auto [index, type] : enumerate(componentTypes(instruction.getType()))) {
    Values parts =
        map_to_vector<4>(operands, [at = index](const Values& all) { return all[all.size() == 1 ? 0 : at]; });
    results.push_back(emit(parts, code.vectorOf(type)));
  }
  return results;
}

Values widenElementwise(WideCode& code, const Instruction& instruction) {
  const Values sources(map_range(instruction.operands(), [](const Use& use) { return use.get(); }));
  return forEachComponent(code, instruction, sources, [&](Values& parts, Type* type) {
    Instruction* copy = instruction.clone();
    copy->mutateType(type);
    copy->dropUnknownNonDebugMetadata({LLVMContext::MD_fpmath});
    // Some operands may stay scalar.
    const bool keepsUniform = isa<GetElementPtrInst>(instruction);
    for (const auto [index, source] : enumerate(sources)) {
      const bool mayBeScalar = keepsUniform || (isa<SelectInst>(instruction) && index == 0);
      const bool isScalar = mayBeScalar && code.shapes.of(source).isUniform() && !source->getType()->isVectorTy();
      copy->setOperand(index, isScalar ? code.base(source) : parts[index]);
    }
    return code.builder.Insert(copy);
  });
}

std::optional<Values> widenIntrinsic(WideCode& code, const IntrinsicInst& call) {
  const Intrinsic::ID id = call.getIntrinsicID();
  const Values sources(call.args());
  if (isa<WithOverflowInst>(call) && !sources[0]->getType()->isVectorTy()) {
    Value* pair = code.builder.CreateBinaryIntrinsic(id, code.vector(sources[0]), code.vector(sources[1]));
    return Values{code.builder.CreateExtractValue(pair, 0), code.builder.CreateExtractValue(pair, 1)};
  }
  if (!isTriviallyVectorizable(id) || call.getType()->isStructTy()) return std::nullopt;
  const auto staysScalar = [&](std::size_t index) { return isVectorIntrinsicWithScalarOpAtArg(id, index, nullptr); };
  for (const auto [index, source] : enumerate(sources)) {
    if (staysScalar(index) && !code.shapes.of(source).isUniform()) return std::nullopt;
  }
  return forEachComponent(code, call, sources, [&](Values& parts, Type* type) {
    for (const auto [index, source] : enumerate(sources)) {
      if (staysScalar(index)) parts[index] = code.base(source);
    }
    CallInst* wide = code.builder.CreateIntrinsic(type, id, parts);
    wide->copyIRFlags(&call);
    return wide;
  });
}

/// A cast between types whose components differ in size, such as as_uchar4(uint).
Values widenRegrouping(WideCode& code, const BitCastInst& cast) {
  IRBuilder<>& builder = code.builder;
  const unsigned fromBits = cast.getSrcTy()->getScalarSizeInBits();
  const unsigned toBits = cast.getDestTy()->getScalarSizeInBits();
  const auto integers = [&](unsigned bits) { return code.vectorOf(builder.getIntNTy(bits)); };
  const Values parts = code.components(cast.getOperand(0));
  Values results;
  for (const auto [index, type] : enumerate(componentTypes(cast.getDestTy()))) {
    const std::uint64_t begin = index * toBits;
    Value* result = Constant::getNullValue(integers(toBits));
    for (std::uint64_t part = begin / fromBits; part * fromBits < begin + toBits; ++part) {
      const std::uint64_t partBegin = part * fromBits;
      Value* bits = builder.CreateBitCast(parts[part], integers(fromBits));
      if (partBegin < begin) bits = builder.CreateLShr(bits, begin - partBegin);
      bits = builder.CreateZExtOrTrunc(bits, integers(toBits));
      if (partBegin > begin) bits = builder.CreateShl(bits, partBegin - begin);
      result = builder.CreateOr(bits, result);
    }
    results.push_back(builder.CreateBitCast(result, code.vectorOf(type)));
  }
  return results;
}

/// Where the member at `indices` begins among the components of `type`.
std::size_t componentOffset(Type* type, ArrayRef<unsigned> indices) {
  std::size_t offset = 0;
  for (const unsigned index : indices) {
    for (const unsigned before : seq(index))
      offset += componentTypes(ExtractValueInst::getIndexedType(type, before)).size();
    type = ExtractValueInst::getIndexedType(type, index);
  }
  return offset;
}

Value* createIndexTest(WideCode& code, const Value* index, std::uint64_t wanted) {
  Value* indices = code.vector(index);
  return code.builder.CreateICmpEQ(indices, ConstantInt::get(indices->getType(), wanted));
}

Value* createPick(IRBuilderBase& builder, Value* condition, Value* ifTrue, Value* ifFalse) {
  if (const auto* known = dyn_cast<Constant>(condition)) return known->isNullValue() ? ifFalse : ifTrue;
  return builder.CreateSelect(condition, ifTrue, ifFalse);
}

/// The instructions that only move components about.
Values widenRearrangement(WideCode& code, const Instruction& instruction) {
  Values whole = code.components(instruction.getOperand(0));
  if (const auto* extract = dyn_cast<ExtractValueInst>(&instruction)) {
    const std::size_t offset = componentOffset(extract->getAggregateOperand()->getType(), extract->getIndices());
    return Values(ArrayRef(whole).slice(offset, componentTypes(extract->getType()).size()));
  }
  if (const auto* insert = dyn_cast<InsertValueInst>(&instruction)) {
    copy(code.components(insert->getInsertedValueOperand()),
         whole.begin() + componentOffset(insert->getType(), insert->getIndices()));
    return whole;
  }
  if (const auto* shuffle = dyn_cast<ShuffleVectorInst>(&instruction)) {
    whole.append(code.components(shuffle->getOperand(1)));
    const auto pick = [&](int index) { return index < 0 ? PoisonValue::get(whole[0]->getType()) : whole[index]; };
    return map_to_vector<4>(shuffle->getShuffleMask(), pick);
  }
  if (isa<ExtractElementInst>(instruction)) {
    Value* result = whole.front();
    for (const auto [index, part] : drop_begin(enumerate(whole))) {
      result = createPick(code.builder, createIndexTest(code, instruction.getOperand(1), index), part, result);
    }
    return {result};
  }
  Value* inserted = code.vector(instruction.getOperand(1));
  for (const auto [index, part] : enumerate(whole)) {
    part = createPick(code.builder, createIndexTest(code, instruction.getOperand(2), index), inserted, part);
  }
  return whole;
}

}  // namespace

Value* cloneForBase(IRBuilderBase& builder, const Instruction& instruction, function_ref<Value*(const Value*)> baseOf) {
  if (const auto* bitwise = dyn_cast<PossiblyDisjointInst>(&instruction); bitwise && bitwise->isDisjoint()) {
    Value* first = baseOf(bitwise->getOperand(0));
    return builder.CreateAdd(first, baseOf(bitwise->getOperand(1)));
  }
  Instruction* copy = cloneWith(builder, instruction, baseOf);
  copy->dropPoisonGeneratingAnnotations();
  copy->dropUBImplyingAttrsAndMetadata();
  return copy;
}

Values widenLinear(WideCode& code, const Instruction& instruction) {
  if (all_of(instruction.operand_values(), [&](const Value* operand) { return code.shapes.of(operand).isUniform(); })) {
    return {cloneWith(code.builder, instruction, [&](const Value* operand) { return code.base(operand); })};
  }
  const unsigned rows = code.shapes.of(&instruction).rowStride == 0 ? 1 : code.layout.rows;
  return map_to_vector<4>(seq(rows), [&](unsigned row) {
    return cloneForBase(code.builder, instruction, [&](const Value* operand) { return code.base(operand, row); });
  });
}

std::optional<Values> widenVarying(WideCode& code, const Instruction& instruction) {
  if (const auto* cast = dyn_cast<BitCastInst>(&instruction)) {
    if (cast->getSrcTy()->getScalarSizeInBits() != cast->getDestTy()->getScalarSizeInBits())
      return widenRegrouping(code, *cast);
  }
  if (isa<BinaryOperator, UnaryOperator, CastInst, CmpInst, SelectInst, FreezeInst, GetElementPtrInst>(instruction)) {
    return widenElementwise(code, instruction);
  }
  if (isa<ExtractValueInst, InsertValueInst, ShuffleVectorInst, ExtractElementInst, InsertElementInst>(instruction)) {
    return widenRearrangement(code, instruction);
  }
  if (const auto* call = dyn_cast<IntrinsicInst>(&instruction)) return widenIntrinsic(code, *call);
  return std::nullopt;
}

}  // namespace treadle::compiler
