// TREADLE_TRACE and TREADLE_AS_GPU. Settings are read once, so each test runs in a new process.
#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <map>
#include <nlohmann/json.hpp>

#include "commands.hpp"
#include "harness/files.hpp"
#include "harness/process.hpp"

namespace treadle::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Runs one of the tests named Child.* below.
ProcessResult runChild(const std::string& name, const std::string& setting) {
  return runProcess({"/proc/self/exe", "--gtest_also_run_disabled_tests", "--gtest_filter=DISABLED_Child." + name},
                    {.environment = {setting}});
}

void launch(const Device& device, const std::string& name, int times) {
  const Kernel kernel = device.kernel("kernel void " + name + "(global int* x) { ++*x; }", name);
  const auto x = device.buffer<int>(1);
  for (int i = 0; i < times; ++i) device.launch(kernel, {.global = {1}}, x);
}

TEST(DISABLED_Child, ForksAndExitsAbruptly) {
  const Device device;
  launch(device, "before", 1);
  const pid_t child = fork();
  if (child == 0) {
    launch(Device(), "inChild", 40);
  } else {
    launch(device, "inParent", 30);
    waitpid(child, nullptr, 0);
  }
  _exit(EXIT_SUCCESS);
}

TEST(DISABLED_Child, FindsOnlyAGpu) {
  const Device device;
  cl_uint count = 0;
  EXPECT_EQ(info<cl_device_type>(clGetDeviceInfo, device.id(), CL_DEVICE_TYPE), CL_DEVICE_TYPE_GPU);
  EXPECT_EQ(clGetDeviceIDs(device.platform(), CL_DEVICE_TYPE_GPU, 0, nullptr, &count), CL_SUCCESS);
  EXPECT_EQ(clGetDeviceIDs(device.platform(), CL_DEVICE_TYPE_CPU, 0, nullptr, &count), CL_DEVICE_NOT_FOUND);
}

TEST(Trace, HoldsEveryKernelOfEveryProcess) {
  const TemporaryFolder folder;
  ASSERT_EQ(runChild("ForksAndExitsAbruptly", "TREADLE_TRACE=" + folder / "trace.json").status, 0);

  std::map<std::string, int> launches;
  std::map<std::pair<int, int>, double> busyUntil;
  for (const auto& record : nlohmann::json::parse(readFile(folder / "trace.json"))) {
    if (record.at("ph") != "X") continue;
    if (record.at("cat") == "kernel") ++launches[record.at("name")];
    double& trackEnd = busyUntil[{record.at("pid"), record.at("tid")}];
    EXPECT_GE(record.at("ts").get<double>(), trackEnd);
    trackEnd = record.at("ts").get<double>() + record.at("dur").get<double>();
  }
  EXPECT_THAT(launches, ElementsAre(std::pair("before", 1), std::pair("inChild", 40), std::pair("inParent", 30)));
}

TEST(Trace, LeavesAnotherKindOfFileAlone) {
  const TemporaryFolder folder;
  const std::string path = folder.write("notes.json", "[\n1\n]\n");
  const ProcessResult result = runChild("ForksAndExitsAbruptly", "TREADLE_TRACE=" + path);
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.errors, HasSubstr("cannot write the trace to " + path));
  EXPECT_EQ(readFile(path), "[\n1\n]\n");
}

TEST(AsGpu, ChangesTheTypeOfTheDevice) {
  EXPECT_THAT(runChild("FindsOnlyAGpu", "TREADLE_AS_GPU=1").output, HasSubstr("[  PASSED  ] 1 test"));
}

}  // namespace
}  // namespace treadle::test
