#include "compiler/passes/call_graph.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

#include <stdexcept>

namespace treadle::compiler {
namespace {

using namespace llvm;

void throwIfFailed(Error error) {
  if (error) throw std::runtime_error("the program's IR is damaged: " + toString(std::move(error)));
}

void visit(Function& function, SmallPtrSetImpl<Function*>& seen, std::vector<Function*>& order) {
  if (!seen.insert(&function).second) return;
  throwIfFailed(function.materialize());
  for (const Instruction& instruction : instructions(function)) {
    if (Function* callee = definedCallee(instruction)) visit(*callee, seen, order);
  }
  order.push_back(&function);
}

bool eraseUnusedVariables(Module& module) {
  bool changed = false;
  for (GlobalVariable& variable : make_early_inc_range(module.globals())) {
    variable.removeDeadConstantUsers();
    if (!variable.use_empty()) continue;
    variable.eraseFromParent();
    changed = true;
  }
  return changed;
}

}  // namespace

StringRef calleeName(const Value& value) {
  const auto* call = dyn_cast<CallInst>(&value);
  return call ? call->getCalledOperand()->getName() : "";
}

Function* definedCallee(const Value& value) {
  const auto* call = dyn_cast<CallInst>(&value);
  Function* callee = call ? call->getCalledFunction() : nullptr;
  return callee && !callee->isDeclaration() ? callee : nullptr;
}

std::vector<Function*> calleesFirst(Function& root) {
  SmallPtrSet<Function*, 32> seen;
  std::vector<Function*> order;
  visit(root, seen, order);
  return order;
}

void keepOnly(Function& root) {
  Module& module = *root.getParent();
  const SmallPtrSet<Function*, 32> reached(from_range, calleesFirst(root));
  for (Function& function : module) {
    if (!reached.contains(&function) && !function.isDeclaration()) function.deleteBody();
  }
  throwIfFailed(module.materializeAll());
  while (eraseUnusedVariables(module)) {
  }
  for (Function& function : make_early_inc_range(module)) {
    if (function.isDeclaration() && function.use_empty()) function.eraseFromParent();
  }
  for (GlobalObject& object : module.global_objects()) {
    object.setComdat(nullptr);
    if (&object != &root && !object.isDeclaration()) object.setLinkage(GlobalValue::InternalLinkage);
  }
}

Function* appendParameter(Function& function, Type* type) {
  SmallVector<Type*> parameters(function.getFunctionType()->params());
  parameters.push_back(type);
  auto* signature = FunctionType::get(function.getReturnType(), parameters, /*isVarArg=*/false);
  Function* longer = Function::Create(signature, function.getLinkage(), "", function.getParent());
  longer->copyAttributesFrom(&function);
  longer->takeName(&function);
  longer->setSubprogram(function.getSubprogram());
  longer->splice(longer->end(), &function);
  for (Argument& argument : function.args()) argument.replaceAllUsesWith(longer->getArg(argument.getArgNo()));
  function.deleteBody();
  return longer;
}

}  // namespace treadle::compiler
