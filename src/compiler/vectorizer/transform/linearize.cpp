#include "compiler/vectorizer/transform/linearize.hpp"

#include <llvm/Analysis/PostDominators.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include <set>

#include "compiler/passes/emit_control.hpp"
#include "compiler/vectorizer/analysis/shapes.hpp"
#include "compiler/vectorizer/lanes.hpp"

namespace treadle::compiler {
namespace {

using namespace llvm;
using namespace llvm::PatternMatch;

/// Up to this many instructions are cheaper to run with no lane on than to test for that.
constexpr std::size_t kCheapBlock = 10;

/// The positions of the blocks at which other lanes wait.
using Deferred = std::set<unsigned>;

struct Node {
  BasicBlock* block = nullptr;
  BasicBlock* entrance = nullptr;  // Takes the block's incoming edges, computes its mask, and may skip it.
  Deferred deferred;
  Value* mask = nullptr;
  AllocaInst* arrivals = nullptr;  // Collects the masks of a join's predecessors.
  bool hasLaneOn = false;
  SmallVector<BasicBlock*, 2> predecessors;
};

/// What a predecessor of a join must assign on leaving.
struct Assignment {
  AllocaInst* variable;
  WeakTrackingVH value;
  enum class Kind : std::uint8_t { Always, IfAnyLane, Blend } kind;
};

class Linearizer {
 public:
  Linearizer(Function& function, const Shapes& shapes)
      : function_(function), shapes_(shapes), postDominators_(function), builder_(function.getContext()) {}

  void run() {
    orderBlocks();
    for (const Node& node : nodes_) demotePhis(node);
    for (Node& node : nodes_) addEntrance(node);
    for (Node& node : nodes_) {
      enter(node);
      assign(node);
      leave(node);
    }
    DominatorTree dominators(function_);
    PromoteMemToReg(variables_, dominators);
    for (SelectInst* blend : blends_) {
      if (!isa<UndefValue>(blend->getFalseValue())) continue;
      blend->replaceAllUsesWith(blend->getTrueValue());
      blend->eraseFromParent();
    }
  }

 private:
  /// A topological order in which all that a block dominates follows it without a gap.
  void orderBlocks() {
    DenseMap<const BasicBlock*, SmallVector<BasicBlock*, 2>> children;
    for (BasicBlock* block : shapes_.blocks().drop_front()) children[dominatorOf(block)].push_back(block);
    for (SmallVector<BasicBlock*> stack{&function_.getEntryBlock()}; !stack.empty();) {
      BasicBlock* block = stack.pop_back_val();
      position_[block] = nodes_.size();
      nodes_.push_back({.block = block, .predecessors = SmallVector<BasicBlock*, 2>(predecessors(block))});
      append_range(stack, reverse(children[block]));
    }
  }

  BasicBlock* dominatorOf(const BasicBlock* block) const {
    return shapes_.dominators().getNode(block)->getIDom()->getBlock();
  }

  Node& nodeOf(const BasicBlock* block) { return nodes_[position_.at(block)]; }
  bool isHeader(const Node& node) const { return shapes_.loops().isLoopHeader(node.block); }
  bool isJoin(const Node& node) const { return node.predecessors.size() > 1 && !isHeader(node); }

  const Loop* loopLatchedBy(const BasicBlock* block) const {
    const Loop* loop = shapes_.loops().getLoopFor(block);
    return loop && is_contained(nodes_[position_.at(loop->getHeader())].predecessors, block) ? loop : nullptr;
  }

  /// A variable that has `initial` whenever control heads for `join` anew.
  AllocaInst* createJoinVariable(const Node& join, Constant* initial) {
    builder_.SetInsertPoint(dominatorOf(join.block)->getTerminator());
    AllocaInst* variable = variables_.emplace_back(createVariable(builder_, initial->getType()));
    builder_.CreateStore(initial, variable);
    return variable;
  }

  void demotePhis(const Node& node) {
    if (!isJoin(node)) return;
    for (PHINode& phi : make_early_inc_range(node.block->phis())) {
      auto kind = shapes_.isDivergentJoin(*node.block) ? Assignment::Kind::Blend : Assignment::Kind::IfAnyLane;
      if (soleDefinedValue(phi)) kind = Assignment::Kind::Always;
      AllocaInst* variable = createJoinVariable(node, PoisonValue::get(phi.getType()));
      for (const auto [value, from] : zip_equal(phi.incoming_values(), phi.blocks())) {
        if (!isa<UndefValue>(value)) assignments_[from].push_back({variable, value.get(), kind});
      }
      builder_.SetInsertPoint(node.block, node.block->getFirstInsertionPt());
      phi.replaceAllUsesWith(builder_.CreateLoad(phi.getType(), variable));
      phi.eraseFromParent();
    }
  }

