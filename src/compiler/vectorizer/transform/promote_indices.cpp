#include "compiler/vectorizer/transform/promote_indices.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IRBuilder.h>

#include "compiler/passes/call_graph.hpp"
#include "compiler/vectorizer/analysis/shapes.hpp"

namespace treadle::compiler {
namespace {

using namespace llvm;

/// Extends to 64 bits, with or without sign.
class Promoter {
 public:
  Promoter(const Shapes& shapes, bool isSigned) : shapes_(shapes), isSigned_(isSigned) {}

  /// Whether the extension passes through all of the strided arithmetic behind `value`.
  bool canPromote(Value* value) const {
    SmallSetVector<Value*, 16> trace;
    trace.insert(value);
    for (std::size_t next = 0; next < trace.size(); ++next) {
      if (isLeaf(trace[next]) || promoted_.contains(trace[next])) continue;
      auto* instruction = dyn_cast<Instruction>(trace[next]);
      if (!instruction || !isExact(*instruction)) return false;
      if (!isa<TruncInst>(instruction)) trace.insert_range(instruction->operand_values());
    }
    return true;
  }

  /// `user` is where a leaf would be extended.
  Value* promote(Value* value, Instruction* user) {
    IRBuilder<> builder(user);
    if (isLeaf(value)) return builder.CreateIntCast(value, builder.getInt64Ty(), isSigned_);
    if (Value* known = promoted_.lookup(value)) return known;

    auto* instruction = cast<Instruction>(value);
    builder.SetInsertPoint(instruction);
    if (isa<TruncInst>(instruction)) return instruction->getOperand(0);
    if (auto* phi = dyn_cast<PHINode>(instruction)) {
      PHINode* wide = builder.CreatePHI(builder.getInt64Ty(), phi->getNumIncomingValues());
      promoted_[value] = wide;
      for (const auto [incoming, from] : zip_equal(phi->incoming_values(), phi->blocks())) {
        const bool isUndefined = isa<UndefValue>(incoming);
        wide->addIncoming(isUndefined ? PoisonValue::get(wide->getType()) : promote(incoming, from->getTerminator()),
                          from);
      }
      return wide;
    }
    Value* a = promote(instruction->getOperand(0), instruction);
    Value* b = promote(instruction->getOperand(1), instruction);
    // A cycle through a phi may have come back to this instruction meanwhile.
    if (Value* known = promoted_.lookup(value)) return known;
    const auto opcode = cast<BinaryOperator>(instruction)->getOpcode();
    return promoted_[value] = builder.CreateBinOp(opcode == Instruction::Or ? Instruction::Add : opcode, a, b);
  }

 private:
  bool isLeaf(const Value* value) const { return shapes_.of(value).isUniformInRow(); }

  bool isExact(const Instruction& instruction) const {
    if (isa<PHINode>(instruction)) return true;
    if (const auto* bitwise = dyn_cast<PossiblyDisjointInst>(&instruction)) return bitwise->isDisjoint();
    if (isa<TruncInst>(instruction)) {
      if (!instruction.getOperand(0)->getType()->isIntegerTy(64)) return false;
    } else if (!isa<OverflowingBinaryOperator>(instruction)) {
      return false;
    }
    return isSigned_ ? instruction.hasNoSignedWrap() : instruction.hasNoUnsignedWrap();
  }

  const Shapes& shapes_;
  bool isSigned_;
  DenseMap<Value*, Value*> promoted_;
};

}  // namespace

void promoteIndices(Function& function, const Shapes& shapes) {
  Promoter withSign(shapes, /*isSigned=*/true);
  Promoter withoutSign(shapes, /*isSigned=*/false);
  for (CastInst* extension : instructionsOf<CastInst>(function)) {
    Value* narrow = extension->getOperand(0);
    if (!isa<SExtInst, ZExtInst>(extension) || !extension->getType()->isIntegerTy(64)) continue;
    if (!shapes.of(narrow).isStrided()) continue;
    const bool isZext = isa<ZExtInst>(extension);
    if ((!isZext || extension->hasNonNeg()) && withSign.canPromote(narrow)) {
      extension->replaceAllUsesWith(withSign.promote(narrow, extension));
    } else if (isZext && withoutSign.canPromote(narrow)) {
      extension->replaceAllUsesWith(withoutSign.promote(narrow, extension));
    }
  }
}

}  // namespace treadle::compiler
