// Tests lean on the harness to notice failures, so it must report them.
#include <gmock/gmock.h>

#include <csignal>
#include <cstdlib>

#include "harness/environment.hpp"
#include "harness/files.hpp"
#include "harness/opencl.hpp"
#include "harness/process.hpp"

namespace treadle::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Process, ReportsStreamsAndStatus) {
  const ProcessResult result = runProcess({"sh", "-c", "cat; echo \"$1\" >&2; exit 3", "sh", "a b"}, {.input = "in"});
  EXPECT_EQ(result.output, "in");
  EXPECT_EQ(result.errors, "a b\n");
  EXPECT_EQ(result.status, 3);
  EXPECT_EQ(runProcess({"sh", "-c", "kill -TERM $$"}).status, 128 + SIGTERM);
  EXPECT_EQ(runProcess({"/no/such/program"}).status, 127);
}

TEST(Process, ChangesOnlyTheChildsEnvironmentAndFolder) {
  const ScopedEnvironment first("FIRST", "1");
  const ScopedEnvironment second("SECOND", "2");
  const TemporaryFolder folder;
  folder.write("file", "contents");
  const ProcessResult result = runProcess({"sh", "-c", "echo $FIRST ${SECOND-unset}; cat file"},
                                          {.environment = {"FIRST=one", "SECOND"}, .folder = folder.path()});
  EXPECT_EQ(result.output, "one unset\ncontents");
  EXPECT_STREQ(std::getenv("FIRST"), "1");
}

TEST(Device, PassesEachKindOfArgument) {
  const Device device;
  const Kernel kernel = device.kernel(R"(
      kernel void scale(global int* x, int factor, local int* scratch) {
        scratch[get_local_id(0)] = factor;
        x[get_global_id(0)] *= scratch[get_local_id(0)];
      })",
                                      "scale");
  const Buffer<int> x = device.buffer(std::vector{1, 2, 3});
  device.launch(kernel, {.global = {2}, .local = {2}, .offset = {1}}, x, 5, LocalMemory{2 * sizeof(int)});
  EXPECT_THAT(device.read(x), ElementsAre(1, 10, 15));
}

TEST(Device, ThrowsTheBuildLog) {
  const Device device;
  EXPECT_THAT([&] { device.build("kernel void k() { misspelt; }"); },
              ThrowsMessage<OpenClError>(HasSubstr("misspelt")));
}

}  // namespace
}  // namespace treadle::test
