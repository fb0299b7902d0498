#include "compiler/passes/alias_scopes.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Operator.h>

#include <map>
#include <optional>

namespace treadle::compiler {
namespace {

using namespace llvm;

constexpr std::size_t kMaxTraceLength = 256;

/// The class of all the roots that `pointer` may come from, if they have just one.
std::optional<unsigned> classOf(const Value* pointer, const AliasRoots& roots) {
  std::optional<unsigned> found;
  SmallSetVector<const Value*, 16> trace;
  trace.insert(pointer);
  for (std::size_t next = 0; next < trace.size(); ++next) {
    const Value* value = trace[next];
    if (next == kMaxTraceLength) return std::nullopt;
    if (const auto root = roots.find(value); root != roots.end()) {
      if (found && *found != root->second) return std::nullopt;
      found = root->second;
    } else if (const auto* offset = dyn_cast<GEPOperator>(value)) {
      trace.insert(offset->getPointerOperand());
    } else if (const auto* conversion = dyn_cast<AddrSpaceCastOperator>(value)) {
      trace.insert(conversion->getPointerOperand());
    } else if (const auto* phi = dyn_cast<PHINode>(value)) {
      trace.insert_range(phi->operand_values());
    } else if (const auto* select = dyn_cast<SelectInst>(value)) {
      trace.insert(select->getTrueValue());
      trace.insert(select->getFalseValue());
    } else {
      return std::nullopt;
    }
  }
  return found;
}

}  // namespace

void addAliasScopes(Function& function, const AliasRoots& roots) {
  std::map<unsigned, SmallVector<Instruction*>> accesses;
  for (Instruction& instruction : instructions(function)) {
    const Value* pointer = getLoadStorePointerOperand(&instruction);
    if (!pointer || instruction.isAtomic() || instruction.isVolatile()) continue;
    if (const std::optional<unsigned> aliasClass = classOf(pointer, roots))
      accesses[*aliasClass].push_back(&instruction);
  }

  LLVMContext& context = function.getContext();
  MDBuilder builder(context);
  MDNode* domain = builder.createAnonymousAliasScopeDomain();
  SmallVector<Metadata*> scopes;
  while (scopes.size() < accesses.size()) scopes.push_back(builder.createAnonymousAliasScope(domain));

  for (const auto& [index, members] : enumerate(make_second_range(accesses))) {
    SmallVector<Metadata*> others = scopes;
    others.erase(others.begin() + index);
    MDNode* own = MDNode::get(context, scopes[index]);
    MDNode* foreign = MDNode::get(context, others);
    for (Instruction* access : members) {
      access->setMetadata(LLVMContext::MD_alias_scope, own);
      access->setMetadata(LLVMContext::MD_noalias, foreign);
    }
  }
}

}  // namespace treadle::compiler
