#include "compiler/cpu/compile.hpp"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Target/TargetMachine.h>

#include <stdexcept>

#include "compiler/cpu/debug_info.hpp"
#include "compiler/cpu/emit.hpp"
#include "compiler/cpu/lower.hpp"
#include "compiler/cpu/target.hpp"
#include "compiler/cpu/tiling.hpp"
#include "compiler/logging_context.hpp"

namespace treadle::compiler {
namespace {

/// Lazily, since a program may have hundreds of kernels and a job is about one.
std::unique_ptr<llvm::Module> load(const std::string& ir, llvm::LLVMContext& context) {
  auto module = llvm::getLazyBitcodeModule(llvm::MemoryBufferRef(ir, "program"), context);
  if (!module) throw std::runtime_error("the program is damaged: " + llvm::toString(module.takeError()));
  return std::move(*module);
}

/// Instruction selection turns invalid IR into a crash, or into wrong code.
void verify(const llvm::Module& module) {
  std::string problems;
  llvm::raw_string_ostream stream(problems);
  if (llvm::verifyModule(module, &stream)) throw std::runtime_error("the compiler made invalid IR: " + problems);
}

/// Rows of two lanes gain nothing from AVX-512, and LLVM 22's code for them can be wrong where that for AVX2 is right.
abi::CpuIsa isaFor(const abi::CpuJob& job) {
  const unsigned width = job.target.width != 0 && !job.kernel.usesSubGroups ? job.target.width : abi::kMaxCpuWidth;
  const bool hasPairs = Tiling::of(width, job.specialization).layout.columns == 2;
  return hasPairs ? std::min(job.target.isa, abi::CpuIsa::Avx2) : job.target.isa;
}

void build(abi::CpuJob job, llvm::LLVMContext& context, abi::Reply& reply) {
  job.target.isa = isaFor(job);
  const auto machine = createCpuMachine(job.target.isa);
  const auto module = load(job.ir, context);
  LoweredKernel lowered = lowerForCpu(*module, job, *machine);
  lowered.variant.hasDebugInfo = finishDebugInfo(*module->getFunction(abi::kCpuEntryName), job.kernel.name);
  if (lowered.variant.hasDebugInfo) reply.debugSources = extractDebugSources(*module, job.debugDirectory);
  verify(*module);
  reply.variant = std::move(lowered.variant);
  reply.remarks = std::move(lowered.remarks);
  switch (job.form) {
    case abi::CodeForm::SharedObject:
      reply.variant.sharedObject = emitSharedObject(*module, *machine);
      break;
    case abi::CodeForm::Ir:
      llvm::raw_string_ostream(reply.listing) << *module;
      break;
    case abi::CodeForm::Assembly:
      reply.listing = emitAssembly(*module, *machine);
      break;
  }
}

}  // namespace

abi::Reply compileForCpu(const abi::CpuJob& job) {
  abi::Reply reply;
  LoggingContext context(reply.log);
  context.setDiscardValueNames(job.form == abi::CodeForm::SharedObject);
  try {
    build(job, context, reply);
    if (!context.hasErrors()) reply.outcome = abi::Outcome::Success;
  } catch (const std::runtime_error& error) {
    reply.log += "error: kernel '" + job.kernel.name + "': " + error.what() + '\n';
  }
  return reply;
}

}  // namespace treadle::compiler
