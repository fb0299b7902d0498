#include "compiler/vectorizer/lanes.hpp"

#include <llvm/IR/Module.h>

#include <array>

#include "compiler/passes/call_graph.hpp"

namespace treadle::compiler {
namespace {

using namespace llvm;

constexpr std::array<StringRef, 5> kNames = {"lanes.column", "lanes.row", "lanes.any", "lanes.all", "lanes.mask"};

}  // namespace

CallInst* createLaneIntrinsic(IRBuilderBase& builder, LaneIntrinsic intrinsic, Value* operand) {
  Type* result = intrinsic == LaneIntrinsic::Mask ? builder.getVoidTy() : builder.getInt1Ty();
  FunctionType* type = operand ? FunctionType::get(result, {builder.getInt1Ty()}, /*isVarArg=*/false)
                               : FunctionType::get(builder.getInt64Ty(), /*isVarArg=*/false);
  Module& module = *builder.GetInsertBlock()->getModule();
  FunctionCallee callee = module.getOrInsertFunction(kNames.at(static_cast<std::size_t>(intrinsic)), type);
  if (!operand) {
    auto* function = cast<Function>(callee.getCallee());
    function->setDoesNotAccessMemory();
    function->setDoesNotThrow();
    function->setWillReturn();
    return builder.CreateCall(callee);
  }
  return builder.CreateCall(callee, {operand});
}

std::optional<LaneIntrinsic> laneIntrinsicOf(const Value& value) {
  const auto* name = find(kNames, calleeName(value));
  if (name == kNames.end()) return std::nullopt;
  return static_cast<LaneIntrinsic>(name - kNames.begin());
}

Value* createLaneIndex(IRBuilderBase& builder, LaneLayout layout) {
  Value* column = createLaneIntrinsic(builder, LaneIntrinsic::Column);
  if (layout.rows == 1) return column;
  Value* row = createLaneIntrinsic(builder, LaneIntrinsic::Row);
  return builder.CreateAdd(builder.CreateMul(row, builder.getInt64(layout.columns)), column);
}

std::optional<Collective> collectiveOf(const Value& value) {
  constexpr std::array<StringRef, 6> kStems = {"ballot", "shuffle",        "reduce_clusters",
                                               "reduce", "scan_inclusive", "scan_exclusive"};
  const StringRef name = calleeName(value).split("__treadle_").second;
  const auto* stem = find_if(kStems, [&](StringRef each) { return name.starts_with(each); });
  if (stem == kStems.end()) return std::nullopt;
  return static_cast<Collective>(stem - kStems.begin());
}

bool isBarrier(const Value& value) { return is_contained({kBarrierName, kYieldName}, calleeName(value)); }

bool hasBarrier(const Function& function) { return any_of(instructions(function), isBarrier); }

}  // namespace treadle::compiler
