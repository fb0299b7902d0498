// Which file an #include finds, and the dependencies that guard a cached build.

#include <algorithm>

#include "compiler/frontend/jobs.hpp"
#include "harness/files.hpp"
#include "support/file.hpp"
#include "support/hash.hpp"

namespace treadle::test {
namespace {

/// The driver's test of a cached reply, for a build in `folder`.
bool stillHolds(const abi::Reply& reply, const TemporaryFolder& folder) {
  return std::ranges::all_of(reply.dependencies, [&](const abi::Dependency& dependency) {
    const auto text = support::readFile(dependency.path.starts_with('/') ? dependency.path : folder / dependency.path);
    return dependency.digest == (text ? std::optional(support::digest(*text)) : std::nullopt);
  });
}

TEST(Include, FoldersMayHoldSpaces) {
  const TemporaryFolder folder;
  folder.write("a.h", "");
  const std::string& path = folder.path();
  for (const std::string& option : {"-I\"" + path + '"', "-I \"" + path + '"', "-I '" + path + "'"}) {
    EXPECT_TRUE(isClean(build("#include <a.h>", option))) << option;
  }
  EXPECT_TRUE(says(build("#include <a.h>"), "'a.h' file not found"));
}

TEST(Include, TheWorkingDirectoryComesLast) {
  const TemporaryFolder folder;
  folder.write("a.h", "#error from the working directory\n");
  folder.write("include/a.h", "#include <b.h>\n");
  folder.write("b.h", "");
  EXPECT_TRUE(isClean(runJob(compileJob("#include \"a.h\"", "-I include"), folder.path())));
}

TEST(Include, LooksBesideANamedSource) {
  const TemporaryFolder folder;
  folder.write("a.h", "");
  abi::CompileJob job = compileJob("#include \"a.h\"");
  job.source.name = folder / "main.cl";
  EXPECT_TRUE(isClean(runJob(job)));
}

TEST(Include, EmbeddedHeadersComeFirst) {
  const TemporaryFolder folder;
  for (const char* name : {"a.h", "include/a.h", "include/sub/b.h"}) folder.write(name, "#error from the disk\n");
  folder.write("include/disk.h", "");
  abi::CompileJob job =
      compileJob("#include \"a.h\"\n#include <sub/b.h>\n#include \"disk.h\"\nconstant int x = C;", "-I include");
  job.headers = {{.name = "a.h", .text = ""},
                 {.name = "a.h", .text = "#error the second of its name\n"},
                 {.name = "sub/b.h", .text = "#include \"c.h\"\n"},
                 {.name = "sub/c.h", .text = "#define C 1\n"}};
  EXPECT_TRUE(isClean(runJob(job, folder.path())));
}

TEST(Include, PragmaOnceKnowsAFileByAnyPath) {
  const TemporaryFolder folder;
  folder.write("sub/a.h", "#pragma once\nconstant int x = 1;\n");
  EXPECT_TRUE(isClean(runJob(compileJob("#include \"sub/a.h\"\n#include \"sub/../sub/a.h\""), folder.path())));
}

TEST(Dependencies, NoneWithoutIncludes) { EXPECT_TRUE(build("kernel void k() {}").dependencies.empty()); }

TEST(Dependencies, CatchEveryChangeThatAltersTheBuild) {
  const abi::CompileJob job =
      compileJob("#include \"a.h\"\n#if __has_include(<sub/optional.h>)\n#endif", "-I missing -I empty -I last");
  for (const char* changed : {"last/a.h", "last/b.h", "missing/a.h", "empty/a.h", "last/sub/optional.h"}) {
    const TemporaryFolder folder;
    folder.write("last/a.h", "#include \"b.h\"\n");
    folder.write("last/b.h", "");
    folder.write("empty/other.h", "");
    const abi::Reply reply = runJob(job, folder.path());
    ASSERT_TRUE(isClean(reply));
    folder.write("empty/other.h", "// unrelated\n");
    EXPECT_TRUE(stillHolds(reply, folder));
    folder.write(changed, "// changed\n");
    EXPECT_FALSE(stillHolds(reply, folder)) << changed;
  }
}

TEST(Dependencies, GuardAFailureToo) {
  const TemporaryFolder folder;
  const abi::Reply reply = runJob(compileJob("#include \"a.h\""), folder.path());
  EXPECT_TRUE(says(reply, "file not found"));
  folder.write("a.h", "");
  EXPECT_FALSE(stillHolds(reply, folder));
}

}  // namespace
}  // namespace treadle::test
