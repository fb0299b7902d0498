// Where a device behind another driver could differ from a local one. test_driver_suites.py runs it on such devices.
#include <gmock/gmock.h>

#include "driver/commands.hpp"
#include "harness/files.hpp"

namespace treadle::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

class Forwarded : public testing::Test {
 public:
  Program link(const std::string& source) const {
    const Program object = device.createProgram(source);
    check(clCompileProgram(object, 0, nullptr, "", 0, nullptr, nullptr, nullptr, nullptr), "clCompileProgram");
    return Program(create("clLinkProgram", clLinkProgram, device.context(), 0, nullptr, "", 1, object.address(),
                          nullptr, nullptr));
  }

  int valueOf(const std::string& source, const std::string& options) const {
    device.launch(device.kernel(source + "\nkernel void k(global int* out) { *out = VALUE; }", "k", options),
                  {.global = {1}}, out);
    return device.read(out)[0];
  }

  const Device device;
  const Buffer<int> out = device.buffer<int>(1);
  const TemporaryFolder folder;
};

TEST_F(Forwarded, ALinkedProgramRunsAndKeepsItsGroupsEven) {
  const Kernel kernel = createKernel(link("kernel void k(global int* out) { *out = 7; }"), "k");
  device.launch(kernel, {.global = {1}}, out);
  EXPECT_THAT(device.read(out), ElementsAre(7));
  const std::size_t global = 10;
  const std::size_t local = 4;
  EXPECT_EQ(clEnqueueNDRangeKernel(device.queue(), kernel, 1, nullptr, &global, &local, 0, nullptr, nullptr),
            CL_INVALID_WORK_GROUP_SIZE);
}

TEST_F(Forwarded, TypesMayHaveOtherNames) {
  const Kernel kernel = device.kernel(R"(
      typedef sampler_t Lens;
      typedef read_only image3d_t Volume;
      kernel void k(global int* out, Volume volume, Lens lens) { *out = read_imagei(volume, lens, (int4)(1)).x; })",
                                      "k");
  const cl_image_format format{CL_R, CL_SIGNED_INT32};
  const cl_image_desc shape{.image_type = CL_MEM_OBJECT_IMAGE3D, .image_width = 2, .image_height = 2, .image_depth = 2};
  std::array pixels{0, 1, 2, 3, 4, 5, 6, 7};
  const Memory volume(
      create("clCreateImage", clCreateImage, device.context(), CL_MEM_COPY_HOST_PTR, &format, &shape, pixels.data()));
  const std::array<cl_sampler_properties, 3> properties{CL_SAMPLER_NORMALIZED_COORDS, CL_FALSE, 0};
  const Sampler lens(create("clCreateSampler", clCreateSamplerWithProperties, device.context(), properties.data()));
  device.launch(kernel, {.global = {1}}, out, volume, lens);
  EXPECT_THAT(device.read(out), ElementsAre(7));
}

TEST_F(Forwarded, IncludesTheClientsFiles) {
  folder.write("my headers/a.h",
               "\xEF\xBB\xBF#pragma once\r\n#include \"deeper/b.h\" /* on\r\n*/\r\nenum { A = 100 };\r\n");
  folder.write("my headers/deeper/b.h", "#ifndef B\n#define B 20\n# include <a.h>\n#include \"c.h\"\n#endif");
  folder.write("my headers/deeper/c.h", "#define VALUE (A + B + __LINE__)");
  const std::string source = R"(#include "a.h"
      #include "a.h"
      #if 0
      #include "absent.h"
      #endif
      /*
      #include "a.h"
      */)";
  const std::string before = std::filesystem::current_path();
  std::filesystem::current_path(folder.path());
  EXPECT_EQ(valueOf(source, "-I \"my headers\""), 129);
  std::filesystem::current_path(before);

  const Program program = device.createProgram("#include \"absent.h\"");
  EXPECT_EQ(clBuildProgram(program, 0, nullptr, "", nullptr, nullptr), CL_BUILD_PROGRAM_FAILURE);
  EXPECT_THAT(device.buildLog(program), HasSubstr("absent.h"));
}

TEST_F(Forwarded, RefusesIncludesPastTheLimits) {
  const auto logOf = [&](const std::string& source) {
    const Program program = device.createProgram(source);
    const std::string options = "-I \"" + folder.path() + '"';
    EXPECT_EQ(clBuildProgram(program, 0, nullptr, options.c_str(), nullptr, nullptr), CL_BUILD_PROGRAM_FAILURE);
    return device.buildLog(program);
  };
  const auto including = [](const std::string& name) { return "#include \"" + name + ".h\"\n"; };
  for (int depth = 0; depth < 200; ++depth) {
    const std::string next = including(std::to_string(depth + 1));
    folder.write(std::to_string(depth) + ".h", next + next);
  }
  EXPECT_THAT(logOf(including("0")), HasSubstr("included 200 deep"));

  // It would be 2^50 times as long.
  folder.write("200.h", std::string(1 << 20, ' '));
  EXPECT_THAT(logOf(including("150")), HasSubstr("exceeds 256 MiB"));
}

TEST_F(Forwarded, ALateRefusalIsReportedAndStopsWhatFollows) {
  const Kernel kernel = device.kernel(R"(
      kernel void k(global int* out) {
        volatile int room[100000000];
        room[*out] = 1;
        *out = room[0];
      })",
                                      "k");
  setArguments(kernel, out);
  const Buffer<int> kept = device.buffer(std::vector{9, 9});
  const Queue other = device.createQueue();
  const std::size_t one = 1;
  Event launched;
  const Event gate(create("clCreateUserEvent", clCreateUserEvent, device.context()));
  check(clEnqueueNDRangeKernel(device.queue(), kernel, 1, nullptr, &one, nullptr, 1, gate.address(), launched.out()),
        "launch");
  check(clEnqueueCopyBuffer(device.queue(), out, kept, 0, 0, sizeof(int), 0, nullptr, nullptr), "copy");
  check(clEnqueueCopyBuffer(other, out, kept, 0, sizeof(int), sizeof(int), 1, launched.address(), nullptr), "copy");
  clSetUserEventStatus(gate, CL_COMPLETE);
  EXPECT_EQ(clFinish(device.queue()), CL_OUT_OF_RESOURCES);
  clFinish(other);
  EXPECT_THAT(device.read(kept), Each(9));
}

TEST_F(Forwarded, ManyLaunchesWithManyArgumentsFitTheMessages) {
  constexpr cl_uint kArguments = 400;
  constexpr int kLaunches = 2000;
  std::string source = "kernel void k(global int* out";
  for (cl_uint index = 1; index < kArguments; ++index) source += ", global int* p" + std::to_string(index);
  const Kernel kernel = device.kernel(source + ") { ++*out; }", "k");
  for (cl_uint index = 0; index < kArguments; ++index) setArgument(kernel, index, out);
  const std::size_t one = 1;
  const Event gate(create("clCreateUserEvent", clCreateUserEvent, device.context()));
  for (int index = 0; index < kLaunches; ++index) {
    check(clEnqueueNDRangeKernel(device.queue(), kernel, 1, nullptr, &one, nullptr, 1, gate.address(), nullptr),
          "launch");
  }
  clSetUserEventStatus(gate, CL_COMPLETE);
  EXPECT_THAT(device.read(out), ElementsAre(kLaunches));
}

}  // namespace
}  // namespace treadle::test
