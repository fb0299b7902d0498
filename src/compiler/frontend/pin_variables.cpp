#include "compiler/frontend/pin_variables.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

namespace treadle::compiler {

using namespace llvm;

void pinVariables(Function& function) {
  if (!function.getSubprogram()) return;
  SmallPtrSet<const Value*, 16> variables;
  for (const Instruction& instruction : instructions(function)) {
    for (DbgVariableRecord& record : filterDbgVars(instruction.getDbgRecordRange())) {
      if (!record.isDbgDeclare()) continue;
      variables.insert(record.getAddress());
      // Debuggers for CPUs know no address spaces.
      unsigned space = 0;
      const DIExpression* plain = DIExpression::extractAddressClass(record.getExpression(), space);
      record.setExpression(
          DIExpression::get(function.getContext(), plain ? plain->getElements() : ArrayRef<std::uint64_t>()));
    }
  }
  for (Instruction& instruction : instructions(function)) {
    auto* store = dyn_cast<StoreInst>(&instruction);
    if (!store || isa<TargetExtType>(store->getValueOperand()->getType())) continue;
    if (variables.contains(getUnderlyingObject(store->getPointerOperand()))) store->setVolatile(true);
  }
}

}  // namespace treadle::compiler