  void addEntrance(Node& node) {
    const bool leavesLoop = node.predecessors.size() == 1 && loopLatchedBy(node.predecessors[0]);
    if (node.predecessors.empty() || isHeader(node) || leavesLoop) return;
    for (PHINode& phi : make_early_inc_range(node.block->phis())) {
      phi.replaceAllUsesWith(phi.getIncomingValue(0));
      phi.eraseFromParent();
    }
    node.entrance =
        BasicBlock::Create(function_.getContext(), node.block->getName() + ".entrance", &function_, node.block);
    if (isJoin(node) && !postDominators_.dominates(node.block, dominatorOf(node.block))) {
      node.arrivals = createJoinVariable(node, builder_.getFalse());
    }
  }

  /// Finds the block's mask, and skips the block if that is worthwhile or necessary.
  void enter(Node& node) {
    if (node.entrance) {
      builder_.SetInsertPoint(node.entrance);
      builder_.SetCurrentDebugLocation({});
      if (isJoin(node)) maskJoin(node);
      if (node.hasLaneOn || !needsLaneOn(node)) {
        builder_.CreateBr(node.block);
      } else {
        builder_.CreateCondBr(createLaneIntrinsic(builder_, LaneIntrinsic::Any, node.mask), node.block,
                              defer(node.deferred));
        node.hasLaneOn = true;
      }
    } else if (isHeader(node)) {
      enterLoop(node);
    } else if (node.predecessors.empty()) {
      node.mask = builder_.getTrue();
      node.hasLaneOn = true;
    }
    if (!match(node.mask, m_One())) {
      builder_.SetInsertPoint(node.block, node.block->getFirstInsertionPt());
      createLaneIntrinsic(builder_, LaneIntrinsic::Mask, node.mask);
    }
  }

  void maskJoin(Node& node) {
    const Loop* loop = shapes_.loops().getLoopFor(node.block);
    const Node* twin = node.arrivals ? nullptr : &nodeOf(dominatorOf(node.block));
    if (node.deferred.empty()) twin = loop ? &nodeOf(loop->getHeader()) : &nodes_.front();
    node.mask = twin ? twin->mask : builder_.CreateLoad(builder_.getInt1Ty(), node.arrivals);
    node.hasLaneOn = twin && twin->hasLaneOn;
  }

  bool needsLaneOn(const Node& node) const {
    const BasicBlock& block = *node.block;
    const auto isHarmless = [](const Instruction& instruction) {
      // The only private accesses that go straight to a variable are this pass's own.
      const Value* pointer = getLoadStorePointerOperand(&instruction);
      if (pointer) return isa<AllocaInst>(pointer);
      const bool isSlow = instruction.isIntDivRem() || instruction.getOpcode() == Instruction::FDiv ||
                          match(&instruction, m_Sqrt(m_Value()));
      return instruction.isTerminator() || (!isSlow && isSafeToSpeculativelyExecute(&instruction));
    };
    const auto decidesJoin = [](const Assignment& assignment) {
      return assignment.kind == Assignment::Kind::IfAnyLane;
    };
    const BasicBlock* next = block.getSingleSuccessor();
    const bool steers = next ? shapes_.loops().isLoopHeader(next) : !shapes_.branchesDivergently(block);
    return steers || block.size() > kCheapBlock || !all_of(block, isHarmless) ||
           any_of(assignments_.lookup(&block), decidesJoin);
  }

  void enterLoop(Node& header) {
    BasicBlock* preheader = dominatorOf(header.block);
    const BasicBlock* latch = header.predecessors[header.predecessors[0] == preheader ? 1 : 0];
    header.mask = nodeOf(preheader).mask;
    header.hasLaneOn = true;
    header.deferred.clear();
    if (!shapes_.branchesDivergently(*latch)) return;
    PHINode* running = PHINode::Create(builder_.getInt1Ty(), 2, "running", header.block->begin());
    running->addIncoming(header.mask, preheader);
    header.mask = running;
  }

  Value* createBlend(Value* mask, Value* value, Value* old) {
    return blends_.emplace_back(builder_.Insert(SelectInst::Create(mask, value, old)));
  }

