#include "compiler/cpu/primitives.hpp"

#include <llvm/IR/Module.h>

#include "abi/image_descriptor.h"
#include "compiler/address_spaces.hpp"
#include "compiler/cpu/work_item.hpp"
#include "compiler/passes/call_graph.hpp"
#include "compiler/passes/emit_control.hpp"
#include "compiler/vectorizer/lanes.hpp"

namespace treadle::compiler {
namespace {

using namespace llvm;

Value* selectDimension(CallInst& call, const std::array<Value*, kDimensions>& values) {
  Value* dimension = call.getArgOperand(0);
  if (const auto* known = dyn_cast<ConstantInt>(dimension)) return values.at(known->getLimitedValue(kDimensions - 1));
  IRBuilder<> builder(&call);
  Value* result = values.front();
  for (const unsigned each : seq(1U, kDimensions)) {
    result = builder.CreateSelect(builder.CreateICmpEQ(dimension, builder.getInt32(each)), values.at(each), result);
  }
  return result;
}

bool isOpaque(const Value* value) { return isa<TargetExtType>(value->getType()); }

}  // namespace

Primitives::Primitives(IRBuilderBase& builder, const abi::CpuJob& job, bool relaxedMath) {
  const Function& item = *builder.GetInsertBlock()->getParent();
  Geometry geometry(builder, item.getArg(ItemParameter::kLaunch), job.specialization);
  for (const unsigned dimension : seq(kDimensions)) {
    const auto define = [&](StringRef name, Value* value) { perDimension_[name].at(dimension) = value; };
    Value* group = item.getArg(ItemParameter::kGroupId + dimension);
    Value* local = item.getArg(ItemParameter::kLocalId + dimension);
    if (job.specialization.localSize && job.specialization.localSize->at(dimension) == 1) local = builder.getInt64(0);
    define("__treadle_global_id", geometry.globalId(dimension, group, local));
    define("__treadle_global_offset", geometry.globalOffset(dimension));
    define("__treadle_global_size", geometry.globalSize(dimension));
    define("__treadle_group_id", group);
    define("__treadle_group_count", geometry.groupCount(dimension));
    define("__treadle_local_id", local);
    define("__treadle_local_size", geometry.localSize(dimension, group));
    define("__treadle_enqueued_local_size", geometry.enqueuedLocalSize(dimension));
  }
  scalars_["__treadle_work_dim"] = geometry.dimensions();
  scalars_["__treadle_sub_group_width"] = builder.getInt32(subGroupWidth(job.kernel));
  const auto narrow = [&](unsigned parameter) {
    return builder.CreateTrunc(item.getArg(parameter), builder.getInt32Ty(), "", /*IsNUW=*/true, /*IsNSW=*/true);
  };
  scalars_["__treadle_sub_group_id"] = narrow(ItemParameter::kSubGroupId);
  scalars_["__treadle_sub_group_lane"] = narrow(ItemParameter::kLane);
  Value* launch = item.getArg(ItemParameter::kLaunch);
  localMemory_ = item.getArg(ItemParameter::kLocalMemory);
  localBytes_ = loadLaunchConstant(builder, builder.getInt64Ty(), launch, offsetof(abi::CpuLaunch, localBytes));
  scalars_["__treadle_collective_memory"] =
      builder.CreatePtrAdd(localMemory_, builder.getInt64(job.kernel.localBytes - abi::kCollectiveBytes));
  scalars_["__treadle_globals"] =
      loadLaunchConstant(builder, builder.getPtrTy(kGlobalSpace), launch, offsetof(abi::CpuLaunch, globals));
  scalars_["__treadle_has_fma"] = builder.getInt1(job.target.isa >= abi::CpuIsa::Avx2);
  scalars_["__treadle_relaxed_math"] = builder.getInt1(relaxedMath);
}

Value* Primitives::wrap(IRBuilderBase& builder, Type* opaque, Value* value, const abi::ArgumentFacts& facts) {
  Module* module = builder.GetInsertBlock()->getModule();
  Value* wrapper = builder.CreateCall(
      Function::Create(FunctionType::get(opaque, /*isVarArg=*/false), GlobalValue::ExternalLinkage, "opaque", module));
  unwrapped_[wrapper] = facts.sampler ? builder.getInt32(*facts.sampler) : value;
  facts_[value] = facts;
  return wrapper;
}

Value* Primitives::fold(CallInst& call) {
  const StringRef name = calleeName(call);
  if (Value* scalar = scalars_.lookup(name)) return scalar;
  if (const auto values = perDimension_.find(name); values != perDimension_.end())
    return selectDimension(call, values->second);
  if (name == "__treadle_sampler_flags" || name.contains("__treadle_image"))
    return unwrap(call.getArgOperand(0), call.getType());
  if (name == "__treadle_channel_order") return foldFormat(call, /*isOrder=*/true);
  if (name == "__treadle_channel_type") return foldFormat(call, /*isOrder=*/false);
  if (name == "__treadle_is_local") {
    IRBuilder<> builder(&call);
    return createRangeTest(builder, call.getArgOperand(0), localMemory_, localBytes_);
  }
  // Its effect keeps it in its place, but need not stand between a store and a load.
  if (collectiveOf(call)) call.getCalledFunction()->setOnlyAccessesInaccessibleMemory();
  return nullptr;
}

Value* Primitives::unwrap(Value* opaque, Type* type) {
  if (Value* known = unwrapped_.lookup(opaque)) return known;
  if (isa<Constant>(opaque)) return Constant::getNullValue(type);
  if (calleeName(*opaque) == "__translate_sampler_initializer") return cast<CallInst>(opaque)->getArgOperand(0);
  if (!isa<PHINode, SelectInst>(opaque)) return nullptr;

  // The same choice among the plain values.
  auto* choice = cast<Instruction>(opaque)->clone();
  choice->mutateType(type);
  choice->insertBefore(cast<Instruction>(opaque)->getIterator());
  unwrapped_[opaque] = choice;
  for (Use& operand : make_filter_range(choice->operands(), [](const Use& use) { return isOpaque(use); })) {
    Value* plain = unwrap(operand, type);
    if (!plain) throw std::runtime_error("an image or a sampler is not known at its use");
    operand.set(plain);
  }
  return choice;
}

Value* Primitives::foldFormat(CallInst& call, bool isOrder) {
  Value* descriptor = call.getArgOperand(0);
  if (isa<CallInst>(descriptor)) return nullptr;
  const abi::ArgumentFacts facts = facts_.lookup(descriptor);
  IRBuilder<> builder(&call);
  if (const std::uint32_t known = isOrder ? facts.channelOrder : facts.channelType) return builder.getInt32(known);
  const std::size_t field =
      isOrder ? offsetof(abi::ImageDescriptor, channelOrder) : offsetof(abi::ImageDescriptor, channelType);
  return builder.CreateLoad(builder.getInt32Ty(), builder.CreatePtrAdd(descriptor, builder.getInt64(field)));
}

void Primitives::removeOpaqueValues(Function& function) {
  for (Instruction* instruction : instructionsOf<Instruction>(function)) {
    const bool storesOpaque = isa<StoreInst>(instruction) && isOpaque(instruction->getOperand(0));
    if (isOpaque(instruction)) instruction->replaceAllUsesWith(PoisonValue::get(instruction->getType()));
    if (storesOpaque || isOpaque(instruction)) instruction->eraseFromParent();
  }
}

}  // namespace treadle::compiler
