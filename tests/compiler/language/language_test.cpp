// The parts of OpenCL C that need more than a builtin function.
#include <gmock/gmock.h>

#include <numeric>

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

// With so many loops, the CPU's back end leaves out a pass.
TEST(Barriers, MayBeHundreds) {
  constexpr int kItems = 96;
  constexpr int kSteps = 110;
  std::string source = "kernel void test(global int* out) { local int ring[96]; int i = get_local_id(0), held = i;";
  for (int step = 0; step < kSteps; ++step)
    source += "ring[i] = held; barrier(CLK_LOCAL_MEM_FENCE); held = ring[(i + 1) % 96]; barrier(CLK_LOCAL_MEM_FENCE);";
  const Device device;
  const auto out = device.buffer<int>(kItems);
  device.launch(device.kernel(source + "out[i] = held; }", "test"), {.global = {kItems}, .local = {kItems}}, out);
  std::vector<int> expected(kItems);
  for (int i = 0; i < kItems; ++i) expected[i] = (i + kSteps) % kItems;
  EXPECT_EQ(device.read(out), expected);
}

TEST(GenericPointers, StayNullInEverySpace) {
  const Device device;
  const auto out = device.buffer<int>(6);
  device.launch(device.kernel(R"(
      typedef struct { global int* far; local int* near; int counts[6]; } Links;
      kernel void test(global int* out, global const int* zeros) {
        local int shared[4];
        int own = 0;
        local int* no_local = zeros[0] ? shared : 0;
        int* no_private = zeros[1] ? &own : 0;
        out[0] = (zeros[2] ? (int*)out : (int*)no_local) == NULL;
        out[1] = (zeros[3] ? (int*)out : no_private) == NULL;

        int* any[4] = {out, shared, out, shared};
        any[zeros[4]] = 0;
        out[2] = (local int*)any[zeros[5]] == NULL;
        out[3] = (local int*)any[zeros[5] + 1] != NULL;

        Links links[3] = {0};
        links[zeros[6] + 1].counts[zeros[7]] = 1;
        out[4] = links[zeros[8]].far == NULL;
        out[5] = (int*)links[zeros[9]].near == NULL;
      })",
                              "test", kVersion3),
                {.global = {1}}, out, device.buffer<int>(10));
  EXPECT_THAT(device.read(out), Each(1));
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

TEST(Conversions, OutOfRangeGiveSomeValue) {
  const Device device;
  const auto counts = device.buffer<int>(10);
  device.launch(device.kernel(R"(
      uint bin(float x) { return min((uint)x, 9u); }
      kernel void test(global int* counts) {
        atomic_inc(counts + bin(-1.0f));
        atomic_inc(counts + clamp(convert_int(INFINITY), 0, 9));
        atomic_inc(counts + min((uint)1e10f, 9u));
      })",
                              "test"),
                {.global = {10}}, counts);
  const std::vector<int> found = device.read(counts);
  EXPECT_EQ(std::accumulate(found.begin(), found.end(), 0), 30);
}

TEST(PrivateMemory, KeepsTheNeighbourOfAnUndefinedComponent) {
  const Device device;
  const auto data = device.buffer(std::vector{1, 3, 5, 7, 9, 11, 13, 15});
  device.launch(device.kernel(R"(
      kernel void test(global int* data) {
        const int x = data[get_global_id(0)];
        short4 a[9], b[9];
        for (int j = 0; j < 9; ++j) a[j] = as_short4((short3)(x, j, 2 * x)), b[j] = 0;
        data[get_global_id(0)] = (x & 1 ? a : b)[x % 9].z;
      })",
                              "test"),
                {.global = {8}}, data);
  EXPECT_THAT(device.read(data), ElementsAre(2, 6, 10, 14, 18, 22, 26, 30));
}

