// The `treadle` program, as a user runs it.
#include <gmock/gmock.h>

#include <filesystem>

#include "command.hpp"
#include "harness/files.hpp"
#include "harness/opencl.hpp"

namespace treadle::test {
namespace {

using testing::_;
using testing::AllOf;
using testing::ContainsRegex;
using testing::FieldsAre;
using testing::HasSubstr;

TEST(CommandLine, AWrongOneIsExplained) {
  EXPECT_THAT(treadle({}), failsWith(2, "devices, doctor, run, explain"));
  EXPECT_THAT(treadle({"dance"}), failsWith(2, "dance"));
  EXPECT_THAT(treadle({"run", "--"}), failsWith(2, "program"));
  EXPECT_THAT(treadle({"explain"}), failsWith(2, "FILE"));
  EXPECT_THAT(treadle({"explain", "a.cl", "--emit", "pdf"}), failsWith(2, "pdf"));
  EXPECT_THAT(treadle({"run", "--help"}), FieldsAre(0, HasSubstr("run -- PROGRAM"), ""));
}

TEST(CommandLine, ABadSettingStopsEveryCommand) {
  for (const std::vector<std::string>& words : {std::vector<std::string>{"devices"},
                                                {"run", "--", "true"},
                                                {"explain", "a.cl"},
                                                {"compile", "a.cl", "-o", "a"},
                                                {"cache"}}) {
    EXPECT_THAT(treadle(words, {"TREADLE_CPU_ISA=mmx"}), failsWith(1, "TREADLE_CPU_ISA is 'mmx'"));
  }
}

TEST(CommandLine, AMissingDriverIsNamed) {
  const TemporaryFolder tree;
  std::filesystem::create_directory(tree / "bin");
  std::filesystem::copy(buildPath("bin/treadle"), tree / "bin");
  EXPECT_THAT(runProcess({tree / "bin/treadle", "run", "--", "true"}), failsWith(1, "libtreadle-icd.so is missing"));
}

TEST(Devices, ListsTheCpuAsTheSettingsMakeIt) {
  const std::string name = infoString(clGetDeviceInfo, Device().id(), CL_DEVICE_NAME);
  EXPECT_THAT(treadle({"devices"}, {"TREADLE_CPU_ISA=sse4", "TREADLE_CPU_THREADS=3", "OCL_ICD_VENDORS"}).output,
              AllOf(HasSubstr("0: " + name), HasSubstr("sse4"), ContainsRegex("compute units +3")));
}

TEST(Run, GivesAProgramTreadleWhateverWasSelected) {
  const TemporaryFolder noVendors;
  const ProcessResult result =
      treadle({"run", "--", buildPath("tests/bin/kernel_probe"), "kernel void k(global int* out) { *out = 5; }"},
              {"OCL_ICD_VENDORS=" + noVendors.path(), "TREADLE_LOG=1"});
  EXPECT_THAT(result, FieldsAre(0, "5", HasSubstr("treadle: kernel 'k'")));
}

TEST(Run, PassesWordsAndTheStatusUnchanged) {
  EXPECT_THAT(treadle({"run", "--", "printf", "%s|", "[a,b]", "--help", "--", "", "$HOME; x"}),
              FieldsAre(0, "[a,b]|--help|--||$HOME; x|", ""));
  EXPECT_EQ(treadle({"run", "--", "sh", "-c", "exit 7"}).status, 7);
  EXPECT_THAT(treadle({"run", "--", "./no such program"}), failsWith(127, "no such program"));
}

class RunWithOptions : public testing::Test {
 public:
  TemporaryFolder folder;
  std::string source = folder.write("k.cl", "kernel void k(global int* out) { out[get_global_id(0)] = 1; }");
  std::string trace = folder / "trace.json";
};

TEST_F(RunWithOptions, AsGpu) {
  EXPECT_EQ(treadle({"run", "--as-gpu", "--", runKernelPath(), source}).output, "FULL_PROFILE GPU 1 1 1 1 1 1");
}

TEST_F(RunWithOptions, ATraceSumsUpTheKernelsOfEveryProcessOfThisRun) {
  writeFile(trace, "an older file");
  const ProcessResult result = treadle(
      {"run", "--trace", trace, "--", "sh", "-c", R"("$0" "$1"; cd /; "$0" "$1"; exit 7)", runKernelPath(), source});
  EXPECT_THAT(result, FieldsAre(7, testing::StartsWith("FULL_PROFILE CPU"), ContainsRegex("100.0% +2 +[0-9.]+  k\n")));
  EXPECT_THAT(readFile(trace), HasSubstr(R"("name":"k")"));
}

TEST_F(RunWithOptions, ATraceLeavesTheStatusAlone) {
  EXPECT_THAT(treadle({"run", "--trace", trace, "--", "sh", "-c", "kill -TERM $$"}), failsWith(143, "no kernel ran"));
  EXPECT_THAT(treadle({"run", "--trace", trace, "--", "./absent"}), failsWith(127, "cannot run ./absent"));
  EXPECT_THAT(treadle({"run", "--trace", folder / "absent/t.json", "--", "echo", "ran"}),
              failsWith(1, "absent/t.json"));
  EXPECT_THAT(treadle({"run", "--trace", "", "--", "echo", "ran"}), failsWith(2, "no name"));
}

TEST(Cache, IsShownAndCleared) {
  const TemporaryFolder folder;
  const std::string source = folder.write("k.cl", "kernel void k(global int* out) { *out = 1; }");
  const std::vector<std::string> settings{"TREADLE_CACHE_DIR=" + folder.path(), "TREADLE_CACHE_MIB=5"};
  ASSERT_EQ(treadle({"run", "--", runKernelPath(), source}, settings).status, 0);
  EXPECT_THAT(treadle({"cache"}, settings).output,
              AllOf(HasSubstr(folder.path()), ContainsRegex("entries +2\n"), ContainsRegex("limit +5 MiB")));

  ASSERT_EQ(treadle({"run", "--", runKernelPath(), source, "-g"}, settings).status, 0);
  EXPECT_THAT(treadle({"cache", "--clear"}, settings).output, ContainsRegex("entries +0\n"));
  EXPECT_THAT(std::vector<std::filesystem::path>(std::filesystem::directory_iterator(folder.path()), {}),
              testing::ElementsAre(source));
  EXPECT_THAT(treadle({"cache"}, {"TREADLE_CACHE_DIR=" + source}), failsWith(1, "cannot read " + source));
}

class Explain : public testing::Test {
 public:
  ProcessResult explain(std::vector<std::string> options = {}, const std::string& width = "8") const {
    options.insert(options.begin(), {"explain", file});
    return treadle(options, {"TREADLE_CPU_WIDTH=" + width});
  }

