#include "compiler/vectorizer/remarks.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/Support/FormatVariadic.h>

#include "compiler/address_spaces.hpp"
#include "compiler/passes/call_graph.hpp"

namespace treadle::compiler {
namespace {

using namespace llvm;

/// Follows an address back to where it lost its stride.
std::string whyIrregular(const Value* pointer, LikelyStrides& strides) {
  constexpr std::size_t kMaxTraceLength = 64;
  SmallSetVector<const Value*, 16> trace;
  trace.insert(pointer);
  for (std::size_t next = 0; next < std::min(trace.size(), kMaxTraceLength); ++next) {
    const auto* instruction = dyn_cast<Instruction>(trace[next]);
    if (!instruction) return "the address comes from a parameter that differs between work-items";
    if (instruction->mayReadFromMemory()) return "the index is read from memory";
    if (isa<FPToSIInst, FPToUIInst>(instruction)) return "the index is converted from floating point";
    const auto isRegular = [&](const Value* operand) { return strides.of(operand).has_value(); };
    if (all_of(instruction->operand_values(), isRegular)) {
      if (isa<PHINode, SelectInst, CmpInst>(instruction)) return "work-items choose different indices";
      if (is_contained({Instruction::Mul, Instruction::Shl}, instruction->getOpcode())) {
        return "the distance between neighbouring work-items is not a constant";
      }
      StringRef operation = isa<CallInst>(instruction) ? calleeName(*instruction) : instruction->getOpcodeName();
      operation.consume_front("llvm.");
      return formatv("the index passes through '{0}'", operation.split('.').first);
    }
    trace.insert_range(make_filter_range(instruction->operand_values(), std::not_fn(isRegular)));
  }
  return "the index is not linear in the work-item's id";
}

}  // namespace

void Remarks::add(abi::RemarkKind kind, const DebugLoc& place, std::string cause) {
  abi::Remark remark{.kind = kind, .cause = std::move(cause)};
  if (place) {
    remark.file = place->getFilename();
    remark.line = place.getLine();
  }
  remarks_.insert(std::move(remark));
}

void Remarks::width(std::string cause) { add(abi::RemarkKind::Width, {}, std::move(cause)); }

void Remarks::scatteredAccess(const Access& access, LikelyStrides& strides) {
  const std::optional<LikelyStride> likely = strides.of(access.pointer);
  std::string cause = likely ? formatv("neighbouring work-items are {0} bytes apart", likely->stride)
                             : whyIrregular(access.pointer, strides);
  if (access.pointer->getType()->getPointerAddressSpace() == kPrivateSpace) cause = "in a private array: " + cause;
  add(access.isStore() ? abi::RemarkKind::Scatter : abi::RemarkKind::Gather, access.instruction.getDebugLoc(), cause);
}

void Remarks::scalarised(const Instruction& instruction) {
  std::string what = instruction.isAtomic() ? "an atomic operation" : "an access of this type";
  if (isa<CallInst>(instruction)) what = demangle(calleeName(instruction));
  add(abi::RemarkKind::ScalarisedCall, instruction.getDebugLoc(), what + " has no vector form");
}

void Remarks::divergentLoops(const Shapes& shapes) {
  for (const Loop* loop : shapes.loops().getLoopsInPreorder()) {
    if (!shapes.branchesDivergently(*loop->getLoopLatch())) continue;
    const DebugLoc latch = loop->getLoopLatch()->getTerminator()->getDebugLoc();
    add(abi::RemarkKind::DivergentLoop, latch ? latch : loop->getStartLoc(),
        "work-items may leave it at different times");
  }
}

}  // namespace treadle::compiler