// With a place for each of the 80 copies, a group would need more than the limit of 2 GiB.
TEST(PrivateMemory, IsSharedByCopiesOfAFunction) {
  std::string source = R"(
      int pick(int i) {
        int table[32768];
        table[i] = i;
        table[i + 1] = 1;
        return table[i + get_work_dim()];
      }
      kernel void test(global int* out) {
        int sum = 0;
        barrier(CLK_LOCAL_MEM_FENCE);)";
  for (int copy = 0; copy < 80; ++copy) source += "sum += pick(sum);";
  const Device device;
  const auto out = device.buffer<int>(256);
  device.launch(device.kernel(source + "out[get_global_id(0)] = sum; }", "test"), {.global = {256}, .local = {256}},
                out);
  EXPECT_THAT(device.read(out), Each(80));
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

// The index keeps the block in memory.
TEST(Versions, BlocksCaptureArrays) {
  const Device device;
  const auto out = device.buffer<int>(3);
  device.launch(device.kernel(R"(
      __attribute__((used)) void uncalled(void) {}
      kernel void k(global int* out) {
        const int id = get_global_id(0);
        const struct { int values[3]; } table = {{id, 10 * id, 100 * id}};
        int (^pick)(int) = ^(int index) { return table.values[index]; };
        out[id] = pick(id);
      })",
                              "k", "-cl-std=CL2.0 -g"),
                {.global = {3}}, out);
  EXPECT_THAT(device.read(out), ElementsAre(0, 10, 200));
}

TEST(Versions, PipesAndDeviceSideEnqueueAreRefused) {
  const Device device;
  const auto build = [&](const char* source) { return [&, source] { return device.build(source, "-cl-std=CL2.0"); }; };
  EXPECT_THAT(build("kernel void k(read_only pipe int p) { int x; read_pipe(p, &x); }"),
              failsWith("pipes are not supported"));
  EXPECT_THAT(build("kernel void k(read_only pipe int unused) {}"), failsWith("pipes are not supported"));
  EXPECT_THAT(build("kernel void k(queue_t unused) {}"), failsWith("device-side enqueue is not supported"));
  EXPECT_THAT(
      build("kernel void k(global int* x) { enqueue_kernel(get_default_queue(), 0, ndrange_1D(1), ^{ *x = 1; }); }"),
      failsWith("device-side enqueue is not supported"));
}

// Within one vector the int wraps around, and so is not linear. The first items get the highest indices.
TEST(Indices, MayWrapAsTheyAreNarrowed) {
  constexpr int kItems = 64;
  constexpr int kBeforeWrap = 13;
  const Device device;
  std::vector<int> values(4 * kItems);
  std::iota(values.begin(), values.end(), 0);
  std::vector<int> expected(values.size());
  std::ranges::transform(values, expected.begin(), [](int value) { return 3 * value; });
  const auto out = device.buffer<int>(values.size());
  device.launch(device.kernel(R"(
      kernel void test(global int4* out, global const int4* in, ulong base, long items) {
        const int wrapped = get_global_id(0) + base;
        const long index = (long)wrapped + ((long)wrapped < 0 ? -(long)INT_MIN : items - INT_MAX - 1);
        out[index] = in[index] * 3;
      })",
                              "test"),
                {.global = {kItems}, .local = {kItems}}, out, device.buffer(values),
                cl_ulong{INT32_MAX} + 1 - kBeforeWrap, cl_long{kItems});
  EXPECT_EQ(device.read(out), expected);
}

// A CPU multiplies some of these as halves.
TEST(Products, OfShortFactorsAreWhole) {
  const std::vector<int> edges{0, 1, -1, 255, 32767, -32768, -32767, 32768, 65535, -129, 12345, 16384};
  std::vector<int> left;
  std::vector<int> right;
  std::vector<int> expected;
  for (const int a : edges) {
    for (const int b : edges) {
      left.push_back(a);
      right.push_back(b);
      const int signedA = static_cast<std::int16_t>(a);
      expected.insert(expected.end(), {signedA * (b & 0x7FFF), signedA * static_cast<std::int16_t>(b),
                                       signedA * (b & 0xFFFF), (a & 0x7FFF) * (b & 0xFFFF)});
    }
  }
  const Device device;
  const auto out = device.buffer<int>(expected.size());
  device.launch(device.kernel(R"(
      kernel void test(global int4* out, global const int* left, global const int* right) {
        const int i = get_global_id(0), a = left[i], b = right[i];
        out[i] = (int4)((short)a * (b & 0x7FFF), (short)a * (short)b, (short)a * (b & 0xFFFF), (a & 0x7FFF) * (b & 0xFFFF));
      })",
                              "test"),
                {.global = {left.size()}}, out, device.buffer(left), device.buffer(right));
  EXPECT_EQ(device.read(out), expected);
}

}  // namespace
}  // namespace treadle::test
