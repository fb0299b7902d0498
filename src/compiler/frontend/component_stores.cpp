#include "compiler/frontend/component_stores.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

#include "compiler/address_spaces.hpp"

namespace treadle::compiler {
namespace {

/// The load of the vector's old value, if `store` writes that value back with some components replaced.
llvm::LoadInst* findOldValue(llvm::StoreInst& store) {
  auto* update = llvm::dyn_cast<llvm::Instruction>(store.getValueOperand());
  if (!llvm::isa_and_present<llvm::InsertElementInst, llvm::ShuffleVectorInst>(update)) return nullptr;
  auto* load = llvm::dyn_cast<llvm::LoadInst>(update->getOperand(0));
  if (load == nullptr || load->getPointerOperand() != store.getPointerOperand()) return nullptr;
  if (load->getType() != update->getType() || !load->hasOneUse() || !update->hasOneUse()) return nullptr;
  if (load->getParent() != store.getParent()) return nullptr;
  const auto between = llvm::make_range(std::next(load->getIterator()), store.getIterator());
  return llvm::none_of(between, std::mem_fn(&llvm::Instruction::mayWriteToMemory)) ? load : nullptr;
}

void storeComponent(llvm::StoreInst& whole, llvm::Value* index, llvm::Value* component) {
  llvm::IRBuilder<> builder(&whole);
  llvm::Type* type = component->getType();
  const auto* known = llvm::dyn_cast<llvm::ConstantInt>(index);
  const std::uint64_t offset = type->getScalarSizeInBits() / 8 * (known != nullptr ? known->getZExtValue() : 1);
  llvm::Value* address =
      builder.CreateInBoundsGEP(type, whole.getPointerOperand(), builder.CreateZExt(index, builder.getInt64Ty()));
  builder.CreateAlignedStore(component, address, llvm::commonAlignment(whole.getAlign(), offset), whole.isVolatile());
}

void storeComponents(llvm::StoreInst& whole, llvm::ShuffleVectorInst& shuffle) {
  llvm::IRBuilder<> builder(&whole);
  const llvm::ArrayRef<int> mask = shuffle.getShuffleMask();
  const int length = static_cast<int>(mask.size());
  for (int i = 0; i < length; ++i) {
    if (mask[i] == i || mask[i] == llvm::PoisonMaskElem) continue;
    llvm::Value* component = builder.CreateExtractElement(shuffle.getOperand(mask[i] / length), mask[i] % length);
    storeComponent(whole, builder.getInt64(i), component);
  }
}

}  // namespace

void narrowComponentStores(llvm::Function& function) {
  for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
    auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction);
    if (store == nullptr || store->getPointerAddressSpace() == kPrivateSpace) continue;
    llvm::LoadInst* load = findOldValue(*store);
    if (load == nullptr) continue;

    auto* update = llvm::cast<llvm::Instruction>(store->getValueOperand());
    if (auto* shuffle = llvm::dyn_cast<llvm::ShuffleVectorInst>(update)) {
      // `*p = p->wzyx` and the like assign the whole vector.
      if (llvm::isa<llvm::UndefValue>(shuffle->getOperand(1))) continue;
      storeComponents(*store, *shuffle);
    } else {
      storeComponent(*store, update->getOperand(2), update->getOperand(1));
    }
    store->eraseFromParent();
    update->eraseFromParent();
    if (load->use_empty()) load->eraseFromParent();
  }
}

}  // namespace treadle::compiler
