// The parts of OpenCL C 2.0 and 3.0 that need more than a builtin function.
#include <gmock/gmock.h>

#include "harness/opencl.hpp"

namespace treadle::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kVersion3 = "-cl-std=CL3.0";

auto failsWith(const std::string& text) { return testing::ThrowsMessage<std::runtime_error>(HasSubstr(text)); }

TEST(GenericPointers, ReachEachSpaceInNeighbouringWorkItems) {
  constexpr int kItems = 21;
  const Device device;
  const auto out = device.buffer<int>(kItems);
  device.launch(device.kernel(R"(
      typedef struct { int value; char space; } Cell;
      void fill(Cell* cell, int value) {
        const Cell made = {value, (to_global(cell) != 0) + 2 * (to_local(cell) != 0) + 4 * (to_private(cell) != 0)};
        *cell = made;
      }
      kernel void test(global int* out, global Cell* cells) {
        local Cell shared[32];
        Cell own[2];
        const int i = get_global_id(0);
        Cell* choices[] = {cells + i, shared + i, (Cell*)(size_t)&own[i % 2]};
        fill(choices[i % 3], i);
        const Cell found = i % 3 == 0 ? cells[i] : i % 3 == 1 ? shared[i] : own[i % 2];
        out[i] = 10 * found.value + found.space + 1000 * (get_fence(choices[1]) != CLK_LOCAL_MEM_FENCE);
      })",
                              "test", kVersion3),
                {.global = {kItems}, .local = {kItems}}, out, device.allocate(8 * kItems));
  std::vector<int> expected(kItems);
  for (int i = 0; i < kItems; ++i) expected[i] = (10 * i) + (1 << (i % 3));
  EXPECT_EQ(device.read(out), expected);
}

TEST(GenericPointers, ServeBuiltins) {
  const Device device;
  const auto out = device.buffer<float>(9);
  device.launch(device.kernel(R"(
      kernel void test(global float* out) {
        float parts[2];
        parts[0] = modf(2.25f, &parts[1]);
        const float2 both = vload2(0, parts);
        out[get_global_id(0)] = 10 * both.x + both.y;
      })",
                              "test", "-cl-std=CL2.0"),
                {.global = {9}}, out);
  EXPECT_THAT(device.read(out), Each(4.5F));
}

constexpr const char* kGlobals = R"(
    constant int table[] = {5, 6, 7};
    typedef struct { char tag; global int* target; constant int* entry; } Link;
    int counts[3] = {10, 20, 30};
    Link link = {1, &counts[1], table + 2};
    long untouched[1000];
    kernel void add(int amount) {
      static int calls;
      *link.target += amount + 100 * ++calls;
    }
    kernel void report(global int* out) {
      out[0] = counts[1];
      out[1] = *link.entry + (link.entry == &table[2]);
      out[2] = untouched[999] + link.tag;
    })";

TEST(ProgramScopeVariables, AreSharedByKernelsAndVariantsButNotByPrograms) {
  const Device device;
  const auto out = device.buffer<int>(3);
  const Program program = device.build(kGlobals, kVersion3);
  device.launch(createKernel(program, "add"), {.global = {1}}, 1);
  device.launch(createKernel(program, "add"), {.global = {1}, .offset = {4}}, 2);
  device.launch(createKernel(program, "report"), {.global = {1}}, out);
  EXPECT_THAT(device.read(out), ElementsAre(323, 8, 1));

  device.launch(device.kernel(kGlobals, "report", kVersion3), {.global = {1}}, out);
  EXPECT_THAT(device.read(out), ElementsAre(20, 8, 1));

  std::size_t bytes = 0;
  check(clGetProgramBuildInfo(program, device.id(), CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE, sizeof bytes, &bytes,
                              nullptr),
        "clGetProgramBuildInfo");
  EXPECT_GE(bytes, 8000U);
}

TEST(FloatAtomics, CombineAllWorkItems) {
  const Device device;
  const auto totals = device.buffer<double>(3);
  device.launch(device.kernel(R"(
      kernel void test(global atomic_double* totals) {
        local atomic_float part;
        if (get_local_id(0) == 0) atomic_init(&part, 0);
        barrier(CLK_LOCAL_MEM_FENCE);
        atomic_fetch_add(&part, get_global_id(0) + 0.5f);
        atomic_fetch_min(totals + 1, -(double)get_global_id(0));
        atomic_fetch_max(totals + 2, get_global_id(0) % 2 ? NAN : (double)get_global_id(0));
        barrier(CLK_LOCAL_MEM_FENCE);
        if (get_local_id(0) == 0) atomic_fetch_add(totals, (double)atomic_load(&part));
      })",
                              "test", kVersion3),
                {.global = {1000}, .local = {50}}, totals);
  EXPECT_THAT(device.read(totals), ElementsAre(500000, -999, 998));
}

TEST(Versions, AreToldToTheProgram) {
  const Device device;
  const auto out = device.buffer<int>(1);
  for (const auto& [name, number] : {std::pair("2.0", 200), std::pair("3.0", 300), std::pair("3.1", 310)}) {
    device.launch(device.kernel("kernel void k(global int* out) { *out = __OPENCL_C_VERSION__; }", "k",
                                std::string("-cl-std=CL") + name),
                  {.global = {1}}, out);
    EXPECT_THAT(device.read(out), ElementsAre(number));
  }
}

TEST(Versions, PipesAndDeviceSideEnqueueAreRefused) {
  const Device device;
  const auto build = [&](const char* source) { return [&, source] { return device.build(source, "-cl-std=CL2.0"); }; };
  EXPECT_THAT(build("kernel void k(read_only pipe int p) { int x; read_pipe(p, &x); }"),
              failsWith("pipes are not supported"));
  EXPECT_THAT(
      build("kernel void k(global int* x) { enqueue_kernel(get_default_queue(), 0, ndrange_1D(1), ^{ *x = 1; }); }"),
      failsWith("device-side enqueue is not supported"));
}

}  // namespace
}  // namespace treadle::test
