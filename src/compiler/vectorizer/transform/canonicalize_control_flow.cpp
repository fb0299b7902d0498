#include "compiler/vectorizer/transform/canonicalize_control_flow.hpp"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

#include "compiler/passes/call_graph.hpp"
#include "compiler/passes/optimizer.hpp"

namespace treadle::compiler {
namespace {

using namespace llvm;

void createUndefinedReturn(BasicBlock* block) {
  Type* type = block->getParent()->getReturnType();
  ReturnInst::Create(block->getContext(), type->isVoidTy() ? nullptr : PoisonValue::get(type), block);
}

void returnInsteadOfUnreachable(Function& function) {
  for (UnreachableInst* end : instructionsOf<UnreachableInst>(function)) {
    BasicBlock* block = end->getParent();
    end->eraseFromParent();
    createUndefinedReturn(block);
  }
}

void removeRedundantBranches(Function& function) {
  for (BranchInst* branch : instructionsOf<BranchInst>(function)) {
    if (branch->isConditional() && branch->getSuccessor(0) == branch->getSuccessor(1)) {
      ConstantFoldTerminator(branch->getParent());
    }
  }
}

/// Gives each endless loop an exit that is never taken.
void endEndlessLoops(Function& function) {
  const DominatorTree dominators(function);
  const LoopInfo loops(dominators);
  for (const Loop* loop : loops) {
    if (!loop->hasNoExitBlocks()) continue;
    BasicBlock* last = loop->getLoopLatch();
    BasicBlock* latch = BasicBlock::Create(function.getContext(), "endless", &function);
    BasicBlock* never = BasicBlock::Create(function.getContext(), "never", &function);
    last->getTerminator()->replaceSuccessorWith(loop->getHeader(), latch);
    loop->getHeader()->replacePhiUsesWith(last, latch);
    BranchInst::Create(loop->getHeader(), never, ConstantInt::getTrue(function.getContext()), latch);
    createUndefinedReturn(never);
  }
}

struct LoopEdges {
  BasicBlock* header;
  BasicBlock* latch;
  BasicBlock* exit;
};

/// Moves the merging of what `phi` gets from `sources` into `latch`.
void mergeInLatch(PHINode& phi, ArrayRef<BasicBlock*> sources, BasicBlock* latch) {
  PHINode* merged = PHINode::Create(phi.getType(), sources.size(), phi.getName(), latch);
  for (BasicBlock* source : sources) {
    const bool arrives = phi.getBasicBlockIndex(source) >= 0;
    Value* value =
        arrives ? phi.removeIncomingValue(source, /*DeletePHIIfEmpty=*/false) : PoisonValue::get(phi.getType());
    merged->addIncoming(value, source);
  }
  phi.addIncoming(merged, latch);
}

/// Sends the back edge and all exits through a new latch, with a flag that says which it was.
void exitAtLatch(const LoopEdges& loop) {
  SmallSetVector<BasicBlock*, 4> sources(from_range, predecessors(loop.exit));
  sources.insert(loop.latch);
  if (sources.size() == 1) return;

  BasicBlock* latch = BasicBlock::Create(loop.exit->getContext(), "latch", loop.exit->getParent(), loop.exit);
  for (PHINode& phi : loop.header->phis()) mergeInLatch(phi, sources.getArrayRef(), latch);
  for (PHINode& phi : loop.exit->phis()) mergeInLatch(phi, sources.getArrayRef(), latch);

  IRBuilder<> builder(latch);
  PHINode* stays = builder.CreatePHI(builder.getInt1Ty(), sources.size(), "stays");
  builder.CreateCondBr(stays, loop.header, loop.exit)->setDebugLoc(loop.latch->getTerminator()->getDebugLoc());
  for (BasicBlock* source : sources) {
    auto* branch = cast<BranchInst>(source->getTerminator());
    const bool repeats = source == loop.latch;
    if (!repeats || !is_contained(branch->successors(), loop.exit)) {
      stays->addIncoming(builder.getInt1(repeats), source);
      branch->replaceSuccessorWith(repeats ? loop.header : loop.exit, latch);
      continue;
    }
    builder.SetInsertPoint(branch);
    Value* condition = branch->getCondition();
    stays->addIncoming(branch->getSuccessor(0) == loop.header ? condition : builder.CreateNot(condition), source);
    builder.CreateBr(latch);
    branch->eraseFromParent();
  }
}

/// Innermost first: an inner loop's latch may be the block that an outer loop repeats from.
void exitAtLatches(Function& function) {
  const DominatorTree dominators(function);
  const LoopInfo loops(dominators);
  SmallVector<LoopEdges> edges;
  for (const Loop* loop : loops.getLoopsInPreorder()) {
    edges.push_back({loop->getHeader(), loop->getLoopLatch(), loop->getUniqueExitBlock()});
  }
  for (const LoopEdges& loop : reverse(edges)) exitAtLatch(loop);
}

void splitForwardCriticalEdges(Function& function) {
  const DominatorTree dominators(function);
  SmallVector<std::pair<BranchInst*, unsigned>> edges;
  for (BranchInst* branch : instructionsOf<BranchInst>(function)) {
    for (unsigned index = 0; index < branch->getNumSuccessors(); ++index) {
      if (!dominators.dominates(branch->getSuccessor(index), branch->getParent())) edges.emplace_back(branch, index);
    }
  }
  for (const auto& [branch, index] : edges) SplitCriticalEdge(branch, index);
}

}  // namespace

void canonicalizeControlFlow(Function& function, Optimizer& optimizer) {
  removeUnreachableBlocks(function);
  optimizer.run(function, "lower-switch");
  returnInsteadOfUnreachable(function);
  removeRedundantBranches(function);
  optimizer.run(function, "fix-irreducible,loop-simplify");
  endEndlessLoops(function);
  optimizer.run(function, "mergereturn,unify-loop-exits,lcssa");
  exitAtLatches(function);
  splitForwardCriticalEdges(function);
}

}  // namespace treadle::compiler
