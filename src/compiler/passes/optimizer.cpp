#include "compiler/passes/optimizer.hpp"

#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/Analysis/BasicAliasAnalysis.h>
#include <llvm/Analysis/ScopedNoAliasAA.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/Transforms/Scalar/InferAddressSpaces.h>

#include "compiler/address_spaces.hpp"

namespace treadle::compiler {
namespace {

using namespace llvm;

// These leave out what would hide a stride (reassociation, induction variables, PRE) or copy a barrier (jump
// threading).
constexpr StringRef kSimplifyFirst =
    "lower-expect,sroa,name-address-spaces,early-cse<memssa>,simplifycfg,instcombine<no-verify-fixpoint>,simplifycfg,"
    "loop-mssa(loop-rotate,licm)";
constexpr StringRef kUnrollAndSimplify =
    "loop-unroll<O2;no-partial;no-runtime;no-upperbound;no-peeling;no-profile-peeling>,sroa,name-address-spaces,"
    "instcombine<no-verify-fixpoint>,gvn<no-pre;no-load-pre>,correlated-propagation,simplifycfg,loop-mssa(licm)";

struct AddressSpaceAliases : AAResultBase {
  AddressSpaceAliases() = default;

  static unsigned memoryOf(const MemoryLocation& location) {
    const unsigned space = location.Ptr->getType()->getPointerAddressSpace();
    return space == kConstantSpace ? kGlobalSpace : space;  // One buffer may be passed as both.
  }

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): LLVM dispatches statically.
  static AliasResult alias(const MemoryLocation& first, const MemoryLocation& second, AAQueryInfo& /*query*/,
                           const Instruction* /*context*/) {
    const unsigned a = memoryOf(first);
    const unsigned b = memoryOf(second);
    return a == b || a == kGenericSpace || b == kGenericSpace ? AliasResult::MayAlias : AliasResult::NoAlias;
  }
};

struct AddressSpaceAnalysis : AnalysisInfoMixin<AddressSpaceAnalysis> {
  using Result = AddressSpaceAliases;
  static inline AnalysisKey Key;  // NOLINT(readability-identifier-naming): LLVM looks it up by this name.

  static Result run(Function& /*function*/, FunctionAnalysisManager& /*analyses*/) { return Result(); }
};

AAManager aliasAnalyses() {
  AAManager manager;
  manager.registerFunctionAnalysis<AddressSpaceAnalysis>();
  manager.registerFunctionAnalysis<ScopedNoAliasAA>();
  manager.registerFunctionAnalysis<BasicAA>();
  return manager;
}

/// A kernel's `printf` or `strlen` is not the C library's, and no pass may introduce a call to that library.
TargetLibraryAnalysis noLibrary(const TargetMachine* machine) {
  TargetLibraryInfoImpl library(machine ? machine->getTargetTriple() : Triple(""));
  library.disableAllFunctions();
  return TargetLibraryAnalysis(library);
}

}  // namespace

struct Optimizer::Managers {
  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager callGraphs;
  ModuleAnalysisManager modules;
  PassBuilder builder;

  explicit Managers(TargetMachine* machine) : builder(machine) {
    functions.registerPass([] { return AddressSpaceAnalysis(); });
    functions.registerPass(aliasAnalyses);
    functions.registerPass([machine] { return noLibrary(machine); });
    builder.registerPipelineParsingCallback([this](StringRef name, FunctionPassManager& passes,
                                                   ArrayRef<PassBuilder::PipelineElement> /*inner*/) {
      if (name == "name-address-spaces") {
        passes.addPass(InferAddressSpacesPass(kGenericSpace));
      } else if (name == "simplify-fully") {
        passes.addPass(builder.buildFunctionSimplificationPipeline(OptimizationLevel::O3, ThinOrFullLTOPhase::None));
      } else if (name == "simplify-first") {
        cantFail(builder.parsePassPipeline(passes, kSimplifyFirst));
      } else if (name == "unroll-and-simplify") {
        cantFail(builder.parsePassPipeline(passes, kUnrollAndSimplify));
      } else {
        return false;
      }
      return true;
    });
    builder.registerModuleAnalyses(modules);
    builder.registerFunctionAnalyses(functions);
    builder.registerLoopAnalyses(loops);
    builder.crossRegisterProxies(loops, functions, callGraphs, modules);
  }
};

Optimizer::Optimizer(TargetMachine* machine) : managers_(std::make_unique<Managers>(machine)) {}
Optimizer::~Optimizer() = default;

void Optimizer::run(Function& function, StringRef pipeline) {
  FunctionPassManager passes;
  cantFail(managers_->builder.parsePassPipeline(passes, pipeline));
  passes.run(function, managers_->functions);
  managers_->functions.clear();
}

}  // namespace treadle::compiler
