// The target machines, and the shared objects made with them.

#include "compiler/cpu/emit.hpp"

#include <dlfcn.h>
#include <gmock/gmock.h>
#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Target/TargetMachine.h>

#include <array>
#include <stdexcept>

#include "compiler/cpu/target.hpp"
#include "harness/files.hpp"

namespace treadle::test {
namespace {

using abi::CpuIsa;
using testing::HasSubstr;
using testing::Not;

std::string emit(decltype(compiler::emitAssembly) emitter, CpuIsa isa, const std::string& ir) {
  llvm::LLVMContext context;
  llvm::SMDiagnostic error;
  const auto module = llvm::parseAssemblyString(ir, error, context);
  if (module == nullptr) throw std::logic_error(error.getMessage().str());
  const auto machine = compiler::createCpuMachine(isa);
  module->setTargetTriple(machine->getTargetTriple());
  module->setDataLayout(machine->createDataLayout());
  return emitter(*module, *machine);
}

TEST(Target, EachInstructionSetUsesItsOwnRegisters) {
  const std::string ir = R"(
      define void @f(ptr %p) nounwind {
        %x = load <16 x float>, ptr %p, align 4
        %y = call <16 x float> @llvm.fmuladd(<16 x float> %x, <16 x float> %x, <16 x float> %x)
        store <16 x float> %y, ptr %p, align 4
        ret void
      })";
  EXPECT_THAT(emit(compiler::emitAssembly, CpuIsa::Sse4, ir), AllOf(HasSubstr("\tmulps"), Not(HasSubstr("ymm"))));
  EXPECT_THAT(emit(compiler::emitAssembly, CpuIsa::Avx2, ir),
              AllOf(HasSubstr("vfmadd"), HasSubstr("ymm"), Not(HasSubstr("zmm")), Not(HasSubstr("xmm"))));
  EXPECT_THAT(emit(compiler::emitAssembly, CpuIsa::Avx512, ir),
              AllOf(HasSubstr("vfmadd"), HasSubstr("zmm"), Not(HasSubstr("ymm"))));
}

TEST(Target, Avx2Gathers) {
  EXPECT_THAT(emit(compiler::emitAssembly, CpuIsa::Avx2, R"(
      define <8 x float> @f(ptr %p, <8 x i32> %i, <8 x i1> %on) nounwind {
        %at = getelementptr float, ptr %p, <8 x i32> %i
        %x = call <8 x float> @llvm.masked.gather(<8 x ptr> align 4 %at, <8 x i1> %on, <8 x float> zeroinitializer)
        ret <8 x float> %x
      })"),
              HasSubstr("vgatherdps"));
}

TEST(SharedObject, LoadsAndRuns) {
  const TemporaryFolder folder;
  const std::string path = folder.write("kernel.so", emit(compiler::emitSharedObject, CpuIsa::Sse4, R"(
      @text = private constant [6 x i8] c"hello\00"
      @table = internal constant ptr @text
      define void @copy(ptr %to, i64 %count) nounwind {
        %from = load volatile ptr, ptr @table
        call void @llvm.memcpy(ptr %to, ptr %from, i64 %count, i1 false)
        ret void
      })"));
  void* library = dlopen(path.c_str(), RTLD_NOW);
  ASSERT_NE(library, nullptr) << dlerror();
  std::array<char, 8> text{};
  reinterpret_cast<void (*)(char*, std::size_t)>(dlsym(library, "copy"))(text.data(), 4);
  EXPECT_STREQ(text.data(), "hell");
  dlclose(library);
}

TEST(SharedObject, NamesAnUndefinedSymbol) {
  const auto emitRemainder = [] {
    return emit(compiler::emitSharedObject, CpuIsa::Sse4,
                "define float @f(float %a, float %b) { %r = frem float %a, %b\n ret float %r }");
  };
  EXPECT_THAT(emitRemainder, testing::ThrowsMessage<std::runtime_error>(HasSubstr("'fmodf'")));
}

}  // namespace
}  // namespace treadle::test
