#include "compiler/ptx/compile.hpp"

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

#include "compiler/passes/call_graph.hpp"
#include "compiler/passes/inline_calls.hpp"
#include "compiler/passes/kernel_job.hpp"
#include "compiler/passes/optimizer.hpp"
#include "compiler/passes/plan_unrolling.hpp"
#include "compiler/ptx/address_spaces.hpp"
#include "compiler/ptx/atomics.hpp"
#include "compiler/ptx/bundle.hpp"
#include "compiler/ptx/division.hpp"
#include "compiler/ptx/dot_products.hpp"
#include "compiler/ptx/entry.hpp"
#include "compiler/ptx/lower_printf.hpp"
#include "compiler/ptx/read_only_loads.hpp"
#include "compiler/ptx/target.hpp"

namespace treadle::compiler {
namespace {

using namespace llvm;

void simplify(Function& function, Optimizer& optimizer) {
  optimizer.run(function, "simplify-first");
  formDotProducts(function);
  planUnrolling(function);
}

/// Returns false if the work-items cannot share a thread.
bool bundle(Function& entry, unsigned items, Optimizer& optimizer) {
  optimizer.run(entry, "unroll-and-simplify,adce");
  if (!canShareThread(entry)) return false;
  bundleItems(entry, items, optimizer);
  return true;
}

/// The assembler does the rest: it schedules, unrolls further, and allocates registers.
void optimize(Function& function, Optimizer& optimizer) {
  optimizer.run(function, "simplify-fully,name-address-spaces");
  planPartialUnrolling(function);
  optimizer.run(function,
                "loop-unroll<O3>,sroa,name-address-spaces,early-cse<memssa>,instcombine<no-verify-fixpoint>,"
                "loop-mssa(licm),infer-alignment,div-rem-pairs,simplifycfg");
  formDotProducts(function);
  optimizer.run(function, "adce");
}

void build(const abi::PtxJob& job, Module& module, abi::Reply& reply) {
  const auto machine = createPtxMachine(job.target);
  Optimizer optimizer(machine.get());
  Function& kernel = isolateKernel(module, job.kernel);
  StripDebugInfo(module);
  for (Function* function : calleesFirst(kernel)) {
    markLooseDivisions(*function);
    recordPrintfCalls(*function);
  }
  completeModule(module, BuiltinSet::Ptx, *machine);

  Function* entry = createEntry(kernel, job, optimizer, reply.ptxVariant);
  markReadOnlyLoads(*entry);
  for (Function* function : calleesFirst(*entry)) {
    // Inline PTX and the warp's instructions may hide in any of them.
    if (!isRarePath(*function)) function->setConvergent();
    simplify(*function, optimizer);
  }
  if (const unsigned items = job.specialization.bundle.items; items > 1 && !bundle(*entry, items, optimizer)) {
    reply.ptxVariant = {};
    return;
  }
  lowerBarriers(*entry);
  for (Function* function : calleesFirst(*entry)) {
    optimize(*function, optimizer);
    lowerLooseDivisions(*function);
    scopeAtomics(*function);
  }
  alignTensorMaps(*entry, job.kernel);
  keepOnly(*entry);
  adoptPtxAddressSpaces(module, reply.ptxVariant.entry);
  verify(module);

  if (job.form == abi::CodeForm::Ir) {
    raw_string_ostream(reply.listing) << module;
  } else {
    reply.listing = generateCode(module, *machine, CodeGenFileType::AssemblyFile);
  }
}

}  // namespace

abi::Reply compileForPtx(const abi::PtxJob& job) {
  return runKernelJob(job.ir, job.kernel, job.form,
                      [&](Module& module, abi::Reply& reply) { build(job, module, reply); });
}

}  // namespace treadle::compiler