  void assign(const Node& node) {
    builder_.SetInsertPoint(node.block->getTerminator());
    for (const Assignment& assignment : assignments_.lookup(node.block)) {
      Value* value = assignment.value;
      if (assignment.kind == Assignment::Kind::Blend) {
        value = createBlend(node.mask, value, builder_.CreateLoad(value->getType(), assignment.variable));
      }
      builder_.CreateStore(value, assignment.variable);
    }
    const BasicBlock* next = node.block->getSingleSuccessor();
    if (AllocaInst* arrivals = next ? nodeOf(next).arrivals : nullptr) {
      builder_.CreateStore(builder_.CreateOr(node.mask, builder_.CreateLoad(builder_.getInt1Ty(), arrivals)), arrivals);
    }
  }

  /// Goes on at the first of `targets`, which must remember the rest.
  BasicBlock* defer(const Deferred& targets) {
    Node& next = nodes_[*targets.begin()];
    next.deferred.insert(std::next(targets.begin()), targets.end());
    return next.entrance ? next.entrance : next.block;
  }

  /// The lanes of `node` that take one edge of its branch. The condition may be poison in the others.
  Value* createEdgeMask(const Node& node, Value* frozenCondition, unsigned edge) {
    Value* taken = edge == 0 ? frozenCondition : builder_.CreateNot(frozenCondition);
    return match(node.mask, m_One()) ? taken : builder_.CreateAnd(node.mask, taken);
  }

  void leave(const Node& node) {
    auto* branch = dyn_cast<BranchInst>(node.block->getTerminator());
    if (!branch) return;
    builder_.SetInsertPoint(branch);
    if (const Loop* loop = loopLatchedBy(node.block)) {
      leaveLoop(*loop, node, *branch);
      return;
    }
    const bool diverges = shapes_.branchesDivergently(*node.block);
    Value* condition = diverges ? builder_.CreateFreeze(branch->getCondition()) : nullptr;
    Deferred all = node.deferred;
    for (unsigned edge = 0; edge < branch->getNumSuccessors(); ++edge) {
      const unsigned position = position_.at(branch->getSuccessor(edge));
      nodes_[position].mask = diverges ? createEdgeMask(node, condition, edge) : node.mask;
      nodes_[position].hasLaneOn = !diverges && node.hasLaneOn;
      all.insert(position);
      if (diverges) continue;
      Deferred targets = node.deferred;
      targets.insert(position);
      branch->setSuccessor(edge, defer(targets));
    }
    if (!diverges) return;
    builder_.CreateBr(defer(all));
    branch->eraseFromParent();
  }

  /// A divergent loop goes on while any lane does, and keeps what each lane had in its last iteration.
  void leaveLoop(const Loop& loop, const Node& latch, BranchInst& branch) {
    BasicBlock* header = loop.getHeader();
    const unsigned backEdge = branch.getSuccessor(0) == header ? 0 : 1;
    const Node& preheader = nodeOf(dominatorOf(header));
    Node& exit = nodeOf(branch.getSuccessor(1 - backEdge));
    exit.mask = preheader.mask;
    exit.hasLaneOn = true;
    exit.deferred = preheader.deferred;
    if (!shapes_.branchesDivergently(*latch.block)) return;

    for (PHINode& result : exit.block->phis()) {
      auto* value = dyn_cast<Instruction>(result.getIncomingValue(0));
      if (!value || !loop.contains(value)) continue;
      PHINode* kept = PHINode::Create(value->getType(), 2, "kept", header->begin());
      result.setIncomingValue(0, builder_.CreateSelect(latch.mask, value, kept));
      kept->addIncoming(PoisonValue::get(value->getType()), preheader.block);
      kept->addIncoming(result.getIncomingValue(0), latch.block);
    }
    Value* stays = createEdgeMask(latch, builder_.CreateFreeze(branch.getCondition()), backEdge);
    cast<PHINode>(nodeOf(header).mask)->addIncoming(stays, latch.block);
    builder_.CreateCondBr(createLaneIntrinsic(builder_, LaneIntrinsic::Any, stays), header, exit.block);
    branch.eraseFromParent();
  }

  Function& function_;
  const Shapes& shapes_;
  PostDominatorTree postDominators_;
  IRBuilder<> builder_;
  std::vector<Node> nodes_;
  DenseMap<const BasicBlock*, unsigned> position_;
  DenseMap<const BasicBlock*, SmallVector<Assignment, 2>> assignments_;
  SmallVector<AllocaInst*> variables_;
  SmallVector<SelectInst*> blends_;
};

}  // namespace

void linearize(Function& function, const Shapes& shapes) {
  const auto diverges = [&](const BasicBlock& block) { return shapes.branchesDivergently(block); };
  if (any_of(function, diverges)) Linearizer(function, shapes).run();
}

}  // namespace treadle::compiler
