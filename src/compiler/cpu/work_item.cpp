#include "compiler/cpu/work_item.hpp"

#include <llvm/IR/Module.h>
#include <llvm/IR/ReplaceConstant.h>

#include "compiler/address_spaces.hpp"
#include "compiler/cpu/primitives.hpp"
#include "compiler/passes/alias_scopes.hpp"
#include "compiler/passes/call_graph.hpp"
#include "compiler/passes/inline_calls.hpp"
#include "compiler/passes/local_variables.hpp"
#include "compiler/passes/specialize_callees.hpp"

namespace treadle::compiler {
namespace {

using namespace llvm;

/// Above the classes that a specialisation can name.
constexpr unsigned kFirstOwnAliasClass = 1U << 16;

Function* declareWorkItem(Module& module, const abi::CpuJob& job) {
  LLVMContext& context = module.getContext();
  SmallVector<Type*> parameters(ItemParameter::kCount, Type::getInt64Ty(context));
  parameters[ItemParameter::kArguments] = PointerType::get(context, kConstantSpace);
  parameters[ItemParameter::kLaunch] = PointerType::get(context, kConstantSpace);
  parameters[ItemParameter::kLocalMemory] = PointerType::get(context, kLocalSpace);
  parameters[ItemParameter::kFrame] = PointerType::get(context, kPrivateSpace);
  Function* item = Function::Create(FunctionType::get(Type::getVoidTy(context), parameters, /*isVarArg=*/false),
                                    GlobalValue::ExternalLinkage, job.kernel.name + ".item", module);
  item->setDoesNotThrow();
  item->addDereferenceableParamAttr(ItemParameter::kLaunch, sizeof(abi::CpuLaunch));
  if (job.kernel.argumentBytes > 0)
    item->addDereferenceableParamAttr(ItemParameter::kArguments, job.kernel.argumentBytes);
  for (const unsigned block : {ItemParameter::kArguments, ItemParameter::kLaunch}) {
    item->addParamAttr(block, Attribute::getWithAlignment(context, Align(alignof(std::uint64_t))));
    item->addParamAttr(block, Attribute::NoAlias);
    item->addParamAttr(block, Attribute::ReadOnly);
  }

  const auto bound = [&](unsigned parameter, std::uint64_t limit) {
    item->addParamAttr(parameter,
                       Attribute::get(context, Attribute::Range, ConstantRange(APInt(64, 0), APInt(64, limit))));
  };
  bound(ItemParameter::kSubGroupId, kLocalSizeBound);
  bound(ItemParameter::kLane, subGroupWidth(job.kernel));
  const abi::Specialization& known = job.specialization;
  for (const unsigned dimension : seq(kDimensions)) {
    const std::uint64_t size = known.localSize ? known.localSize->at(dimension) : kLocalSizeBound;
    bound(ItemParameter::kLocalId + dimension, size);
    if (known.smallRange)
      bound(ItemParameter::kGroupId + dimension, divideCeil(std::uint64_t{1} << 31U, known.localSize ? size : 1));
  }
  return item;
}

class Binder {
 public:
  Binder(Function& item, const abi::CpuJob& job, bool relaxedMath)
      : item_(item),
        job_(job),
        builder_(BasicBlock::Create(item.getContext(), "entry", &item)),
        primitives_(builder_, job, relaxedMath) {}

  void call(Function& kernel) {
    SmallVector<Value*> arguments;
    for (const Argument& parameter : kernel.args()) arguments.push_back(loadArgument(parameter));
    builder_.CreateCall(&kernel, arguments)->setCallingConv(kernel.getCallingConv());
    builder_.CreateRetVoid();
    inlineCalls(item_, [this](CallInst& each) { return primitives_.fold(each); });
  }

  /// Tells the variables and arguments apart for alias analysis, before they all become offsets from a few pointers.
  void describeAliases(ArrayRef<std::pair<WeakVH, std::uint64_t>> variables) {
    AliasRoots roots;
    for (const auto& [root, aliasClass] : roots_) {
      if (root) roots[root] = aliasClass;
    }
    for (const WeakVH& variable : make_first_range(variables)) {
      if (variable) roots[variable] = nextAliasClass_++;
    }
    addAliasScopes(item_, roots);
  }

