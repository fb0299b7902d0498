// Runs one pass on each function of a file of textual IR, or the whole compiler on a file of OpenCL C, and prints the
// result. It executes nothing, so every machine can test every instruction set.

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/SourceMgr.h>

#include <functional>
#include <map>

#include "compiler/address_spaces.hpp"
#include "compiler/cpu/barriers.hpp"
#include "compiler/cpu/compile.hpp"
#include "compiler/cpu/plain_memory.hpp"
#include "compiler/cpu/safe_division.hpp"
#include "compiler/cpu/waiting_loops.hpp"
#include "compiler/cpu/widen_masks.hpp"
#include "compiler/cpu/width.hpp"
#include "compiler/frontend/frontend.hpp"
#include "compiler/passes/alias_scopes.hpp"
#include "compiler/passes/inline_calls.hpp"
#include "compiler/passes/merge_stores.hpp"
#include "compiler/passes/optimizer.hpp"
#include "compiler/passes/plan_unrolling.hpp"
#include "compiler/passes/specialize_callees.hpp"
#include "compiler/vectorizer/transform/canonicalize_control_flow.hpp"
#include "compiler/vectorizer/transform/expand_copies.hpp"
#include "compiler/vectorizer/transform/linearize.hpp"
#include "compiler/vectorizer/transform/peel_interior.hpp"
#include "compiler/vectorizer/transform/private_memory.hpp"
#include "compiler/vectorizer/transform/promote_indices.hpp"
#include "compiler/vectorizer/vectorize.hpp"

