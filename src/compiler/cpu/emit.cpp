#include "compiler/cpu/emit.hpp"

#include <lld/Common/Driver.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Module.h>
#include <llvm/Object/ObjectFile.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Target/TargetMachine.h>
#include <unistd.h>

#include <array>
#include <stdexcept>
#include <vector>

#include "compiler/passes/kernel_job.hpp"
#include "support/file.hpp"

LLD_HAS_DRIVER(elf)

namespace treadle::compiler {
namespace {

/// Any other symbol would be bound to whatever the host process happens to define.
void checkImports(const std::string& object) {
  constexpr std::array<llvm::StringRef, 4> kAllowed = {"memcpy", "memmove", "memset", "_GLOBAL_OFFSET_TABLE_"};
  const auto file = llvm::cantFail(llvm::object::ObjectFile::createObjectFile(llvm::MemoryBufferRef(object, "kernel")));
  std::vector<std::string> undefined;
  for (const llvm::object::SymbolRef& symbol : file->symbols()) {
    if ((llvm::cantFail(symbol.getFlags()) & llvm::object::SymbolRef::SF_Undefined) == 0) continue;
    const llvm::StringRef name = llvm::cantFail(symbol.getName());
    if (!llvm::is_contained(kAllowed, name)) undefined.push_back("'" + llvm::demangle(name) + "'");
  }
  if (!undefined.empty()) throw std::runtime_error("the kernel needs the undefined " + llvm::join(undefined, ", "));
}

/// lld replaces an output file by renaming another, so it can fill a file in memory only as its standard output.
class RedirectedOutput {
 public:
  explicit RedirectedOutput(const support::File& target) {
    llvm::outs().flush();
    dup2(target.descriptor(), STDOUT_FILENO);
  }
  RedirectedOutput(const RedirectedOutput&) = delete;
  RedirectedOutput& operator=(const RedirectedOutput&) = delete;
  ~RedirectedOutput() { dup2(original_.descriptor(), STDOUT_FILENO); }

 private:
  support::File original_{dup(STDOUT_FILENO), "cannot keep the standard output"};
};

std::string linkSharedObject(const std::string& object, const llvm::Triple& triple) {
  const auto input = support::File::inMemory("kernel.o", object);
  const auto output = support::File::inMemory("kernel.so");

  // Each segment costs the loader a system call, so there are as few as can be.
  const std::string path = "/proc/self/fd/" + std::to_string(input.descriptor());
  std::vector arguments = {"ld.lld",    "-shared", "-Bsymbolic", "--threads=1", "--hash-style=gnu", "--no-rosegment",
                           "-znorelro", "-znow",   "-o",         "-",           path.c_str()};
  // Early Cortex-A53 cores can compute a wrong address at the end of a page.
  if (triple.isAArch64()) arguments.push_back("--fix-cortex-a53-843419");
  std::string log;
  llvm::raw_string_ostream errors(log);
  const RedirectedOutput redirection(output);
  if (lld::lldMain(arguments, errors, errors, {{.f = lld::Gnu, .d = lld::elf::link}}).retCode != 0) {
    throw std::runtime_error("the linker failed: " + log);
  }
  llvm::outs().flush();
  return output.read();
}

/// Strength reduction climbs the dominator tree for each loop, and a kernel has a loop for each barrier.
void limitStrengthReduction(llvm::Module& module) {
  constexpr std::size_t kMostLoops = 200;
  const auto hasTooMany = [](llvm::Function& function) {
    return !function.empty() && llvm::LoopInfo(llvm::DominatorTree(function)).getLoopsInPreorder().size() > kMostLoops;
  };
  *static_cast<llvm::cl::opt<bool>*>(llvm::cl::getRegisteredOptions()["disable-lsr"]) =
      llvm::any_of(module, hasTooMany);
}

std::string generate(llvm::Module& module, llvm::TargetMachine& machine, llvm::CodeGenFileType type) {
  limitStrengthReduction(module);
  return generateCode(module, machine, type);
}

}  // namespace

std::string emitAssembly(llvm::Module& module, llvm::TargetMachine& machine) {
  return generate(module, machine, llvm::CodeGenFileType::AssemblyFile);
}

std::string emitSharedObject(llvm::Module& module, llvm::TargetMachine& machine) {
  const std::string object = generate(module, machine, llvm::CodeGenFileType::ObjectFile);
  checkImports(object);
  return linkSharedObject(object, machine.getTargetTriple());
}

}  // namespace treadle::compiler
