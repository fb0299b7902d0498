#include "compiler/passes/merge_stores.hpp"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/Local.h>

namespace treadle::compiler {
namespace {

using namespace llvm;

constexpr unsigned kMaxAddressDepth = 6;

/// Whether both compute the same from the same values.
bool areTwins(const Value* a, const Value* b, unsigned depth = 0) {
  if (a == b) return true;
  if (depth == kMaxAddressDepth || !isa<GetElementPtrInst, CastInst, BinaryOperator>(a) || !isa<Instruction>(b)) {
    return false;
  }
  const auto* first = cast<Instruction>(a);
  const auto* second = cast<Instruction>(b);
  return first->isSameOperationAs(second) && first->hasSameSubclassOptionalData(second) &&
         all_of(seq(first->getNumOperands()), [&](unsigned index) {
           return areTwins(first->getOperand(index), second->getOperand(index), depth + 1);
         });
}

/// What `arms` all compute, where the builder stands. A value that they all use dominates their join.
Value* computeOnce(IRBuilder<>& builder, ArrayRef<Value*> arms) {
  if (all_equal(arms)) return arms.front();
  Instruction* copy = cast<Instruction>(arms.front())->clone();
  for (Use& operand : copy->operands()) {
    const auto operandOf = [&](Value* arm) { return cast<Instruction>(arm)->getOperand(operand.getOperandNo()); };
    operand.set(computeOnce(builder, SmallVector<Value*>(map_range(arms, operandOf))));
  }
  return builder.Insert(copy);
}

/// The store after which `block` does nothing with memory, and goes on to one successor.
StoreInst* finalStore(BasicBlock& block) {
  if (!block.getSingleSuccessor()) return nullptr;
  for (Instruction& instruction : reverse(block)) {
    if (!instruction.mayReadOrWriteMemory() && !instruction.mayHaveSideEffects()) continue;
    auto* store = dyn_cast<StoreInst>(&instruction);
    return store && store->isSimple() ? store : nullptr;
  }
  return nullptr;
}

bool mergeFinalStores(BasicBlock& join) {
  SmallVector<StoreInst*> stores;
  for (BasicBlock* arm : predecessors(&join)) {
    StoreInst* store = stores.emplace_back(finalStore(*arm));
    if (!store || !store->isSameOperationAs(stores.front()) ||
        !areTwins(store->getPointerOperand(), stores.front()->getPointerOperand())) {
      return false;
    }
  }
  if (stores.size() < 2) return false;

  IRBuilder<> builder(&join, join.begin());
  PHINode* value = builder.CreatePHI(stores.front()->getValueOperand()->getType(), stores.size());
  builder.SetInsertPoint(join.getFirstInsertionPt());
  const auto addressOf = [](StoreInst* store) { return store->getPointerOperand(); };
  Value* address = computeOnce(builder, SmallVector<Value*>(map_range(stores, addressOf)));
  StoreInst* merged = builder.CreateAlignedStore(value, address, stores.front()->getAlign());
  merged->setDebugLoc(stores.front()->getDebugLoc());
  merged->setAAMetadata(stores.front()->getAAMetadata());
  for (StoreInst* store : stores) {
    value->addIncoming(store->getValueOperand(), store->getParent());
    merged->setAAMetadata(merged->getAAMetadata().merge(store->getAAMetadata()));
    store->eraseFromParent();
  }
  return true;
}

}  // namespace

void mergeStores(Function& function) {
  SmallPtrSet<const BasicBlock*, 32> earlier;
  for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&function)) {
    const bool isJoin = all_of(predecessors(block), [&](const BasicBlock* arm) { return earlier.contains(arm); });
    while (isJoin && mergeFinalStores(*block)) {
    }
    earlier.insert(block);
  }
}

}  // namespace treadle::compiler
