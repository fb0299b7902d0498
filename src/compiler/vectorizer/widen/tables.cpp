#include "compiler/vectorizer/widen/tables.hpp"

#include <llvm/IR/IntrinsicsX86.h>

#include "compiler/vectorizer/widen/shuffles.hpp"

namespace treadle::compiler {
namespace {

using namespace llvm;

constexpr unsigned kRegisterBytes = 64;
constexpr unsigned kMostTableBytes = 8 * kRegisterBytes;
constexpr unsigned kFewestLanes = 16;

/// One instruction picks from two registers, and higher bits of the index choose among the results.
Value* pick(IRBuilderBase& builder, ArrayRef<Value*> registers, Value* indices) {
  const unsigned lanes = cast<FixedVectorType>(indices->getType())->getNumElements();
  if (registers.size() <= 2) {
    const auto id = lanes == 16 ? Intrinsic::x86_avx512_vpermi2var_d_512 : Intrinsic::x86_avx512_vpermi2var_hi_512;
    return builder.CreateIntrinsic(id, {registers.front(), indices, registers.back()});
  }
  const std::size_t half = registers.size() / 2;
  Value* isLow = builder.CreateIsNull(builder.CreateAnd(indices, half * lanes));
  Value* low = pick(builder, registers.take_front(half), indices);
  return builder.CreateSelect(isLow, low, pick(builder, registers.drop_front(half), indices));
}

Value* pickUnits(IRBuilderBase& builder, ArrayRef<Value*> registers, Value* indices) {
  const unsigned lanes = cast<FixedVectorType>(registers.front()->getType())->getNumElements();
  const unsigned width = cast<FixedVectorType>(indices->getType())->getNumElements();
  const auto pickAt = [&](unsigned part) {
    return pick(builder, registers, builder.CreateFreeze(slice(builder, indices, part * lanes, lanes)));
  };
  return slice(builder, concatenate(builder, map_to_vector(seq(divideCeil(width, lanes)), pickAt)), 0, width);
}

}  // namespace

bool suitsPermutation(const WideCode& code, const Access& access, std::uint64_t entries) {
  return code.isa.registerBits == 8 * kRegisterBytes && code.layout.width() >= kFewestLanes && access.count == 1 &&
         access.elementBytes <= 4 && !access.instruction.isVolatile() && entries != 0 &&
         entries <= kMostTableBytes / access.elementBytes;
}

Value* lookUp(WideCode& code, const Access& access, Value* table, unsigned entries, Value* indices) {
  IRBuilder<>& builder = code.builder;
  // Only later processors permute bytes, so those go in pairs.
  const unsigned unitBytes = std::max(access.elementBytes, 2U);
  Type* unit = builder.getIntNTy(8 * unitBytes);
  Type* entry = builder.getIntNTy(8 * access.elementBytes);
  const unsigned bytes = bit_ceil(std::max(entries * access.elementBytes, kRegisterBytes));
  // It may reach into other variables, so what is known of the access's overlaps does not hold for it.
  Value* loaded = builder.CreateAlignedLoad(FixedVectorType::get(entry, entries), table, access.alignment);
  Value* whole = builder.CreateBitCast(builder.CreateFreeze(slice(builder, loaded, 0, bytes / access.elementBytes)),
                                       FixedVectorType::get(unit, bytes / unitBytes));
  const Values registers = split(builder, whole, bytes / kRegisterBytes);

  indices = builder.CreateTrunc(indices, code.vectorOf(unit));
  if (access.elementBytes > 1)
    return builder.CreateBitCast(pickUnits(builder, registers, indices), code.vectorOf(access.element));
  Value* pairs = pickUnits(builder, registers, builder.CreateLShr(indices, 1));
  Value* shifts = builder.CreateShl(builder.CreateAnd(indices, 1), 3);
  return builder.CreateTrunc(builder.CreateLShr(pairs, shifts), code.vectorOf(access.element));
}

}  // namespace treadle::compiler
