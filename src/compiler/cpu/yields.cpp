#include "compiler/cpu/yields.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "compiler/passes/call_graph.hpp"
#include "compiler/vectorizer/lanes.hpp"

namespace treadle::compiler {
namespace {

using namespace llvm;

bool polls(const Instruction& instruction) {
  if (Function* callee = definedCallee(instruction)) return any_of(instructions(*callee), polls);
  return (instruction.isAtomic() || instruction.isVolatile()) && !instruction.use_empty();
}

/// Whether arithmetic on the loop's own variables decides when it ends.
bool isCounted(const Loop& loop) {
  SmallSetVector<const Value*, 16> trace;
  trace.insert(loop.getLoopLatch()->getTerminator()->getOperand(0));
  for (std::size_t next = 0; next < trace.size(); ++next) {
    const auto* instruction = dyn_cast<Instruction>(trace[next]);
    if (!instruction || !loop.contains(instruction)) continue;
    const bool followsBranch = isa<PHINode>(instruction) && instruction->getParent() != loop.getHeader();
    if (followsBranch || instruction->mayReadFromMemory()) return false;
    trace.insert_range(instruction->operand_values());
  }
  return true;
}

}  // namespace

void yieldInWaitingLoops(Function& function) {
  const DominatorTree dominators(function);
  const LoopInfo loops(dominators);
  SmallVector<std::pair<BasicBlock*, BasicBlock*>> backEdges;
  for (const Loop* loop : loops.getLoopsInPreorder()) {
    const auto hasPoll = [](const BasicBlock* block) { return any_of(*block, polls); };
    if (any_of(loop->blocks(), hasPoll) && !isCounted(*loop))
      backEdges.emplace_back(loop->getLoopLatch(), loop->getHeader());
  }
  for (const auto& [latch, header] : backEdges) {
    IRBuilder<> builder(SplitEdge(latch, header)->getTerminator());
    builder.CreateCall(function.getParent()->getOrInsertFunction(kYieldName, builder.getVoidTy()));
  }
}

}  // namespace treadle::compiler
