// `treadle compile`, and its binaries in an installation that has only the driver.
#include <filesystem>

#include "abi/program.hpp"
#include "command.hpp"
#include "harness/files.hpp"

namespace treadle::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::FieldsAre;
using testing::HasSubstr;

constexpr const char* kReversed = " CPU 14 7 0 35 28 21";

class Compile : public testing::Test {
 public:
  Compile() { fs::copy(driverPath(), bareDriver); }

  ProcessResult compile(std::vector<std::string> options = {}) const {
    options.insert(options.begin(), {"compile", source, "-o", binary, "--options", "-DFACTOR=7"});
    return treadle(options);
  }

  ProcessResult runWith(const std::string& driver, const std::string& isa = "") const {
    return runProcess({runKernelPath(), binary},
                      {.environment = {"OCL_ICD_VENDORS=" + driver, "TREADLE_CPU_ISA=" + isa, "TREADLE_LOG=1"}});
  }

  void edit(void (*change)(abi::Program&)) const {
    abi::Program program = abi::decodeBinary(readFile(binary));
    change(program);
    writeFile(binary, abi::encodeBinary(program));
  }

  /// The binary is refused for `reason` without a compiler, and runs with one.
  void expectNeedsCompiler(const std::string& reason) const {
    EXPECT_THAT(runWith(bareDriver, "sse4"),
                FieldsAre(1, "error -42", AllOf(HasSubstr("no compiler"), HasSubstr(reason))));
    EXPECT_EQ(runWith(driverPath(), "sse4").output, std::string("FULL_PROFILE") + kReversed);
  }

  TemporaryFolder folder;
  std::string bareDriver = folder / "libtreadle-icd.so";
  std::string binary = folder / "k.bin";
  std::string source = folder.write("k.cl", R"(
    kernel void first(global int* out) { *out = -1; }
    kernel void k(global int* out) {
      local int shared[3];
      shared[get_local_id(0)] = FACTOR * get_global_id(0);
      barrier(CLK_LOCAL_MEM_FENCE);
      out[get_global_id(0)] = shared[2 - get_local_id(0)];
    })");
};

TEST_F(Compile, ABinaryRunsWithoutTheCompiler) {
  ASSERT_THAT(compile(), FieldsAre(0, "", ""));
  EXPECT_EQ(fs::status(binary).permissions(), fs::status(source).permissions());
  for (const char* isa : {"sse4", "avx2", "avx512"}) {
    if (processorLacks(isa)) continue;
    EXPECT_EQ(runWith(bareDriver, isa).output, std::string("EMBEDDED_PROFILE") + kReversed) << isa;
  }
}

TEST_F(Compile, CodeForALesserInstructionSetServes) {
  ASSERT_EQ(compile({"--isa", "SSE4"}).status, 0);
  EXPECT_EQ(runWith(bareDriver).output, std::string("EMBEDDED_PROFILE") + kReversed);
}

TEST_F(Compile, CodeThatCannotRunHereNeedsTheCompiler) {
  ASSERT_EQ(compile({"--isa", "avx2,avx512"}).status, 0);
  expectNeedsCompiler("does not run on sse4");
  ASSERT_EQ(compile({"--isa", "neon"}).status, 0);
  expectNeedsCompiler("does not run on sse4");

  ASSERT_EQ(compile({"--isa", "sse4"}).status, 0);
  edit([](abi::Program& program) { program.machineCode.back().launchVersion = 1000; });
  expectNeedsCompiler("launch version 1000");
  edit([](abi::Program& program) { program.machineCode.pop_back(); });
  expectNeedsCompiler("no machine code");
}

TEST_F(Compile, ShowsTheCode) {
  EXPECT_THAT(treadle({"compile", source, "--options", "-DFACTOR=7", "--emit", "ir"}).output,
              AllOf(HasSubstr("; kernel first"), HasSubstr("; kernel k"), HasSubstr("define void @treadle_entry")));
  ASSERT_EQ(compile({"--emit", "asm", "--isa", "avx512"}).status, 0);
  EXPECT_THAT(readFile(binary), AllOf(HasSubstr("# kernel k on avx512"), HasSubstr("%zmm")));
}

TEST_F(Compile, WritesPtxForEachGenerationWithoutAGpu) {
  for (const std::string target : {"sm_70", "sm_80", "sm_90", "sm_120"}) {
    ASSERT_EQ(compile({"--emit", "asm", "--target", target}).status, 0);
    EXPECT_THAT(readFile(binary), AllOf(HasSubstr(".target " + target), HasSubstr(".entry"), HasSubstr("st.shared")));
  }
  EXPECT_THAT(compile({"--emit", "asm", "--target", "sm_60"}).errors, HasSubstr("sm_70"));
}

TEST_F(Compile, WritesThroughALink) {
  const std::string target = folder.write("target", "");
  fs::create_symlink(target, binary);
  ASSERT_EQ(compile({"--isa", "sse4"}).status, 0);
  EXPECT_THAT(readFile(target), testing::StartsWith("treadle-program"));
}

TEST_F(Compile, AFailureIsNamedAndChangesNoFile) {
  writeFile(binary, "as it was");
  EXPECT_THAT(treadle({"compile", source, "-o", binary}), failsWith(1, "FACTOR"));
  EXPECT_THAT(treadle({"compile", folder.write("bad.spv", "not a module"), "-o", binary}), failsWith(1, "SPIR-V"));
  EXPECT_THAT(treadle({"compile", binary, "-o", binary}), failsWith(1, "would replace the source"));
  EXPECT_EQ(readFile(binary), "as it was");

  EXPECT_THAT(treadle({"compile", source}), failsWith(2, "-o FILE"));
  EXPECT_THAT(compile({"--isa", "mmx"}), failsWith(2, "mmx"));
  binary = folder / "absent/k.bin";
  EXPECT_THAT(compile({"--isa", "sse4"}), failsWith(1, "cannot write " + binary));
}

}  // namespace
}  // namespace treadle::test
