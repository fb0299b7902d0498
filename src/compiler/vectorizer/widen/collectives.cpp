#include "compiler/vectorizer/widen/collectives.hpp"

#include <llvm/Analysis/VectorUtils.h>

#include "compiler/builtins/group/operations.h"
#include "compiler/vectorizer/widen/lane_tests.hpp"

namespace treadle::compiler {
namespace {

using namespace llvm;

class Operation {
 public:
  explicit Operation(const Instruction& call)
      : kind_(static_cast<GroupOperation>(cast<ConstantInt>(call.getOperand(1))->getZExtValue())),
        isFloat_(call.getType()->isFloatingPointTy()) {}

  Constant* identity(Type* type) const {
    const unsigned bits = type->getScalarSizeInBits();
    switch (kind_) {
      case kGroupMul:
        return isFloat_ ? ConstantFP::get(type, 1) : ConstantInt::get(type, 1);
      case kGroupMin:
        return isFloat_ ? ConstantFP::getInfinity(type) : ConstantInt::get(type, APInt::getSignedMaxValue(bits));
      case kGroupMax:
        return isFloat_ ? ConstantFP::getInfinity(type, /*Negative=*/true)
                        : ConstantInt::get(type, APInt::getSignedMinValue(bits));
      case kGroupUnsignedMin:
      case kGroupAnd:
        return Constant::getAllOnesValue(type);
      default:
        return Constant::getNullValue(type);
    }
  }

  Value* apply(IRBuilderBase& builder, Value* a, Value* b) const {
    switch (kind_) {
      case kGroupAdd:
        return isFloat_ ? builder.CreateFAdd(a, b) : builder.CreateAdd(a, b);
      case kGroupMul:
        return isFloat_ ? builder.CreateFMul(a, b) : builder.CreateMul(a, b);
      case kGroupMin:
        return builder.CreateBinaryIntrinsic(isFloat_ ? Intrinsic::minnum : Intrinsic::smin, a, b);
      case kGroupMax:
        return builder.CreateBinaryIntrinsic(isFloat_ ? Intrinsic::maxnum : Intrinsic::smax, a, b);
      case kGroupUnsignedMin:
        return builder.CreateBinaryIntrinsic(Intrinsic::umin, a, b);
      case kGroupUnsignedMax:
        return builder.CreateBinaryIntrinsic(Intrinsic::umax, a, b);
      case kGroupAnd:
        return builder.CreateAnd(a, b);
      case kGroupOr:
        return builder.CreateOr(a, b);
      case kGroupXor:
        return builder.CreateXor(a, b);
    }
    throw std::runtime_error("a sub-group function has an unknown operation");
  }

 private:
  GroupOperation kind_;
  bool isFloat_;
};

/// The call's first operand. An uninitialised value in one lane must not poison the results of the others.
Value* operandOf(WideCode& code, const Instruction& call) {
  return code.builder.CreateFreeze(code.vector(call.getOperand(0)));
}

Value* contributions(WideCode& code, const Instruction& call, const Operation& operation) {
  Value* lanes = operandOf(code, call);
  return code.builder.CreateSelect(code.maskVector(), lanes, operation.identity(lanes->getType()));
}

/// Every lane gets the total of its cluster. `clusterSize` is a vector, or null for one cluster.
Value* reduce(WideCode& code, const Instruction& call, Value* clusterSize) {
  IRBuilder<>& builder = code.builder;
  const Operation operation(call);
  Value* totals = contributions(code, call, operation);
  for (unsigned distance = code.layout.width() / 2; distance > 0; distance /= 2) {
    const auto partners =
        map_to_vector(seq(code.layout.width()), [&](unsigned lane) -> int { return lane ^ distance; });
    Value* joined = operation.apply(builder, totals, builder.CreateShuffleVector(totals, partners));
    if (clusterSize) {
      Value* isWithin = builder.CreateICmpUGT(clusterSize, ConstantInt::get(clusterSize->getType(), distance));
      joined = builder.CreateSelect(isWithin, joined, totals);
    }
    totals = joined;
  }
  return totals;
}

Value* scan(WideCode& code, const Instruction& call, bool isInclusive) {
  const unsigned width = code.layout.width();
  const Operation operation(call);
  Value* totals = contributions(code, call, operation);
  const auto shifted = [&](unsigned distance) {
    return code.builder.CreateShuffleVector(operation.identity(totals->getType()), totals,
                                            createSequentialMask(width - distance, width, 0));
  };
  for (unsigned distance = 1; distance < width; distance *= 2) {
    totals = operation.apply(code.builder, shifted(distance), totals);
  }
  return isInclusive ? totals : shifted(1);
}

Value* shuffle(WideCode& code, const Instruction& call) {
  IRBuilder<>& builder = code.builder;
  const unsigned width = code.layout.width();
  const Value* source = call.getOperand(1);
  Value* lanes = operandOf(code, call);
  if (code.shapes.of(source).isUniform()) {
    return builder.CreateExtractElement(lanes, builder.CreateAnd(builder.CreateFreeze(code.base(source)), width - 1));
  }
  // LLVM makes one shuffle of this if the indices turn out constant, and a permutation if the processor has one.
  // It can fail to select that for narrow elements.
  Value* indices = builder.CreateAnd(builder.CreateFreeze(code.vector(source)), width - 1);
  if (call.getType()->getIntegerBitWidth() < 32)
    lanes = builder.CreateFreeze(builder.CreateZExt(lanes, indices->getType()));
  Value* result = PoisonValue::get(lanes->getType());
  for (const unsigned lane : seq(width)) {
    Value* picked = builder.CreateExtractElement(lanes, builder.CreateExtractElement(indices, lane));
    result = builder.CreateInsertElement(result, picked, lane);
  }
  return builder.CreateTrunc(result, code.vectorOf(call.getType()));
}

}  // namespace

Value* widenCollective(WideCode& code, const Instruction& call, Collective collective) {
  IRBuilder<>& builder = code.builder;
  switch (collective) {
    case Collective::Ballot: {
      Value* votes = builder.CreateAnd(operandOf(code, call), code.maskVector());
      return builder.CreateZExt(createLaneBits(builder, votes), call.getType());
    }
    case Collective::Shuffle:
      return shuffle(code, call);
    case Collective::Reduce:
      return builder.CreateExtractElement(reduce(code, call, nullptr), std::uint64_t{0});
    case Collective::ReduceClusters:
      return reduce(code, call, builder.CreateFreeze(code.vector(call.getOperand(2))));
    default:
      return scan(code, call, collective == Collective::InclusiveScan);
  }
}

}  // namespace treadle::compiler
