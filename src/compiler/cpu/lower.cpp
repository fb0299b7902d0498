#include "compiler/cpu/lower.hpp"

#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "compiler/address_spaces.hpp"
#include "compiler/cpu/debug_info.hpp"
#include "compiler/cpu/group_loops.hpp"
#include "compiler/cpu/lower_printf.hpp"
#include "compiler/cpu/plain_memory.hpp"
#include "compiler/cpu/promote_halves.hpp"
#include "compiler/cpu/reciprocal_roots.hpp"
#include "compiler/cpu/safe_division.hpp"
#include "compiler/cpu/short_products.hpp"
#include "compiler/cpu/waiting_loops.hpp"
#include "compiler/cpu/widen_masks.hpp"
#include "compiler/cpu/width.hpp"
#include "compiler/cpu/work_item.hpp"
#include "compiler/passes/call_graph.hpp"
#include "compiler/passes/inline_calls.hpp"
#include "compiler/passes/kernel_job.hpp"
#include "compiler/passes/merge_stores.hpp"
#include "compiler/passes/optimizer.hpp"
#include "compiler/passes/plan_unrolling.hpp"
#include "compiler/vectorizer/transform/canonicalize_control_flow.hpp"
#include "compiler/vectorizer/transform/peel_interior.hpp"
#include "compiler/vectorizer/transform/private_memory.hpp"
#include "compiler/vectorizer/transform/promote_indices.hpp"
#include "compiler/vectorizer/vectorize.hpp"

namespace treadle::compiler {
namespace {

using namespace llvm;

class Lowering {
 public:
  Lowering(Module& module, const abi::CpuJob& job, TargetMachine& machine)
      : module_(module), job_(job), machine_(machine), isa_(describeIsa(job.target.isa)), optimizer_(&machine) {}

  LoweredKernel run() {
    Function* item = createWorkItem(linkKernel(), job_, optimizer_);
    for (Function* function : calleesFirst(*item)) simplify(*function);

    Function* scalarised = copyScalarised(*item);
    auto [tiling, cause] = chooseWidth(*item, *scalarised, job_);
    remarks_.width(std::move(cause));
    const bool isWide = tiling.layout.width() > 1;
    (isWide ? item : scalarised)->eraseFromParent();
    Function* body = isWide ? scalarised : item;
    const bool yields = job_.kernel.usesSubGroups || spinsOnLocalMemory(*body);

    keepOnly(*body);
    if (isWide) dropDebugVariables(module_);
    if (isWide) scalariseCallees(*body);
    for (Function* function : calleesFirst(*body)) unlockAtomics(*function, kPrivateSpace);
    const std::uint64_t privateBytes = placePrivateVariables(*body, tiling.layout);
    anchorDebugVariables(*body);
    if (isWide) {
      body = vectorizeItem(*body, tiling, yields);
    } else if (yields || hasBarrier(*body)) {
      settleControlFlow(*body, yields);
    }
    for (Function* function : calleesFirst(*body)) {
      makeDivisionSafe(*function);
      unlockAtomics(*function, kLocalSpace);
    }

    const Entry entry = createGroupLoops(*body, tiling, job_.specialization, privateBytes, optimizer_);
    lowerPrintf(*entry.function, entry.function->getArg(ItemParameter::kLaunch));
    for (Function* function : calleesFirst(*entry.function)) polish(*function, isWide);
    keepOnly(*entry.function);
    return {entry.variant, remarks_.list()};
  }

 private:
  Function& linkKernel() {
    Function& kernel = isolateKernel(module_, job_.kernel);
    hideKernelStub(kernel);
    completeModule(module_, BuiltinSet::Portable, machine_);
    if (job_.kernel.usesSubGroups) inlineWaitingLoops(kernel);
    return kernel;
  }

  void simplify(Function& function) {
    optimizer_.run(function, "simplify-first");
    // This pass comes back to the inner loops after it has unrolled an outer one.
    if (planUnrolling(function).hasLateLengths) optimizer_.run(function, "loop(loop-unroll-full)");
    optimizer_.run(function, "unroll-and-simplify,dse,adce,instcombine<no-verify-fixpoint>,simplifycfg");
    mergeStores(function);
  }

  /// Loads and stores of vectors stay whole.
  void scalarise(Function& function) { optimizer_.run(function, "expand-reductions,scalarizer,early-cse,adce"); }

  Function* copyScalarised(Function& item) {
    ValueToValueMapTy copies;
    Function* copy = CloneFunction(&item, copies);
    scalarise(*copy);
    canonicalizeControlFlow(*copy, optimizer_);
    promoteIndices(*copy, Shapes(*copy, Tiling::of(2, job_.specialization).parameterShapes()));
    optimizer_.run(*copy, "adce");
    return copy;
  }

  void scalariseCallees(Function& item) {
    for (Function* callee : calleesFirst(item)) {
      if (callee != &item && !isRarePath(*callee)) scalarise(*callee);
    }
  }

  void settleControlFlow(Function& item, bool yields) {
    canonicalizeControlFlow(item, optimizer_);
    if (!yields) return;
    yieldInWaitingLoops(item);
    canonicalizeControlFlow(item, optimizer_);
  }

  Function* vectorizeItem(Function& item, const Tiling& tiling, bool yields) {
    const AttributeList attributes = item.getAttributes();
    spreadOverLanes(item, tiling, job_.specialization);
    settleControlFlow(item, yields);
    peelInterior(item, Shapes(item));
    Function* wide = vectorize(item, tiling.layout, isa_, optimizer_, remarks_);
    wide->setAttributes(attributes);
    return wide;
  }

  void polish(Function& function, bool isWide) {
    // InstCombine would move shuffles between a root and its division.
    estimateReciprocalRoots(function, job_.target.isa);
    optimizer_.run(function,
                   "sroa,early-cse<memssa>,simplifycfg,instcombine<no-verify-fixpoint>,loop-mssa(licm),"
                   "early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg,adce");
    if (promoteHalves(function, job_.target.isa)) optimizer_.run(function, "early-cse,loop-mssa(licm)");
    shortenProducts(function, job_.target.isa);
    unmaskSingleStores(function);
    forgetVectorAlignment(function);
    // Without one LLVM cannot align the stack for spills, and most spilled vectors then straddle two cache lines.
    if (isa_.registerBits > 128) function.addFnAttr("frame-pointer", "all");
    if (isWide && !isa_.hasMaskRegisters) {
      widenMasks(function);
      optimizer_.run(function, "adce");
    }
  }

  Module& module_;
  const abi::CpuJob& job_;
  TargetMachine& machine_;
  VectorIsa isa_;
  Optimizer optimizer_;
  Remarks remarks_;
};

}  // namespace

LoweredKernel lowerForCpu(Module& module, const abi::CpuJob& job, TargetMachine& machine) {
  return Lowering(module, job, machine).run();
}

}  // namespace treadle::compiler
