#include "compiler/vectorizer/widen/wide_code.hpp"

#include <llvm/Analysis/VectorUtils.h>

namespace treadle::compiler {
namespace {

using namespace llvm;

SmallVector<Type*, 4> memberTypes(Type* type) {
  if (auto* vector = dyn_cast<FixedVectorType>(type)) {
    return SmallVector<Type*, 4>(vector->getNumElements(), vector->getElementType());
  }
  if (type->isArrayTy()) return SmallVector<Type*, 4>(type->getArrayNumElements(), type->getArrayElementType());
  return SmallVector<Type*, 4>(type->subtypes());
}

bool isScalar(const Type* type) { return !type->isVectorTy() && !type->isAggregateType(); }

Value* takeComponents(IRBuilderBase& builder, Type* type, ArrayRef<Value*>& components) {
  if (isScalar(type)) return components.consume_front();
  Value* whole = PoisonValue::get(type);
  for (const auto [index, memberType] : enumerate(memberTypes(type))) {
    Value* member = takeComponents(builder, memberType, components);
    whole = type->isVectorTy() ? builder.CreateInsertElement(whole, member, index)
                               : builder.CreateInsertValue(whole, member, index);
  }
  return whole;
}

Type* offsetType(IRBuilderBase& builder, Type* type) { return type->isPointerTy() ? builder.getInt64Ty() : type; }

Constant* offsetConstant(Type* type, std::uint64_t offset) {
  return ConstantInt::get(type, APInt(64, offset).sextOrTrunc(type->getIntegerBitWidth()));
}

Value* createSum(IRBuilderBase& builder, Value* base, Value* offset) {
  return base->getType()->isPtrOrPtrVectorTy() ? builder.CreatePtrAdd(base, offset) : builder.CreateAdd(base, offset);
}

}  // namespace

SmallVector<Type*, 4> componentTypes(Type* type) {
  if (type->isVoidTy()) return {};
  if (isScalar(type)) return {type};
  SmallVector<Type*, 4> types;
  for (Type* member : memberTypes(type)) types.append(componentTypes(member));
  return types;
}

Values splitIntoComponents(IRBuilderBase& builder, Value* value) {
  Type* type = value->getType();
  if (type->isVoidTy()) return {};
  if (isScalar(type)) return {value};
  Values components;
  for (const unsigned index : seq<unsigned>(memberTypes(type).size())) {
    Value* member =
        type->isVectorTy() ? builder.CreateExtractElement(value, index) : builder.CreateExtractValue(value, index);
    components.append(splitIntoComponents(builder, member));
  }
  return components;
}

Value* joinComponents(IRBuilderBase& builder, Type* type, ArrayRef<Value*> components) {
  return takeComponents(builder, type, components);
}

Value* createOffset(IRBuilderBase& builder, Value* base, std::int64_t offset) {
  if (offset == 0) return base;
  return createSum(builder, base, offsetConstant(offsetType(builder, base->getType()->getScalarType()), offset));
}

Value* WideCode::base(const Value* source, unsigned row) const {
  if (!llvm::isa<Instruction, Argument>(source))
    return const_cast<Value*>(source);  // NOLINT(*-const-cast): constants are shared.
  const Values& forms = forms_.at(source);
  return forms[forms.size() == 1 ? 0 : row];
}

Values WideCode::bases(const Value* source) const {
  return map_to_vector<4>(seq(layout.rows), [&](unsigned row) { return base(source, row); });
}

Values WideCode::components(const Value* source) {
  const Shape shape = shapes.of(source);
  if (!shape.isLinear) return forms_.at(source);
  if (shape.isUniform()) {
    const auto broadcast = [&](Value* scalar) { return builder.CreateVectorSplat(layout.width(), scalar); };
    return map_to_vector<4>(splitIntoComponents(builder, base(source)), broadcast);
  }
  const auto rows = map_to_vector(bases(source), [&](Value* row) { return splitIntoComponents(builder, row); });
  Values result;
  for (const std::size_t component : seq(rows.front().size())) {
    result.push_back(
        createLinear(map_to_vector(rows, [&](const Values& row) { return row[component]; }), shape.stride));
  }
  return result;
}

Value* WideCode::createLinear(ArrayRef<Value*> rowBases, std::int64_t stride) {
  Values rows;
  for (Value* rowBase : rowBases) {
    Value* row = builder.CreateVectorSplat(layout.columns, rowBase);
    if (stride != 0) {
      Type* type = offsetType(builder, rowBase->getType());
      const auto offsetOf = [&](std::uint64_t column) { return offsetConstant(type, column * stride); };
      row = createSum(builder, row, ConstantVector::get(map_to_vector(seq(layout.columns), offsetOf)));
    }
    rows.push_back(row);
  }
  return rows.size() == 1 ? rows.front() : concatenateVectors(builder, rows);
}

Value* WideCode::staging(Type* vectorType, unsigned index) {
  Value*& space = staging_[{vectorType, index}];
  if (!space) {
    AllocaInst* variable = createVariable(builder, vectorType);
    variable->setAlignment(std::min(variable->getAlign(), Align(isa.registerBits / 8)));
    space = variable;
  }
  return space;
}

}  // namespace treadle::compiler
