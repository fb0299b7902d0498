#include "compiler/cpu/debug_info.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Path.h>

#include "compiler/passes/call_graph.hpp"
#include "compiler/vectorizer/lanes.hpp"
#include "support/hash.hpp"

namespace treadle::compiler {
namespace {

using namespace llvm;

SmallVector<DbgVariableRecord*> variableRecords(Function& function) {
  SmallVector<DbgVariableRecord*> records;
  for (const Instruction& instruction : instructions(function)) {
    for (DbgVariableRecord& record : filterDbgVars(instruction.getDbgRecordRange())) records.push_back(&record);
  }
  return records;
}

/// A place on the stack that always holds `frame`. A register would be reused.
AllocaInst* createAnchor(Argument& frame) {
  Function& function = *frame.getParent();
  IRBuilder<> builder(&function.getEntryBlock().front());
  builder.SetCurrentDebugLocation({});
  AllocaInst* anchor = builder.CreateAlloca(frame.getType());
  const StoreInst* store = builder.CreateStore(&frame, anchor, /*isVolatile=*/true);
  for (CallInst* call : instructionsOf<CallInst>(function)) {
    if (isBarrier(*call)) store->clone()->insertAfter(call);
  }
  return anchor;
}

void anchorVariables(Function& function) {
  DenseMap<Argument*, AllocaInst*> anchors;
  for (DbgVariableRecord* record : variableRecords(function)) {
    APInt offset(64, 0);
    Value* address = record->isDbgDeclare() ? record->getAddress() : nullptr;
    if (address)
      address = address->stripAndAccumulateConstantOffsets(function.getDataLayout(), offset, /*AllowNonInbounds=*/true);
    auto* frame = dyn_cast_or_null<Argument>(address);
    if (!frame) {
      // After a barrier, a value would be another work-item's.
      record->eraseFromParent();
      continue;
    }
    AllocaInst*& anchor = anchors[frame];
    if (!anchor) anchor = createAnchor(*frame);
    record->replaceVariableLocationOp(0U, anchor);
    record->setExpression(
        DIExpression::prepend(record->getExpression(), DIExpression::DerefBefore, offset.getSExtValue()));
  }
}

DISubprogram* outermostSubprogram(const DebugLoc& place) {
  return place ? place->getInlinedAtScope()->getSubprogram() : nullptr;
}

DISubprogram* findSubprogram(const Function& function) {
  for (const Instruction& instruction : instructions(function)) {
    if (DISubprogram* subprogram = outermostSubprogram(instruction.getDebugLoc())) return subprogram;
  }
  return nullptr;
}

/// The passes make new functions of old instructions, which still name the function of the source that they are from.
/// If that has become several functions, each but the first gets a copy of its description.
void adoptSubprogram(Function& function, SmallPtrSetImpl<DISubprogram*>& taken) {
  DISubprogram* original = findSubprogram(function);
  if (!original) {
    stripDebugInfo(function);
    return;
  }
  DISubprogram* own = taken.insert(original).second ? original : MDNode::replaceWithDistinct(original->clone());
  if (own != original) own->replaceRetainedNodes(nullptr);
  own->replaceLinkageName(nullptr);
  function.setSubprogram(own);

  for (DbgVariableRecord* record : variableRecords(function)) {
    if (outermostSubprogram(record->getDebugLoc()) != own) record->eraseFromParent();
  }
  DenseMap<const MDNode*, MDNode*> copies;
  const DebugLoc nowhere = DILocation::get(function.getContext(), 0, 0, own);
  for (Instruction& instruction : instructions(function)) {
    DebugLoc place = instruction.getDebugLoc();
    if (outermostSubprogram(place) != original) {
      place = definedCallee(instruction) ? nowhere : DebugLoc();
    } else if (own != original) {
      place = DebugLoc::replaceInlinedAtSubprogram(place, *own, function.getContext(), copies);
    }
    instruction.setDebugLoc(place);
    updateLoopMetadataDebugLocations(instruction,
                                     [](Metadata* item) { return isa<DILocation>(item) ? nullptr : item; });
  }
}

/// Of two symbols at one address, profilers show the one that is not weak.
void nameEntry(Function& entry, const std::string& kernel) {
  GlobalAlias::create(GlobalValue::WeakAnyLinkage, "", &entry)->takeName(&entry);
  entry.setName(kernel + ".kernel");
}

/// All nodes that the module's debug information reaches.
SetVector<MDNode*> debugNodes(Module& module) {
  SetVector<MDNode*> nodes(from_range, module.debug_compile_units());
  for (Function& function : module) {
    for (const Instruction& instruction : instructions(function)) {
      if (const DebugLoc& place = instruction.getDebugLoc()) nodes.insert(place.get());
    }
    for (const DbgVariableRecord* record : variableRecords(function)) nodes.insert(record->getVariable());
  }
  for (std::size_t next = 0; next < nodes.size(); ++next) {
    for (Metadata* operand : nodes[next]->operands()) {
      if (auto* node = dyn_cast_or_null<MDNode>(operand)) nodes.insert(node);
    }
  }
  return nodes;
}

}  // namespace

void hideKernelStub(Function& kernel) {
  const auto callsBody = [](const CallInst* call) { return calleeName(*call).starts_with("__clang_ocl_kern_imp_"); };
  if (kernel.getSubprogram() && any_of(instructionsOf<CallInst>(kernel), callsBody)) stripDebugInfo(kernel);
}

bool hasDebugVariables(Function& function) { return !variableRecords(function).empty(); }

void dropDebugVariables(Module& module) {
  for (Function& function : module) {
    for (DbgVariableRecord* record : variableRecords(function)) record->eraseFromParent();
  }
}

void anchorDebugVariables(Function& body) {
  for (Function* function : calleesFirst(body)) anchorVariables(*function);
}

bool finishDebugInfo(Function& entry, const std::string& kernel) {
  if (entry.getParent()->debug_compile_units().empty()) return false;
  SmallPtrSet<DISubprogram*, 8> taken;
  for (Function* function : calleesFirst(entry)) {
    adoptSubprogram(*function, taken);
    if (!hasDebugVariables(*function)) continue;
    // Scheduling would move the first instructions of a line ahead of the stores to variables and anchors.
    function->addFnAttr(Attribute::OptimizeNone);
    function->addFnAttr(Attribute::NoInline);
  }
  nameEntry(entry, kernel);
  return true;
}

std::vector<abi::SourceFile> extractDebugSources(Module& module, const std::string& directory) {
  std::vector<abi::SourceFile> sources;
  DenseMap<const Metadata*, DIFile*> replacements;
  const SetVector<MDNode*> nodes = debugNodes(module);
  for (const MDNode* node : nodes) {
    const auto* file = dyn_cast<DIFile>(node);
    if (!file || !file->getSource()) continue;
    std::string path = file->getFilename().str();
    if (!directory.empty()) {
      const std::string text = file->getSource()->str();
      sources.push_back({.name = support::digest(text) + '/' + sys::path::filename(path).str(), .text = text});
      path = directory + '/' + sources.back().name;
    }
    replacements[file] = DIFile::get(module.getContext(), path, file->getDirectory());
  }
  for (MDNode* node : nodes) {
    for (const unsigned index : seq(node->getNumOperands())) {
      if (DIFile* file = replacements.lookup(node->getOperand(index))) node->replaceOperandWith(index, file);
    }
  }
  return sources;
}

}  // namespace treadle::compiler