 private:
  Value* loadArgument(const Argument& parameter) {
    const abi::Argument& argument = job_.kernel.arguments.at(parameter.getArgNo());
    const auto& allFacts = job_.specialization.arguments;
    const abi::ArgumentFacts facts = allFacts.empty() ? abi::ArgumentFacts() : allFacts.at(parameter.getArgNo());
    Value* block = item_.getArg(ItemParameter::kArguments);
    const auto load = [&](Type* type) { return loadLaunchConstant(builder_, type, block, argument.offset); };

    switch (argument.kind) {
      case abi::ArgumentKind::Image:
        return primitives_.wrap(builder_, parameter.getType(), load(builder_.getPtrTy(kGlobalSpace)), facts);
      case abi::ArgumentKind::Sampler:
        return primitives_.wrap(builder_, parameter.getType(), load(builder_.getInt32Ty()), facts);
      case abi::ArgumentKind::LocalPointer:
        return addRoot(builder_.CreatePtrAdd(item_.getArg(ItemParameter::kLocalMemory), load(builder_.getInt64Ty())),
                       nextAliasClass_++);
      case abi::ArgumentKind::GlobalPointer:
      case abi::ArgumentKind::ConstantPointer:
        // What the launch shows counts for more than a promise.
        if (facts.aliasClass != 0) return addRoot(load(parameter.getType()), facts.aliasClass);
        if (argument.isRestrict) return addRoot(load(parameter.getType()), nextAliasClass_++);
        break;
      case abi::ArgumentKind::Value:
        if (!parameter.hasByValAttr()) break;
        AllocaInst* copy = builder_.CreateAlloca(parameter.getParamByValType());
        copy->setAlignment(std::max(copy->getAlign(), parameter.getParamAlign().valueOrOne()));
        builder_.CreateMemCpy(copy, copy->getAlign(), builder_.CreatePtrAdd(block, builder_.getInt64(argument.offset)),
                              commonAlignment(copy->getAlign(), argument.offset), argument.size);
        copy->moveBefore(item_.getEntryBlock().begin());
        return copy;
    }
    return load(parameter.getType());
  }

  Value* addRoot(Value* pointer, unsigned aliasClass) {
    roots_.emplace_back(pointer, aliasClass);
    return pointer;
  }

  Function& item_;
  const abi::CpuJob& job_;
  IRBuilder<> builder_;
  Primitives primitives_;
  std::vector<std::pair<WeakVH, unsigned>> roots_;
  unsigned nextAliasClass_ = kFirstOwnAliasClass;
};

void placeLocalVariable(Function& item, GlobalVariable& variable, std::uint64_t offset) {
  convertUsersOfConstantsToInstructions({&variable});
  IRBuilder<> builder(&item.getEntryBlock().front());
  variable.replaceAllUsesWith(
      builder.CreateInBoundsPtrAdd(item.getArg(ItemParameter::kLocalMemory), builder.getInt64(offset)));
  variable.eraseFromParent();
}

}  // namespace

Function* createWorkItem(Function& kernel, const abi::CpuJob& job, Optimizer& optimizer) {
  const LocalLayout layout = layOutLocalVariables(kernel);
  const std::vector<std::pair<WeakVH, std::uint64_t>> variables(layout.offsets.begin(), layout.offsets.end());
  Function* item = declareWorkItem(*kernel.getParent(), job);
  Binder binder(*item, job, kernel.getFnAttribute("unsafe-fp-math").getValueAsBool());
  binder.call(kernel);
  Primitives::removeOpaqueValues(*item);
  specializeCallees(*item, optimizer);
  binder.describeAliases(variables);
  for (const auto& [variable, offset] : variables) {
    if (variable) placeLocalVariable(*item, *cast<GlobalVariable>(variable), offset);
  }
  return item;
}

}  // namespace treadle::compiler