  TemporaryFolder folder;
  std::string header = folder.write("type.h", "typedef float real;");
  std::string file = folder.write("my kernels.cl", R"(#include "type.h"
    kernel void twice(global real* x) { x[get_global_id(0)] *= 2; }
    kernel void awkward(global real* out, global const real* in, global const int* index) {
      int at = index[get_global_id(0)];
      real x = in[at];
      while (x > 1) x *= 0.5f;
      out[at] = x;
      printf("%d", at);
    }
    #ifdef BROKEN
    #error as asked
    #endif)");
};

TEST_F(Explain, NamesEachObstacleByItsLine) {
  EXPECT_THAT(explain({"--kernel", "awkward"}).output,
              AllOf(HasSubstr("kernel awkward: width 8"), HasSubstr("my kernels.cl:5: gather: "),
                    HasSubstr("my kernels.cl:6: divergent loop: "), HasSubstr("my kernels.cl:7: scatter: "),
                    HasSubstr("my kernels.cl:8: scalarised call: "), Not(HasSubstr(":4:")), Not(HasSubstr("twice"))));
}

TEST_F(Explain, CoversEveryKernel) {
  EXPECT_THAT(explain({"--local-size", "16,4"}, "1"),
              FieldsAre(0,
                        AllOf(HasSubstr("kernel twice: width 1"), HasSubstr("16x4x1"), HasSubstr("no gathers"),
                              HasSubstr("kernel awkward")),
                        _));
}

TEST_F(Explain, ARequiredSubGroupSizeIsTheWidthAndItsLanesShareAPrefetch) {
  const std::string hints = folder.write("hints.cl", R"(
    kernel __attribute__((intel_reqd_sub_group_size(4))) void hint(global float* x, global float* next) {
      __builtin_prefetch(next);
      x[get_global_id(0)] *= 2;
    })");
  EXPECT_THAT(treadle({"explain", hints}).output, AllOf(HasSubstr("width 4"), Not(HasSubstr("hints.cl:3"))));
}

TEST_F(Explain, PrefetchesThatLanesShareDoNotCostAKernelItsVectors) {
  const std::string hints = folder.write("hints.cl", R"(
    kernel void hint(global float* x, global float* next) {
      for (int line = 0; line < 8; ++line) __builtin_prefetch(next + 16 * line);
      x[get_global_id(0)] *= 2;
    })");
  EXPECT_THAT(treadle({"explain", hints}).output, ContainsRegex("width (4|8|16|32|64) "));
}

TEST_F(Explain, EmitsCode) {
  EXPECT_THAT(explain({"--kernel", "twice", "--emit", "IR"}).output, HasSubstr("<8 x float>"));
  EXPECT_THAT(explain({"--kernel", "twice", "--emit", "asm"}).output, HasSubstr("treadle_entry:"));
  EXPECT_THAT(explain({"--kernel", "twice", "--emit", "asm", "--isa", "neon"}).output, HasSubstr(".4s"));
}

TEST_F(Explain, BadInputIsNamed) {
  EXPECT_THAT(explain({"--options", "-DBROKEN -w"}), failsWith(1, "as asked"));
  EXPECT_THAT(explain({"--options", "-no-such-option"}), failsWith(1, "-no-such-option"));
  EXPECT_THAT(explain({"--kernel", "absent"}), failsWith(1, "no kernel 'absent'"));
  EXPECT_THAT(explain({"--local-size", "0"}), failsWith(1, "--local-size"));
  EXPECT_THAT(explain({"--local-size", "4096,4096"}), failsWith(1, "--local-size"));
  EXPECT_THAT(treadle({"explain", folder / "absent.cl"}), failsWith(1, "absent.cl: No such file"));
  EXPECT_THAT(treadle({"explain", folder.path()}), failsWith(1, "not a regular file"));
  EXPECT_THAT(treadle({"explain", header}), failsWith(1, "has no kernel"));
}

}  // namespace
}  // namespace treadle::test
