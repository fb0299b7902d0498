#include "compiler/passes/specialize_callees.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <map>

#include "compiler/address_spaces.hpp"
#include "compiler/passes/call_graph.hpp"
#include "compiler/passes/optimizer.hpp"

namespace treadle::compiler {
namespace {

using namespace llvm;

/// For each argument that is a generic pointer of known origin, its number and its address space.
using Origins = std::map<unsigned, unsigned>;

Origins originsOf(const CallInst& call) {
  Origins origins;
  for (const Use& argument : call.args()) {
    const Value* pointer = argument.get();
    while (const auto* step = dyn_cast<GEPOperator>(pointer)) pointer = step->getPointerOperand();
    const auto* conversion = dyn_cast<AddrSpaceCastOperator>(pointer);
    if (conversion && conversion->getDestAddressSpace() == kGenericSpace) {
      origins[argument.getOperandNo()] = conversion->getSrcAddressSpace();
    }
  }
  return origins;
}

/// Converts each parameter to its space and back, from which LLVM infers the rest.
Function* copyFor(Function& callee, const Origins& origins) {
  ValueToValueMapTy copies;
  Function* copy = CloneFunction(&callee, copies);
  IRBuilder<> builder(&*copy->getEntryBlock().begin());
  for (const auto& [index, space] : origins) {
    Argument* parameter = copy->getArg(index);
    Value* named = builder.CreateAddrSpaceCast(parameter, builder.getPtrTy(space));
    parameter->replaceUsesWithIf(builder.CreateAddrSpaceCast(named, parameter->getType()),
                                 [&](const Use& use) { return use.getUser() != named; });
  }
  return copy;
}

}  // namespace

void specializeCallees(Function& root, Optimizer& optimizer) {
  std::map<std::pair<Function*, Origins>, Function*> versions;
  SmallSetVector<Function*, 8> reached;
  reached.insert(&root);
  for (std::size_t next = 0; next < reached.size(); ++next) {
    optimizer.run(*reached[next], "sroa,name-address-spaces,sroa");
    for (CallInst* call : instructionsOf<CallInst>(*reached[next])) {
      Function* callee = definedCallee(*call);
      if (!callee) continue;
      const Origins origins = originsOf(*call);
      Function*& version = versions[{callee, origins}];
      if (!version) version = origins.empty() ? callee : copyFor(*callee, origins);
      call->setCalledFunction(version);
      reached.insert(version);
    }
  }
  keepOnly(root);
}

}  // namespace treadle::compiler
