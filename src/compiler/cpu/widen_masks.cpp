#include "compiler/cpu/widen_masks.hpp"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/PatternMatch.h>

#include "compiler/passes/call_graph.hpp"

namespace treadle::compiler {
namespace {

using namespace llvm;
using namespace llvm::PatternMatch;

bool isMask(const Value* value) { return value->getType()->isVectorTy() && value->getType()->isIntOrIntVectorTy(1); }

class MaskWidener {
 public:
  void replaceUses(Instruction& mask) {
    Value* wide = widen(&mask);
    DenseMap<BasicBlock*, Value*> narrowed;
    for (Use& use : make_early_inc_range(mask.uses())) {
      auto* user = cast<Instruction>(use.getUser());
      BasicBlock* block = user->getParent();
      if (user == wide || isa<PHINode>(user) || (block == mask.getParent() && !isa<PHINode>(mask))) continue;
      Value*& narrow = narrowed[block];
      if (!narrow) narrow = IRBuilder<>(block, block->getFirstInsertionPt()).CreateIsNeg(wide);
      use.set(narrow);
    }
  }

 private:
  Value* widen(Value* mask) {
    Type* type = mask->getType()->getWithNewBitWidth(32);
    auto* instruction = dyn_cast<Instruction>(mask);
    if (isa<Constant>(mask)) return IRBuilder<>(mask->getContext()).CreateSExt(mask, type);
    if (Value* known = wide_.lookup(mask)) return known;
    if (!instruction) {
      BasicBlock& entry = cast<Argument>(mask)->getParent()->getEntryBlock();
      return wide_[mask] = IRBuilder<>(&entry, entry.begin()).CreateSExt(mask, type);
    }
    if (auto* phi = dyn_cast<PHINode>(mask)) {
      PHINode* wide = PHINode::Create(type, phi->getNumIncomingValues(), phi->getName(), phi->getIterator());
      wide_[mask] = wide;
      for (const auto [incoming, from] : zip_equal(phi->incoming_values(), phi->blocks()))
        wide->addIncoming(widen(incoming), from);
      return wide;
    }
    Value* wide = widenLogic(*instruction, type);
    return wide_.try_emplace(mask, wide).first->second;
  }

  Value* widenLogic(Instruction& mask, Type* type) {
    IRBuilder<> builder(mask.getNextNode());
    Value* a = nullptr;
    Value* b = nullptr;
    if (match(&mask, m_SpecificICmp(CmpInst::ICMP_SLT, m_Value(a), m_Zero())) && a->getType() == type) return a;
    if (!mask.isBitwiseLogicOp()) return builder.CreateSExt(&mask, type);
    a = widen(mask.getOperand(0));
    b = widen(mask.getOperand(1));
    return builder.CreateBinOp(cast<BinaryOperator>(mask).getOpcode(), a, b);
  }

  DenseMap<Value*, Value*> wide_;
};

}  // namespace

void widenMasks(Function& function) {
  SmallVector<Instruction*> masks;
  for (Instruction& instruction : instructions(function)) {
    // LLVM repeats a comparison in each block that uses it.
    if (!isMask(&instruction) || isa<CmpInst>(instruction)) continue;
    if (isa<PHINode>(instruction) || instruction.isUsedOutsideOfBlock(instruction.getParent()))
      masks.push_back(&instruction);
  }
  MaskWidener widener;
  for (Instruction* mask : masks) widener.replaceUses(*mask);
}

}  // namespace treadle::compiler