namespace treadle::compiler {
namespace {

using namespace llvm;
using abi::CpuIsa;

struct Options {
  cl::opt<std::string> pass{cl::Positional, cl::Required, cl::desc("<a pass, or asm or remarks for OpenCL C>")};
  cl::opt<std::string> path{cl::Positional, cl::Required, cl::desc("<file>")};
  cl::opt<unsigned> width{"width", cl::desc("Lanes in a row")};
  cl::opt<unsigned> rows{"rows", cl::desc("Rows in a vector"), cl::init(1)};
  cl::list<unsigned> localSize{"local-size", cl::CommaSeparated};
  cl::opt<CpuIsa> isa{"isa", cl::init(CpuIsa::Avx2),
                      cl::values(clEnumValN(CpuIsa::Sse4, "sse4", ""), clEnumValN(CpuIsa::Avx2, "avx2", ""),
                                 clEnumValN(CpuIsa::Avx512, "avx512", ""), clEnumValN(CpuIsa::Neon, "neon", ""))};
};

void printShapes(Function& function) {
  const Shapes shapes(function);
  LikelyStrides strides(shapes, /*columns=*/8);
  outs() << function.getName() << ":\n";
  for (const Instruction& value : instructions(function)) {
    if (!value.hasName()) continue;
    const Shape shape = shapes.of(&value);
    outs() << "  " << value.getName() << ": ";
    if (shape.isUniform()) {
      outs() << "uniform\n";
    } else if (const std::optional<LikelyStride> likely = strides.of(&value)) {
      outs() << (shape.isLinear ? "stride " : "likely stride ") << likely->stride << '\n';
    } else {
      outs() << "varying\n";
    }
  }
}

/// The last parameter differs between vectors.
void printRegions(Function& function) {
  SmallVector<Shape> parameters(function.arg_size());
  parameters.back() = Shape::varying();
  const Regions plan = splitAtBarriers(function, parameters);
  outs() << function.getName() << ": " << plan.regions.size() << " regions, "
         << (plan.movesTogether ? "together" : "apart") << '\n';
  for (const CarriedValue& value : plan.carried) {
    outs() << "  " << value.variable->getName() << (value.isGroupUniform ? ": for the group\n" : ": for each vector\n");
  }
  outs() << "  end\n";
}

void separateParameters(Function& function) {
  AliasRoots roots;
  for (const Argument& parameter : function.args()) roots[&parameter] = parameter.getArgNo() + 1;
  addAliasScopes(function, roots);
}

void runPass(const Options& options, Module& module) {
  Optimizer optimizer;
  Remarks remarks;
  const LaneLayout layout{.columns = options.width, .rows = options.rows};
  const std::map<std::string, std::function<void(Function&)>> passes = {
      {"alias-scopes", separateParameters},
      {"barriers", printRegions},
      {"canonicalize", [&](Function& function) { canonicalizeControlFlow(function, optimizer); }},
      {"expand-copies", [](Function& function) { expandCopies(function, [](const Value*) { return 4U; }); }},
      {"inline", [](Function& function) { inlineCalls(function, [](CallInst&) -> Value* { return nullptr; }); }},
      {"linearize", [](Function& function) { linearize(function, Shapes(function)); }},
      {"merge-stores", mergeStores},
      {"peel-interior", [](Function& function) { peelInterior(function, Shapes(function)); }},
      {"plan-unrolling", planUnrolling},
      {"private-memory", [&](Function& function) { placePrivateVariables(function, layout); }},
      {"promote-indices", [](Function& function) { promoteIndices(function, Shapes(function)); }},
      {"safe-division", makeDivisionSafe},
      {"shapes", printShapes},
      {"specialize-callees", [&](Function& function) { specializeCallees(function, optimizer); }},
      {"unlock-atomics", [](Function& function) { unlockAtomics(function, kLocalSpace); }},
      {"vectorize",
       [&](Function& function) { vectorize(function, layout, describeIsa(options.isa), optimizer, remarks); }},
      {"widen-masks", widenMasks},
      {"yields", yieldInWaitingLoops},
  };
  const auto pass = passes.find(options.pass);
  if (pass == passes.end()) throw std::runtime_error("there is no pass '" + options.pass + "'");

  SmallVector<Function*> roots;
  for (Function& function : module) {
    if (!function.isDeclaration() && function.hasExternalLinkage()) roots.push_back(&function);
  }
  for (Function* function : roots) pass->second(*function);
  if (verifyModule(module, &errs())) throw std::runtime_error("the pass made invalid IR");
  outs() << module;
}

abi::Reply succeed(abi::Reply reply) {
  if (reply.outcome != abi::Outcome::Success) throw std::runtime_error(reply.log);
  return reply;
}

/// For a launch with small ids and a buffer of its own for each pointer.
abi::CpuJob jobFor(const Options& options, const abi::Program& program, const abi::Kernel& kernel) {
  abi::CpuJob job{.ir = program.ir,
                  .kernel = kernel,
                  .specialization = {.zeroOffset = true, .smallRange = true},
                  .target = {.isa = options.isa, .width = options.width},
                  .form = abi::CodeForm::Assembly};
  if (!options.localSize.empty())
    copy(options.localSize, job.specialization.localSize.emplace(abi::Size3{1, 1, 1}).begin());
  for (const std::uint16_t index : seq<std::uint16_t>(kernel.arguments.size())) {
    job.specialization.arguments.push_back({.aliasClass = static_cast<std::uint16_t>(index + 1)});
  }
  return job;
}

void compileKernels(const Options& options, StringRef source) {
  const bool wantsRemarks = options.pass == "remarks";
  const abi::CompileJob job{
      .source = {.name = options.path.getValue(), .text = source.str()},
      .options = wantsRemarks ? "-g" : "-cl-std=CL3.0",
      .features = {"cl_khr_fp16", "cl_khr_subgroups", "cl_khr_subgroup_shuffle", "cl_khr_subgroup_extended_types"}};
  const abi::Program program = succeed(compile(job)).program;
  for (const abi::Kernel& kernel : program.kernels) {
    const abi::Reply reply = succeed(compileForCpu(jobFor(options, program, kernel)));
    outs() << "kernel " << kernel.name << ": width " << reply.variant.width << '\n';
    if (!wantsRemarks) {
      outs() << reply.listing;
      continue;
    }
    for (const abi::Remark& remark : reply.remarks) {
      if (remark.kind != abi::RemarkKind::Width) outs() << "  line " << remark.line << ": " << remark.cause << '\n';
    }
  }
  outs() << "end\n";
}

void run(const Options& options) {
  const auto file = MemoryBuffer::getFile(options.path);
  if (!file) throw std::system_error(file.getError(), options.path);
  if (StringRef(options.path).ends_with(".cl")) {
    compileKernels(options, (*file)->getBuffer());
    return;
  }
  LLVMContext context;
  SMDiagnostic error;
  const std::unique_ptr<Module> module = parseIR(**file, error, context);
  if (!module) throw std::runtime_error("line " + std::to_string(error.getLineNo()) + ": " + error.getMessage().str());
  runPass(options, *module);
}

}  // namespace
}  // namespace treadle::compiler

int main(int count, char** arguments) {
  treadle::compiler::Options options;
  llvm::cl::ParseCommandLineOptions(count, arguments);
  try {
    treadle::compiler::run(options);
  } catch (const std::exception& error) {
    llvm::errs() << "run_pass: " << error.what() << '\n';
    return EXIT_FAILURE;
  }
}
