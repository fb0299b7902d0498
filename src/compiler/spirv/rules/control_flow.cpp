// Blocks, branches and calls. One block of SPIR-V is one of LLVM, so no other rule may start a block.
#include "compiler/spirv/rules/rules.hpp"

namespace treadle::compiler::spirv {
namespace {

llvm::BasicBlock* target(const Operation& op, std::size_t index) { return op.translation.block(op.word(index)); }

llvm::Value* label(const Operation& op) {
  op.builder.SetInsertPoint(op.translation.block(op.id()));
  return nullptr;
}

llvm::Value* switchOn(const Operation& op) {
  auto* type = llvm::cast<llvm::IntegerType>(op[0]->getType());
  const std::size_t literalWords = llvm::divideCeil(type->getBitWidth(), 32);
  llvm::SwitchInst* choice = op.builder.CreateSwitch(op[0], target(op, 1));
  for (std::size_t index = 2; index < op.size(); index += literalWords + 1) {
    choice->addCase(op.builder.getInt(op.literal(index, type)), target(op, index + literalWords));
  }
  return choice;
}

llvm::Value* callFunction(const Operation& op) {
  auto* callee = llvm::cast<llvm::Function>(op[0]);
  llvm::SmallVector<llvm::Value*> arguments;
  for (const Id argument : op.from(1)) arguments.push_back(op.translation.value(argument));
  llvm::CallInst* call = op.builder.CreateCall(callee, arguments);
  call->setCallingConv(callee->getCallingConv());
  call->setAttributes(callee->getAttributes());
  return call;
}

}  // namespace

Rules controlFlowRules() {
  return {
      {Op::OpLabel, label},
      // Its values may come later in the function, so the reader adds them at the end.
      {Op::OpPhi, [](const Operation& op) { return op.builder.CreatePHI(op.type(), op.size() / 2); }},
      {Op::OpBranch, [](const Operation& op) { return op.builder.CreateBr(target(op, 0)); }},
      {Op::OpBranchConditional,
       [](const Operation& op) { return op.builder.CreateCondBr(op[0], target(op, 1), target(op, 2)); }},
      {Op::OpSwitch, switchOn},
      {Op::OpReturn, [](const Operation& op) { return op.builder.CreateRetVoid(); }},
      {Op::OpReturnValue, [](const Operation& op) { return op.builder.CreateRet(op[0]); }},
      {Op::OpUnreachable, [](const Operation& op) { return op.builder.CreateUnreachable(); }},
      {Op::OpFunctionCall, callFunction},
      {Op::OpExpectKHR, [](const Operation& op) { return op[0]; }},
      {Op::OpAssumeTrueKHR, ignore},
      {Op::OpLoopMerge, ignore},
      {Op::OpSelectionMerge, ignore},
      {Op::OpNop, ignore},
  };
}

}  // namespace treadle::compiler::spirv
