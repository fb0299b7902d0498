#include "compiler/vectorizer/widen/per_lane.hpp"

#include "compiler/vectorizer/widen/lane_tests.hpp"

namespace treadle::compiler {
namespace {

using namespace llvm;

/// Vectors of i1 or i24 are packed in memory, so that their lanes have no address.
Type* addressableType(Type* scalar) {
  if (!scalar->isIntegerTy()) return scalar;
  return IntegerType::get(scalar->getContext(), std::max(8U, bit_ceil(scalar->getIntegerBitWidth())));
}

Value* resize(IRBuilderBase& builder, Value* value, Type* type) {
  return value->getType() == type ? value : builder.CreateZExtOrTrunc(value, type);
}

/// With no lane on, it runs the first. Only a block of harmless instructions is entered so.
void emitLaneLoop(WideCode& code, function_ref<void(Value*)> body) {
  IRBuilder<>& builder = code.builder;
  if (!code.mask) {
    emitLoop(builder, builder.getInt64(0), builder.getInt64(code.layout.width()), 1, body);
    return;
  }
  Value* all = builder.CreateZExt(createLaneBits(builder, code.maskVector()), builder.getInt64Ty());
  BasicBlock* before = builder.GetInsertBlock();
  BasicBlock* header = appendBlock(builder, "lane");
  builder.CreateBr(header);
  builder.SetInsertPoint(header);
  PHINode* pending = builder.CreatePHI(builder.getInt64Ty(), 2, "pending");
  Value* lowest = builder.CreateBinaryIntrinsic(Intrinsic::cttz, pending, builder.getFalse());
  body(builder.CreateAnd(lowest, code.layout.width() - 1));
  Value* rest = builder.CreateAnd(pending, builder.CreateSub(pending, builder.getInt64(1)));
  pending->addIncoming(all, before);
  pending->addIncoming(rest, builder.GetInsertBlock());
  BasicBlock* after = appendBlock(builder, "lane.end");
  builder.CreateCondBr(builder.CreateIsNotNull(rest), header, after);
  builder.SetInsertPoint(after);
}

}  // namespace

Values forEachLane(WideCode& code, ArrayRef<Value*> inputs, function_ref<Values(const Values&)> body) {
  IRBuilder<>& builder = code.builder;
  const auto stagedType = [&](Type* scalar) { return code.vectorOf(addressableType(scalar)); };
  const auto spaceFor = [&](Type* scalar, std::size_t index) {
    return cast<AllocaInst>(code.staging(stagedType(scalar), index));
  };

  for (const auto [index, input] : enumerate(inputs)) {
    Type* scalar = input->getType()->getScalarType();
    AllocaInst* space = spaceFor(scalar, index);
    builder.CreateAlignedStore(resize(builder, input, stagedType(scalar)), space, space->getAlign());
  }
  SmallVector<Type*> resultTypes;
  emitLaneLoop(code, [&](Value* lane) {
    const auto place = [&](Type* scalar, std::size_t index) {
      return builder.CreateGEP(addressableType(scalar), spaceFor(scalar, index), lane);
    };
    Values scalars;
    for (const auto [index, input] : enumerate(inputs)) {
      Type* scalar = input->getType()->getScalarType();
      scalars.push_back(resize(builder, builder.CreateLoad(addressableType(scalar), place(scalar, index)), scalar));
    }
    for (const auto [index, result] : enumerate(body(scalars))) {
      Type* scalar = resultTypes.emplace_back(result->getType());
      builder.CreateStore(resize(builder, result, addressableType(scalar)), place(scalar, inputs.size() + index));
    }
  });
  Values results;
  for (const auto [index, scalar] : enumerate(resultTypes)) {
    AllocaInst* space = spaceFor(scalar, inputs.size() + index);
    results.push_back(resize(builder, builder.CreateAlignedLoad(stagedType(scalar), space, space->getAlign()),
                             code.vectorOf(scalar)));
  }
  return results;
}

Values replicate(WideCode& code, const Instruction& instruction) {
  Values inputs;
  for (const Value* operand : instruction.operand_values()) {
    if (!code.shapes.of(operand).isUniform()) inputs.append(code.components(operand));
  }
  return forEachLane(code, inputs, [&](const Values& scalars) {
    ArrayRef<Value*> rest = scalars;
    Instruction* copy = instruction.clone();
    for (Use& operand : copy->operands()) {
      if (code.shapes.of(operand).isUniform()) {
        operand.set(code.base(operand));
        continue;
      }
      const std::size_t count = componentTypes(operand->getType()).size();
      operand.set(joinComponents(code.builder, operand->getType(), rest.take_front(count)));
      rest = rest.drop_front(count);
    }
    return splitIntoComponents(code.builder, code.builder.Insert(copy));
  });
}

}  // namespace treadle::compiler
