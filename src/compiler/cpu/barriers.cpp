#include "compiler/cpu/barriers.hpp"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Transforms/Utils/Local.h>

#include "compiler/passes/call_graph.hpp"
#include "compiler/vectorizer/analysis/shapes.hpp"
#include "compiler/vectorizer/lanes.hpp"

namespace treadle::compiler {
namespace {

using namespace llvm;
using Starts = SmallSetVector<BasicBlock*, 8>;
using Liveness = MapVector<Instruction*, SmallVector<const BasicBlock*, 2>>;

/// In scalar operations: what a store and a load of a slot are worth.
constexpr unsigned kRecomputeBudget = 16;
constexpr unsigned kVectorOperationCost = 3;

/// A phi uses its operand at the end of the predecessor.
BasicBlock* blockOfUse(const Use& use) {
  auto* user = cast<Instruction>(use.getUser());
  return isa<PHINode>(user) ? cast<PHINode>(user)->getIncomingBlock(use) : user->getParent();
}

/// For each value that is live across a barrier, the starts at which it is.
Liveness findLiveValues(Function& function, const Starts& starts) {
  Liveness live;
  for (Instruction& value : instructions(function)) {
    if (isa<AllocaInst>(value)) continue;
    SmallVector<BasicBlock*> pending(map_range(value.uses(), blockOfUse));
    SmallPtrSet<const BasicBlock*, 16> seen{value.getParent()};
    while (!pending.empty()) {
      BasicBlock* block = pending.pop_back_val();
      if (!seen.insert(block).second) continue;
      if (starts.contains(block)) live[&value].push_back(block);
      append_range(pending, predecessors(block));
    }
  }
  return live;
}

class Recomputer {
 public:
  explicit Recomputer(const Shapes& shapes) : shapes_(shapes) {}

  bool isGroupUniform(const Value* value) const { return !made_.contains(value) && shapes_.of(value).isUniform(); }

  /// Gives each other block that uses `value` a copy of its own, if that is cheap.
  void sink(Instruction& value) {
    unsigned cost = 0;
    if (isAvailable(&value) || !isCheap(&value, cost)) return;
    for (Use& use : make_early_inc_range(value.uses())) {
      BasicBlock* block = blockOfUse(use);
      if (block != value.getParent()) use.set(copyInto(*block, &value));
    }
  }

 private:
  bool isAvailable(const Value* value) const { return !isa<Instruction>(value) || isGroupUniform(value); }

  bool isCheap(const Value* value, unsigned& cost) const {
    if (isAvailable(value)) return true;
    const auto* instruction = cast<Instruction>(value);
    cost += value->getType()->isVectorTy() ? kVectorOperationCost : 1;
    if (cost > kRecomputeBudget || instruction->mayReadFromMemory() || !isSafeToSpeculativelyExecute(instruction))
      return false;
    return all_of(instruction->operand_values(), [&](const Value* operand) { return isCheap(operand, cost); });
  }

  Value* copyInto(BasicBlock& block, Value* value) {
    if (isAvailable(value)) return value;
    if (Value* known = copies_.lookup({&block, value})) return known;
    Instruction* copy = cast<Instruction>(value)->clone();
    for (Use& operand : copy->operands()) operand.set(copyInto(block, operand));
    Instruction* firstOwn = firstOwn_.try_emplace(&block, &*block.getFirstInsertionPt()).first->second;
    copy->insertBefore(firstOwn->getIterator());
    made_.insert(copy);
    return copies_[{&block, value}] = copy;
  }

  const Shapes& shapes_;
  DenseMap<std::pair<BasicBlock*, Value*>, Value*> copies_;
  DenseSet<const Value*> made_;  // The analysis knows nothing of these.
  DenseMap<BasicBlock*, Instruction*> firstOwn_;
};

Region collectRegion(BasicBlock* start, const Starts& starts) {
  Region region;
  region.blocks.insert(start);
  for (std::size_t next = 0; next < region.blocks.size(); ++next) {
    for (BasicBlock* successor : successors(region.blocks[next])) {
      if (!starts.contains(successor)) region.blocks.insert(successor);
    }
  }
  return region;
}

}  // namespace

Regions splitAtBarriers(Function& function, ArrayRef<Shape> parameters) {
  Starts starts;
  starts.insert(&function.getEntryBlock());
  const auto splitAt = [&](StringRef name) {
    for (CallInst* call : instructionsOf<CallInst>(function)) {
      if (calleeName(*call) != name) continue;
      starts.insert(call->getParent()->splitBasicBlock(call, "resume"));
      call->eraseFromParent();
    }
  };
  splitAt(kBarrierName);
  Regions result{.firstYield = static_cast<unsigned>(starts.size())};
  splitAt(kYieldName);
  const bool yields = starts.size() > result.firstYield;
  for (BasicBlock* start : starts) result.regions.push_back(collectRegion(start, starts));
  if (starts.size() == 1) return result;

  const Shapes shapes(function, parameters, Shapes::Across::Vectors);
  result.movesTogether =
      !yields && none_of(starts, [&](const BasicBlock* start) { return shapes.isUnderDivergentControl(*start); });
  Recomputer recomputer(shapes);
  for (const auto& entry : findLiveValues(function, starts)) recomputer.sink(*entry.first);
  const SmallVector<Instruction*> all = instructionsOf<Instruction>(function);
  for (Instruction* instruction : reverse(all)) {
    if (isInstructionTriviallyDead(instruction)) instruction->eraseFromParent();
  }

  DenseMap<const BasicBlock*, Region*> regionAt;
  for (Region& region : result.regions) regionAt[region.blocks.front()] = &region;
  for (const auto& [value, liveAt] : findLiveValues(function, starts)) {
    for (const BasicBlock* start : liveAt) regionAt[start]->inputs.push_back(result.carried.size());
    // After a yield, vectors may be in different iterations of any loop.
    result.carried.push_back(
        {DemoteRegToStack(*value), value->getParent(), !yields && recomputer.isGroupUniform(value)});
  }
  return result;
}

}  // namespace treadle::compiler
