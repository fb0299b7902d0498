#include "compiler/passes/emit_control.hpp"

#include <llvm/IR/MDBuilder.h>

namespace treadle::compiler {

using namespace llvm;

BasicBlock* appendBlock(IRBuilderBase& builder, const Twine& name) {
  BasicBlock* current = builder.GetInsertBlock();
  return BasicBlock::Create(builder.getContext(), name, current->getParent(), current->getNextNode());
}

Values emitChoice(IRBuilderBase& builder, Value* condition, function_ref<Values()> likely,
                  function_ref<Values()> unlikely) {
  if (const auto* known = dyn_cast<ConstantInt>(condition)) return known->isOne() ? likely() : unlikely();
  BasicBlock* join = appendBlock(builder, "join");
  BasicBlock* slow = appendBlock(builder, "slow");
  BasicBlock* fast = appendBlock(builder, "fast");
  builder.CreateCondBr(condition, fast, slow, MDBuilder(builder.getContext()).createLikelyBranchWeights());

  const auto emitArm = [&](BasicBlock*& block, function_ref<Values()> arm) {
    builder.SetInsertPoint(block);
    Values results = arm();
    block = builder.GetInsertBlock();
    builder.CreateBr(join);
    return results;
  };
  const Values fastResults = emitArm(fast, likely);
  const Values slowResults = emitArm(slow, unlikely);

  builder.SetInsertPoint(join);
  Values results;
  for (const auto [fastResult, slowResult] : zip_equal(fastResults, slowResults)) {
    PHINode* phi = builder.CreatePHI(fastResult->getType(), 2);
    phi->addIncoming(fastResult, fast);
    phi->addIncoming(slowResult, slow);
    results.push_back(phi);
  }
  return results;
}

void emitLoop(IRBuilderBase& builder, Value* begin, Value* end, std::uint64_t step, function_ref<void(Value*)> body) {
  const auto* first = dyn_cast<ConstantInt>(begin);
  const auto* limit = dyn_cast<ConstantInt>(end);
  if (first && limit && first->getZExtValue() + step >= limit->getZExtValue()) {
    body(begin);
    return;
  }
  BasicBlock* before = builder.GetInsertBlock();
  BasicBlock* header = appendBlock(builder, "loop");
  builder.CreateBr(header);
  builder.SetInsertPoint(header);
  PHINode* counter = builder.CreatePHI(begin->getType(), 2);
  counter->addIncoming(begin, before);
  body(counter);
  Value* next = builder.CreateAdd(counter, ConstantInt::get(begin->getType(), step), "", /*HasNUW=*/true);
  counter->addIncoming(next, builder.GetInsertBlock());
  BasicBlock* after = appendBlock(builder, "loop.end");
  builder.CreateCondBr(builder.CreateICmpULT(next, end), header, after);
  builder.SetInsertPoint(after);
}

Value* createRangeTest(IRBuilderBase& builder, Value* pointer, Value* start, Value* bytes) {
  Value* address = builder.CreatePtrToInt(pointer, builder.getInt64Ty());
  Value* offset = builder.CreateSub(address, builder.CreatePtrToInt(start, builder.getInt64Ty()));
  return builder.CreateICmpULE(offset, bytes);
}

AllocaInst* createVariable(IRBuilderBase& builder, Type* type) {
  BasicBlock& entry = builder.GetInsertBlock()->getParent()->getEntryBlock();
  return IRBuilder<>(&entry, entry.begin()).CreateAlloca(type);
}

void emitBefore(Instruction& instruction, function_ref<void(IRBuilder<>&)> emit) {
  BasicBlock* before = instruction.getParent();
  BasicBlock* after = before->splitBasicBlock(&instruction);
  before->getTerminator()->eraseFromParent();
  IRBuilder<> builder(before);
  builder.SetCurrentDebugLocation(instruction.getDebugLoc());
  emit(builder);
  builder.CreateBr(after);
}

}  // namespace treadle::compiler
