#include "compiler/vectorizer/analysis/access.hpp"

#include "compiler/address_spaces.hpp"

namespace treadle::compiler {

using namespace llvm;

std::optional<Access> Access::of(const Instruction& instruction) {
  if (!isa<LoadInst, StoreInst>(instruction) || instruction.isAtomic()) return std::nullopt;
  Type* type = getLoadStoreType(&instruction);
  if (type->isAggregateType()) return std::nullopt;
  const std::uint64_t bits = instruction.getDataLayout().getTypeSizeInBits(type->getScalarType());
  if (!is_contained({8U, 16U, 32U, 64U}, bits)) return std::nullopt;
  const auto elementBytes = static_cast<unsigned>(bits / 8);
  return Access{.instruction = instruction,
                .pointer = getLoadStorePointerOperand(&instruction),
                .element = type->getScalarType(),
                .count = type->isVectorTy() ? cast<FixedVectorType>(type)->getNumElements() : 1,
                .elementBytes = elementBytes,
                .alignment = std::min(getLoadStoreAlignment(&instruction), Align(elementBytes))};
}

bool Access::isInArena() const {
  const unsigned space = pointer->getType()->getPointerAddressSpace();
  return space == kPrivateSpace || space == kLocalSpace;
}

bool Access::suitsWideAccess(std::int64_t stride, const VectorIsa& isa) const {
  if (std::abs(stride) == bytes()) return true;
  if (stride == 0) return !isStore();
  if (stride < 0 || stride % elementBytes != 0) return false;
  const std::int64_t factor = stride / elementBytes;
  // A store must leave the gaps as they are.
  if (isStore() && (factor < count || !(isInArena() || isa.hasMaskRegisters))) return false;
  return factor <= std::max(2 * count, elementBytes < 4 ? 8U : 4U);
}

}  // namespace treadle::compiler
