// Kernels in gdb. The program is given as a string, so gdb can only show a line if the driver has kept the source.
#include "command.hpp"
#include "harness/files.hpp"

namespace treadle::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;

class Debugger : public testing::Test {
 public:
  /// Stops at `place`, and gives `commands`.
  std::string debug(const std::string& options, const std::string& place,
                    const std::vector<std::string>& commands) const {
    std::vector<std::string> words{
        "gdb", "-batch",         "-nx", "-iex", "set debuginfod enabled off", "-ex", "set breakpoint pending on",
        "-ex", "break " + place, "-ex", "run"};
    for (const std::string& command : commands) words.insert(words.end(), {"-ex", command});
    words.insert(words.end(), {"--args", runKernelPath(), source, options});
    const ProcessResult result = runProcess(words, {.environment = {"TREADLE_CPU_THREADS=1", "TREADLE_CPU_WIDTH"}});
    return result.output + result.errors;
  }

  TemporaryFolder folder;
  std::string source = folder.write("text.cl", R"(int square(int x) {
      return x * x;
    }
    kernel void k(global int* out) {
      int id = get_global_id(0);
      int pair[2] = {id + 10, id + 20};
      int result = square(pair[0]);
      barrier(CLK_LOCAL_MEM_FENCE);
      out[id] = result;
    })");
};

TEST_F(Debugger, StopsAtALineOfVectorCode) {
  EXPECT_THAT(debug("-g", "program.cl:9", {"backtrace"}),
              AllOf(ContainsRegex("9\t +out.id. = result;"), ContainsRegex("#0  k \\(\\) at .*/program.cl:9")));
}

TEST_F(Debugger, StepsThroughAWorkItem) {
  EXPECT_THAT(debug("-g -cl-opt-disable", "program.cl:5", {"continue", "next", "next", "print pair", "step"}),
              ContainsRegex("\n6\t.*\n7\t.*\\$1 = \\{11, 21\\}.*square .x=11.*\n2\t"));
}

TEST_F(Debugger, SeesEachWorkItemsOwnVariablesAfterABarrier) {
  EXPECT_THAT(debug("-g -cl-opt-disable", "program.cl:9 if id == 4", {"print result", "print out[3]", "print out[4]"}),
              AllOf(HasSubstr("$1 = 196"), HasSubstr("$2 = 169"), HasSubstr("$3 = 0")));
}

TEST_F(Debugger, TheEntryHasASymbolForProfilers) {
  EXPECT_THAT(treadle({"compile", source, "--options", "-g", "--emit", "asm"}).output, HasSubstr("\nk.kernel:"));
}

TEST_F(Debugger, AKernelWithDebugInformationRunsWithoutACache) {
  EXPECT_EQ(runProcess({runKernelPath(), source, "-g -cl-opt-disable"}, {.environment = {"TREADLE_CACHE=0"}}).output,
            "FULL_PROFILE CPU 100 121 144 169 196 225");
}

}  // namespace
}  // namespace treadle::test
