// Constants, and building and taking apart vectors, arrays and structures.
#include <llvm/Analysis/VectorUtils.h>

#include "compiler/spirv/rules/rules.hpp"

namespace treadle::compiler::spirv {
namespace {

llvm::Type* memberType(llvm::Type* composite, unsigned index) {
  return llvm::GetElementPtrInst::getTypeAtIndex(composite, index);
}

llvm::Value* number(const Operation& op) {
  const llvm::APInt bits = op.literal(0, op.type());
  return op.builder.CreateBitCast(op.builder.getInt(bits), op.type());
}

llvm::Value* makeAggregate(const Operation& op, llvm::Type* type, llvm::ArrayRef<llvm::Value*> members) {
  // Folding one insertion after another would take quadratic time for a large table.
  if (llvm::all_of(members, llvm::IsaPred<llvm::Constant>)) {
    const llvm::SmallVector<llvm::Constant*> constants(llvm::map_range(members, llvm::CastTo<llvm::Constant>));
    if (auto* array = llvm::dyn_cast<llvm::ArrayType>(type)) return llvm::ConstantArray::get(array, constants);
    return llvm::ConstantStruct::get(llvm::cast<llvm::StructType>(type), constants);
  }
  llvm::Value* aggregate = llvm::PoisonValue::get(type);
  for (const auto& [index, member] : llvm::enumerate(members)) {
    aggregate = op.builder.CreateInsertValue(aggregate, member, index);
  }
  return aggregate;
}

std::uint64_t memberCount(llvm::Type* aggregate) {
  return aggregate->isArrayTy() ? aggregate->getArrayNumElements() : aggregate->getStructNumElements();
}

llvm::Value* construct(const Operation& op) {
  llvm::Type* type = op.type();
  llvm::SmallVector<llvm::Value*> parts;
  if (type->isVectorTy()) {
    for (const std::size_t index : llvm::seq(op.size())) {
      for (const unsigned each : llvm::seq(componentCount(op[index]->getType()))) {
        parts.push_back(op.component(op[index], each));
      }
    }
    return op.gather(type, [&](unsigned index) { return parts[index]; });
  }
  // The validator cannot count against a length that is specialised.
  if (op.size() != memberCount(type)) throw op.unsupported();
  for (const std::size_t index : llvm::seq(op.size())) parts.push_back(op.resize(op[index], memberType(type, index)));
  return makeAggregate(op, type, parts);
}

llvm::Value* member(const Operation& op, llvm::Value* composite, unsigned index) {
  llvm::Type* type = composite->getType();
  if (type->isVectorTy()) return op.builder.CreateExtractElement(composite, index);
  if (!type->isAggregateType() || index >= memberCount(type)) throw op.unsupported();
  return op.builder.CreateExtractValue(composite, index);
}

llvm::Value* extract(const Operation& op) {
  llvm::Value* part = op[0];
  for (const Word index : op.from(1)) part = member(op, part, index);
  return op.resize(part, op.type());
}

llvm::Value* insert(const Operation& op, llvm::Value* composite, Words path) {
  if (path.empty()) return op.resize(op[0], composite->getType());
  llvm::Value* part = insert(op, member(op, composite, path[0]), path.subspan(1));
  if (composite->getType()->isVectorTy()) return op.builder.CreateInsertElement(composite, part, path[0]);
  return op.builder.CreateInsertValue(composite, part, path[0]);
}

/// LLVM shuffles only vectors of one length.
llvm::Value* shuffle(const Operation& op) {
  const unsigned firstCount = componentCount(op[0]->getType());
  const unsigned count = std::max(firstCount, componentCount(op[1]->getType()));
  const auto lengthen = [&](llvm::Value* vector) {
    const unsigned own = componentCount(vector->getType());
    return own == count ? vector
                        : op.builder.CreateShuffleVector(vector, llvm::createSequentialMask(0, own, count - own));
  };
  llvm::SmallVector<int> mask;
  for (const Word index : op.from(2)) {
    const bool isUndefined = index == std::numeric_limits<Word>::max();
    mask.push_back(isUndefined ? llvm::PoisonMaskElem
                               : static_cast<int>(index < firstCount ? index : index - firstCount + count));
  }
  llvm::Value* first = lengthen(op[0]);
  return op.builder.CreateShuffleVector(first, lengthen(op[1]), mask);
}

/// Types that match logically differ only in what is packed.
llvm::Value* copyLogically(const Operation& op, llvm::Value* value, llvm::Type* type) {
  if (value->getType() == type) return value;
  llvm::SmallVector<llvm::Value*> members;
  for (const unsigned index : llvm::seq(memberCount(type))) {
    members.push_back(copyLogically(op, member(op, value, index), memberType(type, index)));
  }
  return makeAggregate(op, type, members);
}

llvm::Value* sizeOf(const Operation& op) {
  if (!op.pointee(0)->isSized()) throw op.unsupported();
  return llvm::ConstantInt::get(op.type(), op.translation.target().getDataLayout().getTypeAllocSize(op.pointee(0)));
}

Rule boolean(bool value) {
  return [value](const Operation& op) { return op.builder.getInt1(value); };
}

}  // namespace

Rules valueRules() {
  return {
      {Op::OpUndef, [](const Operation& op) { return llvm::UndefValue::get(op.type()); }},
      {Op::OpConstantNull, [](const Operation& op) { return llvm::Constant::getNullValue(op.type()); }},
      {Op::OpConstantFalse, boolean(false)},
      {Op::OpConstantTrue, boolean(true)},
      {Op::OpConstant, number},
      {Op::OpConstantComposite, construct},
      {Op::OpSpecConstantFalse, boolean(false)},
      {Op::OpSpecConstantTrue, boolean(true)},
      {Op::OpSpecConstant, number},
      {Op::OpSpecConstantComposite, construct},
      {Op::OpSizeOf, sizeOf},

      {Op::OpCompositeConstruct, construct},
      {Op::OpCompositeExtract, extract},
      {Op::OpCompositeInsert, [](const Operation& op) { return insert(op, op[1], op.from(2)); }},
      {Op::OpVectorExtractDynamic, [](const Operation& op) { return op.builder.CreateExtractElement(op[0], op[1]); }},
      {Op::OpVectorInsertDynamic,
       [](const Operation& op) { return op.builder.CreateInsertElement(op[0], op[1], op[2]); }},
      {Op::OpVectorShuffle, shuffle},
      {Op::OpCopyObject, [](const Operation& op) { return op[0]; }},
      {Op::OpCopyLogical, [](const Operation& op) { return copyLogically(op, op[0], op.type()); }},
      {Op::OpSelect, [](const Operation& op) { return op.builder.CreateSelect(op[0], op[1], op[2]); }},
  };
}

}  // namespace treadle::compiler::spirv
