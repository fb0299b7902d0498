// What the work-items of a group or a sub-group compute together.
#include "compiler/spirv/rules/rules.hpp"

namespace treadle::compiler::spirv {
namespace {

using Arguments = llvm::SmallVector<Argument, 4>;

void requireSubGroup(const Operation& op) {
  if (groupPrefix(op) != "sub_group_") throw op.unsupported();
}

/// OpenCL C has `int` for a truth.
llvm::Value* widenBoolean(const Operation& op, llvm::Value* value) {
  return value->getType()->isIntegerTy(1) ? op.resize(value, op.builder.getInt32Ty()) : value;
}

llvm::Value* callForResult(const Operation& op, const llvm::Twine& name, llvm::Type* result,
                           llvm::ArrayRef<Argument> arguments) {
  if (!result->isIntegerTy(1)) return op.call(name, result, arguments);
  return op.builder.CreateIsNotNull(op.call(name, op.builder.getInt32Ty(), arguments));
}

/// Few builtins take vectors. The first `count` operands from `first` on are data; `others` follow them.
llvm::Value* callForEachComponent(const Operation& op, const llvm::Twine& name, Sign sign, std::size_t first,
                                  llvm::ArrayRef<Argument> others, std::size_t count = 1) {
  return op.gather(op.type(), [&](unsigned index) {
    Arguments arguments;
    for (const std::size_t data : llvm::seq(first, first + count)) {
      arguments.push_back(pass(widenBoolean(op, op.component(op[data], index)), sign));
    }
    llvm::append_range(arguments, others);
    return callForResult(op, name, op.type()->getScalarType(), arguments);
  });
}

const char* operationName(const Operation& op) {
  switch (spv::GroupOperation{op.word(1)}) {
    case spv::GroupOperation::Reduce:
    case spv::GroupOperation::ClusteredReduce:
      return "reduce_";
    case spv::GroupOperation::InclusiveScan:
      return "scan_inclusive_";
    case spv::GroupOperation::ExclusiveScan:
      return "scan_exclusive_";
    default:
      throw op.unsupported();
  }
}

bool isClustered(const Operation& op) {
  return spv::GroupOperation{op.word(1)} == spv::GroupOperation::ClusteredReduce;
}

Rule vote(const char* name) {
  return [name](const Operation& op) { return callForEachComponent(op, groupPrefix(op) + name, Sign::Signed, 1, {}); };
}

llvm::Value* broadcast(const Operation& op) {
  const std::string prefix = groupPrefix(op);
  llvm::Type* idType = prefix == "sub_group_" ? op.builder.getInt32Ty() : op.builder.getInt64Ty();
  Arguments ids;
  for (const unsigned dimension : llvm::seq(componentCount(op[2]->getType()))) {
    ids.push_back(pass(op.resize(op.component(op[2], dimension), idType), Sign::Unsigned));
  }
  return callForEachComponent(op, prefix + "broadcast", Sign::Signed, 1, ids);
}

Rule uniformArithmetic(const char* name, Sign sign = Sign::Signed) {
  return [=](const Operation& op) {
    if (isClustered(op)) throw op.unsupported();
    return callForEachComponent(op, groupPrefix(op) + operationName(op) + name, sign, 2, {});
  };
}

Rule arithmetic(const char* name, Sign sign = Sign::Signed) {
  return [=](const Operation& op) {
    requireSubGroup(op);
    const std::string ending = std::string(operationName(op)) + name;
    if (isClustered(op)) return callForEachComponent(op, "sub_group_clustered_" + ending, sign, 2, op.asUint(3));
    return callForEachComponent(op, "sub_group_non_uniform_" + ending, sign, 2, {});
  };
}

/// Takes a value, and perhaps the number of a lane.
Rule exchange(const char* name) {
  return [name](const Operation& op) {
    requireSubGroup(op);
    return callForEachComponent(op, name, Sign::Signed, 1, op.size() > 2 ? Arguments{op.asUint(2)} : Arguments());
  };
}

llvm::Value* rotate(const Operation& op) {
  requireSubGroup(op);
  const Argument distance = pass(op.asUint(2).value, Sign::Signed);
  if (op.size() == 3) return callForEachComponent(op, "sub_group_rotate", Sign::Signed, 1, distance);
  return callForEachComponent(op, "sub_group_clustered_rotate", Sign::Signed, 1, {distance, op.asUint(3)});
}

llvm::Value* allEqual(const Operation& op) {
  requireSubGroup(op);
  llvm::Value* equal = op.gather(op[1]->getType()->getWithNewType(op.type()), [&](unsigned index) {
    const Argument value = pass(widenBoolean(op, op.component(op[1], index)));
    return callForResult(op, "sub_group_non_uniform_all_equal", op.type(), value);
  });
  return op.reduce(llvm::Instruction::And, equal);
}

/// The operands from `first` on are a truth, or a mask and perhaps the number of a lane.
llvm::Value* callOnMasks(const Operation& op, const char* name, std::size_t first) {
  requireSubGroup(op);
  Arguments arguments;
  for (const std::size_t index : llvm::seq(first, op.size())) {
    if (op[index]->getType()->isIntegerTy(1)) {
      arguments.push_back(pass(widenBoolean(op, op[index]), Sign::Signed));
    } else {
      arguments.push_back(index == first ? pass(op[index], Sign::Unsigned) : op.asUint(index));
    }
  }
  if (op.type()->isVectorTy() || op.type()->isIntegerTy(1)) return callForResult(op, name, op.type(), arguments);
  return op.resize(op.call(name, op.builder.getInt32Ty(), arguments), op.type());
}

Rule onMasks(const char* name) {
  return [name](const Operation& op) { return callOnMasks(op, name, 1); };
}

llvm::Value* countBallot(const Operation& op) {
  constexpr std::array kNames = {"sub_group_ballot_bit_count", "sub_group_ballot_inclusive_scan",
                                 "sub_group_ballot_exclusive_scan"};
  if (op.word(1) >= kNames.size()) throw op.unsupported();
  return callOnMasks(op, kNames.at(op.word(1)), 2);
}

/// Intel's have no scope: one value or two, and the number of a lane.
Rule intelShuffle(const char* name) {
  return [name](const Operation& op) {
    return callForEachComponent(op, name, Sign::Signed, 0, op.asUint(op.size() - 1), op.size() - 1);
  };
}

/// Of a buffer, or of an image at some coordinates.
Arguments blockAt(const Operation& op, const std::string& qualifiers) {
  if (op[0]->getType()->isPointerTy()) return {passPointer(op[0], op.pointee(0), Sign::Unsigned, qualifiers)};
  return {pass(op[0]), pass(op[1])};
}

llvm::Value* readBlock(const Operation& op) {
  if (!op.type()->isIntOrIntVectorTy(32)) throw op.unsupported();
  return op.call("intel_sub_group_block_read" + widthSuffix(op.type()), op.type(), blockAt(op, "K"));
}

llvm::Value* writeBlock(const Operation& op) {
  llvm::Value* data = op[op.size() - 1];
  Arguments arguments = blockAt(op, "");
  arguments.push_back(pass(data, Sign::Unsigned));
  return op.call("intel_sub_group_block_write" + widthSuffix(data->getType()), op.builder.getVoidTy(), arguments);
}

}  // namespace

std::string groupPrefix(const Operation& op) {
  const std::uint64_t scope = op.translation.integer(op.word(0));
  if (scope == wordOf(spv::Scope::Workgroup)) return "work_group_";
  if (scope == wordOf(spv::Scope::Subgroup)) return "sub_group_";
  throw op.unsupported();
}

Rules groupRules() {
  using enum Sign;
  return {
      {Op::OpGroupAll, vote("all")},
      {Op::OpGroupAny, vote("any")},
      {Op::OpGroupBroadcast, broadcast},
      {Op::OpGroupIAdd, uniformArithmetic("add")},
      {Op::OpGroupFAdd, uniformArithmetic("add")},
      {Op::OpGroupSMin, uniformArithmetic("min")},
      {Op::OpGroupUMin, uniformArithmetic("min", Unsigned)},
      {Op::OpGroupFMin, uniformArithmetic("min")},
      {Op::OpGroupSMax, uniformArithmetic("max")},
      {Op::OpGroupUMax, uniformArithmetic("max", Unsigned)},
      {Op::OpGroupFMax, uniformArithmetic("max")},

      {Op::OpGroupNonUniformElect, onMasks("sub_group_elect")},
      {Op::OpGroupNonUniformAll, onMasks("sub_group_non_uniform_all")},
      {Op::OpGroupNonUniformAny, onMasks("sub_group_non_uniform_any")},
      {Op::OpGroupNonUniformAllEqual, allEqual},
      {Op::OpGroupNonUniformBallot, onMasks("sub_group_ballot")},
      {Op::OpGroupNonUniformInverseBallot, onMasks("sub_group_inverse_ballot")},
      {Op::OpGroupNonUniformBallotBitExtract, onMasks("sub_group_ballot_bit_extract")},
      {Op::OpGroupNonUniformBallotBitCount, countBallot},
      {Op::OpGroupNonUniformBallotFindLSB, onMasks("sub_group_ballot_find_lsb")},
      {Op::OpGroupNonUniformBallotFindMSB, onMasks("sub_group_ballot_find_msb")},
      {Op::OpGroupNonUniformBroadcast, exchange("sub_group_non_uniform_broadcast")},
      {Op::OpGroupNonUniformBroadcastFirst, exchange("sub_group_broadcast_first")},
      {Op::OpGroupNonUniformShuffle, exchange("sub_group_shuffle")},
      {Op::OpGroupNonUniformShuffleXor, exchange("sub_group_shuffle_xor")},
      {Op::OpGroupNonUniformShuffleUp, exchange("sub_group_shuffle_up")},
      {Op::OpGroupNonUniformShuffleDown, exchange("sub_group_shuffle_down")},
      {Op::OpGroupNonUniformRotateKHR, rotate},

      {Op::OpGroupNonUniformIAdd, arithmetic("add")},
      {Op::OpGroupNonUniformFAdd, arithmetic("add")},
      {Op::OpGroupNonUniformIMul, arithmetic("mul")},
      {Op::OpGroupNonUniformFMul, arithmetic("mul")},
      {Op::OpGroupNonUniformSMin, arithmetic("min")},
      {Op::OpGroupNonUniformUMin, arithmetic("min", Unsigned)},
      {Op::OpGroupNonUniformFMin, arithmetic("min")},
      {Op::OpGroupNonUniformSMax, arithmetic("max")},
      {Op::OpGroupNonUniformUMax, arithmetic("max", Unsigned)},
      {Op::OpGroupNonUniformFMax, arithmetic("max")},
      {Op::OpGroupNonUniformBitwiseAnd, arithmetic("and")},
      {Op::OpGroupNonUniformBitwiseOr, arithmetic("or")},
      {Op::OpGroupNonUniformBitwiseXor, arithmetic("xor")},
      {Op::OpGroupNonUniformLogicalAnd, arithmetic("logical_and")},
      {Op::OpGroupNonUniformLogicalOr, arithmetic("logical_or")},
      {Op::OpGroupNonUniformLogicalXor, arithmetic("logical_xor")},

      {Op::OpSubgroupShuffleINTEL, intelShuffle("intel_sub_group_shuffle")},
      {Op::OpSubgroupShuffleXorINTEL, intelShuffle("intel_sub_group_shuffle_xor")},
      {Op::OpSubgroupShuffleUpINTEL, intelShuffle("intel_sub_group_shuffle_up")},
      {Op::OpSubgroupShuffleDownINTEL, intelShuffle("intel_sub_group_shuffle_down")},
      {Op::OpSubgroupBlockReadINTEL, readBlock},
      {Op::OpSubgroupBlockWriteINTEL, writeBlock},
      {Op::OpSubgroupImageBlockReadINTEL, readBlock},
      {Op::OpSubgroupImageBlockWriteINTEL, writeBlock},
  };
}

}  // namespace treadle::compiler::spirv
