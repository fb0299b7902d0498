#include "compiler/vectorizer/widen/memory.hpp"

#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

#include "compiler/address_spaces.hpp"
#include "compiler/vectorizer/widen/arithmetic.hpp"
#include "compiler/vectorizer/widen/lane_tests.hpp"
#include "compiler/vectorizer/widen/per_lane.hpp"
#include "compiler/vectorizer/widen/scattered.hpp"
#include "compiler/vectorizer/widen/shuffles.hpp"
#include "compiler/vectorizer/widen/strided.hpp"

namespace treadle::compiler {
namespace {

using namespace llvm;

/// What a row loads from if all its lanes are off.
Constant* harmlessAddress(const LoadInst& load, Module& module) {
  auto* zeros = new GlobalVariable(module, load.getType(), /*isConstant=*/true, GlobalValue::PrivateLinkage,
                                   Constant::getNullValue(load.getType()), "zeros", nullptr,
                                   GlobalValue::NotThreadLocal, load.getPointerAddressSpace());
  zeros->setAlignment(load.getAlign());
  return zeros;
}

/// A load that is the same along each row.
Values loadRows(WideCode& code, const LoadInst& load) {
  if (!code.mask || code.shapes.of(&load).isUniform()) return widenLinear(code, load);
  IRBuilder<>& builder = code.builder;
  Constant* harmless = harmlessAddress(load, *builder.GetInsertBlock()->getModule());
  Values rows;
  for (const auto [pointer, mask] :
       zip_equal(code.bases(load.getPointerOperand()), split(builder, code.maskVector(), code.layout.rows))) {
    Value* source = builder.CreateSelect(builder.CreateIsNotNull(createLaneBits(builder, mask)), pointer, harmless);
    rows.push_back(builder.CreateAlignedLoad(load.getType(), source, load.getAlign()));
  }
  return rows;
}

/// One operation for the whole vector, where lanes update one counter.
bool combineAtomic(WideCode& code, const AtomicRMWInst& atomic) {
  if (!code.shapes.of(atomic.getPointerOperand()).isUniform()) return false;
  const auto reductionOf = [](AtomicRMWInst::BinOp operation) -> Intrinsic::ID {
    switch (operation) {
      case AtomicRMWInst::Add:
      case AtomicRMWInst::Sub:
        return Intrinsic::vector_reduce_add;
      case AtomicRMWInst::And:
        return Intrinsic::vector_reduce_and;
      case AtomicRMWInst::Or:
        return Intrinsic::vector_reduce_or;
      case AtomicRMWInst::Xor:
        return Intrinsic::vector_reduce_xor;
      case AtomicRMWInst::Min:
        return Intrinsic::vector_reduce_smin;
      case AtomicRMWInst::Max:
        return Intrinsic::vector_reduce_smax;
      case AtomicRMWInst::UMin:
        return Intrinsic::vector_reduce_umin;
      case AtomicRMWInst::UMax:
        return Intrinsic::vector_reduce_umax;
      default:
        return Intrinsic::not_intrinsic;
    }
  };
  const Intrinsic::ID reduction = reductionOf(atomic.getOperation());
  if (reduction == Intrinsic::not_intrinsic) return false;
  IRBuilder<>& builder = code.builder;
  Value* neutral =
      builder.CreateVectorSplat(code.layout.width(), getReductionIdentity(reduction, atomic.getType(), {}));
  Value* total = builder.CreateUnaryIntrinsic(
      reduction, builder.CreateSelect(code.maskVector(), code.vector(atomic.getValOperand()), neutral));
  builder.CreateAtomicRMW(atomic.getOperation(), code.base(atomic.getPointerOperand()), total, atomic.getAlign(),
                          atomic.getOrdering(), atomic.getSyncScopeID());
  return true;
}

bool widenUnreadAtomic(WideCode& code, const AtomicRMWInst& atomic) {
  if (!atomic.use_empty()) return false;
  if (combineAtomic(code, atomic)) return true;
  // Elsewhere the lock takes far longer than a loop over the lanes.
  if (atomic.getPointerAddressSpace() != kLocalSpace) return false;
  updateEachLane(code, atomic);
  return true;
}

Values widenAccess(WideCode& code, LikelyStrides& strides, Remarks& remarks, const Access& access) {
  const Values stored = access.isStore() ? code.components(access.instruction.getOperand(0)) : Values();
  const std::optional<LikelyStride> likely = strides.of(access.pointer);
  if (likely && access.suitsWideAccess(likely->stride, code.isa)) {
    const Speculation addresses = speculate(code, strides, access.pointer);
    if (!access.isStore()) return loadStrided(code, access, addresses, likely->stride);
    storeStrided(code, access, addresses, likely->stride, stored);
    return {};
  }
  if (Value* picked = access.isStore() ? nullptr : loadFromTable(code, access)) return {picked};
  // Lanes that store to one place are usually a single one.
  const bool sharesAddress = code.shapes.of(access.pointer).isUniformInRow();
  if (!sharesAddress) remarks.scatteredAccess(access, strides);
  if (!access.isStore()) return gather(code, access, Favour::Speed);
  scatter(code, access, stored, sharesAddress ? Favour::Size : Favour::Speed);
  return {};
}

}  // namespace

Values widenMemoryAccess(WideCode& code, LikelyStrides& strides, Remarks& remarks, const Instruction& instruction) {
  if (const auto* load = dyn_cast<LoadInst>(&instruction); load && code.shapes.of(load).isLinear)
    return loadRows(code, *load);
  const auto isUniform = [&](const Value* operand) { return code.shapes.of(operand).isUniform(); };
  if (isa<StoreInst>(instruction) && all_of(instruction.operand_values(), isUniform))
    return widenLinear(code, instruction);

  if (const auto* atomic = dyn_cast<AtomicRMWInst>(&instruction); atomic && widenUnreadAtomic(code, *atomic))
    return {PoisonValue::get(code.vectorOf(atomic->getType()))};
  const std::optional<Access> access = Access::of(instruction);
  if (!access) {
    remarks.scalarised(instruction);
    return replicate(code, instruction);
  }
  // Masked accesses cannot be volatile, so fences that emit no instruction keep them in their place.
  const auto pin = [&] {
    if (instruction.isVolatile()) code.builder.CreateFence(AtomicOrdering::AcquireRelease, SyncScope::SingleThread);
  };
  pin();
  Values results = widenAccess(code, strides, remarks, *access);
  pin();
  return results;
}

}  // namespace treadle::compiler
