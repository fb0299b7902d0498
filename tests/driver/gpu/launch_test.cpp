// Launches beyond what CUDA offers as it is, and those that fail.
#include <cstdlib>

#include "driver/gpu/fixture.hpp"
#include "harness/environment.hpp"

namespace treadle::test {
namespace {

using testing::Each;
using testing::HasSubstr;

using GpuLaunch = OnGpu;

TEST_F(GpuLaunch, HasMoreGroupsThanAGrid) {
  const Kernel kernel = gpu.kernel(R"(
      kernel void k(global int* x) {
        x[get_global_linear_id()] = (get_group_id(1) + get_group_id(2)) * 2 + get_local_id(1) + get_local_id(2);
      })",
                                   "k", "-cl-std=CL3.0");
  constexpr std::size_t kItems = 300'001;
  for (const Range& range :
       {Range{.global = {1, kItems, 1}, .local = {1, 2, 1}}, Range{.global = {1, 1, kItems}, .local = {1, 1, 2}}}) {
    const auto x = gpu.buffer<int>(kItems);
    gpu.launch(kernel, range, x);
    EXPECT_EQ(gpu.read(x), countTo(kItems));
  }
}

TEST_F(GpuLaunch, ReachesIdsBeyond32Bits) {
  const auto count = gpu.buffer<cl_uint>(1);
  const Kernel kernel = gpu.kernel("kernel void k(global uint* n) { if (get_global_id(0) >> 32) atomic_inc(n); }", "k");
  gpu.launch(kernel, {.global = {(std::size_t{1} << 32) + 77}}, count);
  EXPECT_THAT(gpu.read(count), Each(77));
}

TEST_F(GpuLaunch, UsesAllOfSharedMemory) {
  constexpr std::size_t kOwn = 14'000;
  const std::size_t rest = (ask<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE) / sizeof(int)) - (kOwn + 16);
  const Kernel kernel = gpu.kernel(R"(
      kernel void k(global int* x, local int* rest, int n) {
        local int own[14016];
        for (int i = get_local_id(0); i < n; i += 256) *(i < 14000 ? &own[i] : &rest[i - 14000]) = n - 1 - i;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int i = get_local_id(0); i < n; i += 256) x[n - 1 - i] = i < 14000 ? own[i] : rest[i - 14000];
      })",
                                   "k");
  const auto x = gpu.buffer<int>(kOwn + rest);
  gpu.launch(kernel, {.global = {256}, .local = {256}}, x, LocalMemory{rest * sizeof(int)}, static_cast<int>(x.size()));
  EXPECT_EQ(gpu.read(x), countTo(x.size()));
}

TEST_F(GpuLaunch, AKernelOfManyRegistersTakesTheLargestGroup) {
  const Kernel kernel = gpu.kernel(R"(
      kernel void k(global int* x, int rounds) {
        int v[100], sum = 0;
        for (int i = 0; i < 100; ++i) v[i] = x[get_global_id(0)] + i;
        for (int r = 0; r < rounds; ++r)
          _Pragma("unroll") for (int i = 0; i < 100; ++i) v[i] += v[(i + 1) % 100] >> 20;
        _Pragma("unroll") for (int i = 0; i < 100; ++i) sum += v[i];
        x[get_group_id(0) * get_local_size(0) + get_local_id(0)] = sum;
      })",
                                   "k");
  for (const std::size_t items : {32, 64, 128, 256, 512, 1024}) {
    const auto x = gpu.buffer<int>(items);
    gpu.launch(kernel, {.global = {items}, .local = {items}}, x, 3);
    EXPECT_THAT(gpu.read(x), Each(4950)) << items;
  }
}

TEST_F(GpuLaunch, PrintsVectorsAndStrings) {
  const Kernel kernel = gpu.kernel(R"(
      kernel void k(int n) { printf("%v3hlf %s %ld %v2hhd\n", (float3)(1, 2, n), n > 2 ? "many" : "few", -1L, (char2)n); })",
                                   "k");
  testing::internal::CaptureStdout();
  gpu.launch(kernel, {.global = {1}}, 3);
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "1.000000,2.000000,3.000000 many -1 3,3\n");
}

TEST_F(GpuLaunch, RunsOutOfMemoryAndGoesOn) {
  const auto most = ask<cl_ulong>(CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  {
    const Memory first = gpu.allocate(most / 3 * 2);
    EXPECT_EQ(refusal(clCreateBuffer, gpu.context(), CL_MEM_READ_WRITE, most / 3 * 2, nullptr),
              CL_MEM_OBJECT_ALLOCATION_FAILURE);
  }
  const Memory second = gpu.allocate(most / 3 * 2);
  EXPECT_THAT(gpu.read(gpu.buffer(std::vector{5})), Each(5));
}

constexpr const char* kStray = "kernel void stray(ulong at) { *(global int*)at = 1; }";

/// A fault ends the process's use of the GPU, so this runs in a process of its own.
void faultAndUseTheCpu() {
  const Device gpu(0, CL_DEVICE_TYPE_GPU);
  const Kernel stray = gpu.kernel(kStray, "stray");
  setArguments(stray, cl_ulong{4096});
  const Event event = enqueue(gpu.queue(), stray, 1);
  const bool failed = clWaitForEvents(1, event.address()) == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST &&
                      statusOf(event) == CL_OUT_OF_RESOURCES;
  const bool refuses = refusal(clCreateBuffer, gpu.context(), CL_MEM_READ_WRITE, 4, nullptr) == CL_OUT_OF_RESOURCES;

  const Device cpu(0, CL_DEVICE_TYPE_CPU);
  const auto x = cpu.buffer<int>(8);
  cpu.launch(cpu.kernel("kernel void k(global int* x) { x[get_global_id(0)] = get_global_id(0); }", "k"),
             {.global = {8}}, x);
  std::exit(failed && refuses && cpu.read(x) == countTo(8) ? EXIT_SUCCESS : EXIT_FAILURE);
}

TEST(GpuFault, FailsItsEventAndSparesTheCpu) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const ScopedEnvironment log("TREADLE_LOG", "1");
  EXPECT_EXIT(faultAndUseTheCpu(), testing::ExitedWithCode(EXIT_SUCCESS),
              HasSubstr("the kernel 'stray': an illegal memory access"));
}

TEST(GpuFault, EndsAFinishThatHasNoEventToWaitFor) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const ScopedEnvironment log("TREADLE_LOG", "1");
  const auto fault = [] {
    const Device gpu(0, CL_DEVICE_TYPE_GPU);
    const Kernel stray = gpu.kernel(kStray, "stray");
    setArguments(stray, cl_ulong{4096});
    enqueueWithoutEvent(gpu.queue(), stray, 1);
    std::exit(clFinish(gpu.queue()) == CL_OUT_OF_RESOURCES ? EXIT_SUCCESS : EXIT_FAILURE);
  };
  EXPECT_EXIT(fault(), testing::ExitedWithCode(EXIT_SUCCESS),
              HasSubstr("the kernel 'stray': an illegal memory access"));
}

TEST_F(GpuLaunch, IsRefusedAfterAFork) {
  GTEST_FLAG_SET(death_test_style, "fast");
  const auto makeQueue = [&] {
    const cl_device_id id = gpu.id();
    const Context context(create("clCreateContext", clCreateContext, nullptr, 1, &id, nullptr, nullptr));
    std::_Exit(refusal(clCreateCommandQueueWithProperties, context.get(), id, nullptr) == CL_DEVICE_NOT_AVAILABLE ? 0
                                                                                                                  : 1);
  };
  EXPECT_EXIT(makeQueue(), testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace treadle::test
