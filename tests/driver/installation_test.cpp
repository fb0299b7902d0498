// The driver in a tree of its own, where the compiler and the cache can be made to fail.
#include <gmock/gmock.h>

#include <filesystem>

#include "harness/environment.hpp"
#include "harness/files.hpp"
#include "harness/process.hpp"

namespace treadle::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

class Installation : public testing::Test {
 public:
  Installation() {
    installCompiler("");
    fs::copy(driverPath(), driver);
    fs::create_symlink(buildPath("lib/treadle/treadle-cc"), compiler + ".real");
  }

  /// A script that counts its runs, takes `firstSteps`, and becomes the real compiler.
  void installCompiler(const std::string& firstSteps) const {
    const std::string script = "#!/bin/sh\nprintf x >> \"$0.runs\"\n" + firstSteps + "\nexec \"$0.real\"";
    fs::permissions(tree.write("lib/treadle/treadle-cc", script), fs::perms::owner_all);
  }

  std::size_t compilerRuns() const { return readFile(compiler + ".runs").size(); }

  ProcessResult probe(const std::vector<std::string>& settings = {}, const std::string& body = "*out = 5;") const {
    std::vector<std::string> environment{"OCL_ICD_VENDORS=" + driver, "TREADLE_CACHE_DIR=" + cache, "TREADLE_CACHE"};
    environment.insert(environment.end(), settings.begin(), settings.end());
    return runProcess({buildPath("tests/bin/kernel_probe"), "kernel void k(global int* out) {" + body + "}", "/"},
                      {.environment = environment, .folder = tree.path()});
  }

  TemporaryFolder tree;
  std::string driver = tree / "lib/libtreadle-icd.so";
  std::string compiler = tree / "lib/treadle/treadle-cc";
  std::string cache = tree / "cache";
};

TEST_F(Installation, TheCompilerIsFoundThroughARelativeLinkAfterAChangeOfFolder) {
  fs::create_symlink(driver, tree / "link.so");
  EXPECT_EQ(probe({"OCL_ICD_VENDORS=./link.so", "PATH="}).output, "5");
  EXPECT_EQ(compilerRuns(), 2);
}

TEST_F(Installation, AWarmCacheNeedsNoCompilation) {
  EXPECT_EQ(probe().output, "5");
  EXPECT_EQ(probe().output, "5");
  EXPECT_EQ(compilerRuns(), 2);
}

TEST_F(Installation, EachTargetHasItsOwnMachineCode) {
  EXPECT_EQ(probe({"TREADLE_CPU_WIDTH=1"}).output, "5");
  EXPECT_THAT(probe({"TREADLE_CPU_WIDTH=2", "TREADLE_LOG=1"}).errors, HasSubstr("width 2"));
  EXPECT_EQ(compilerRuns(), 3);
}

TEST_F(Installation, DamagedEntriesAreBuiltAgain) {
  EXPECT_EQ(probe().output, "5");
  for (const fs::directory_entry& entry : fs::directory_iterator(cache)) fs::resize_file(entry, entry.file_size() / 2);
  const ProcessResult result = probe({"TREADLE_LOG=1"});
  EXPECT_EQ(result.output, "5");
  EXPECT_THAT(result.errors, HasSubstr("damaged"));
  EXPECT_EQ(probe().output, "5");
  EXPECT_EQ(compilerRuns(), 4);
}

TEST_F(Installation, AnUnwritableCacheIsOnlyALineInTheLog) {
  tree.write("cache", "not a folder");
  EXPECT_THAT(probe({"TREADLE_LOG=0"}), testing::FieldsAre(0, "5", ""));
  EXPECT_THAT(probe({"TREADLE_LOG=1"}).errors, HasSubstr("cannot write to the cache"));
}

TEST_F(Installation, TheCacheCanBeTurnedOff) {
  EXPECT_EQ(probe({"TREADLE_CACHE=0"}).output, "5");
  EXPECT_FALSE(fs::exists(cache));
}

TEST_F(Installation, WithoutACompilerNoSourceIsBuilt) {
  fs::remove(compiler);
  EXPECT_THAT(probe().output, StartsWith("error -3"));
}

TEST_F(Installation, ACrashInTheBuildIsABuildFailure) {
  installCompiler("ulimit -c 0; echo last words >&2; kill -SEGV $$");
  EXPECT_THAT(probe().output, AllOf(StartsWith("error -11"), HasSubstr("signal 11"), HasSubstr("last words")));
}

TEST_F(Installation, ACrashAtTheLaunchIsALackOfResources) {
  installCompiler(R"([ $(cat "$0.runs") = xx ] && echo last words >&2 && kill -KILL $$)");
  EXPECT_THAT(probe().output, AllOf(StartsWith("error -5"), HasSubstr("signal 9"), HasSubstr("last words")));
}

TEST_F(Installation, ABadSettingIsNamedAndNothingRuns) {
  const ProcessResult result = probe({"TREADLE_CPU_WIDTH=3"});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.errors, HasSubstr("TREADLE_CPU_WIDTH is '3'"));
}

TEST_F(Installation, PrintfIsFlushedWhenTheKernelEnds) {
  EXPECT_EQ(probe({}, R"(printf("result: "); *out = 5;)").output, "result: 5");
}

}  // namespace
}  // namespace treadle::test
