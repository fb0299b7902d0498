// cl_treadle_cuda_interop. The test plays the CUDA program, through the driver's own declarations of libcuda.
#include <atomic>
#include <chrono>
#include <thread>

#include "driver/cuda/gpu.hpp"
#include "driver/gpu/fixture.hpp"
#include "treadle/cl_ext.h"

namespace treadle::test {
namespace {

using driver::cuda::cu;
using driver::cuda::StreamHandle;
using testing::Each;

constexpr std::size_t kCount = 1 << 20;
constexpr std::size_t kBytes = kCount * sizeof(int);

class Interop : public OnGpu {
 protected:
  static std::vector<int> download(const void* pointer, StreamHandle stream) {
    std::vector<int> values(kCount);
    cu().copy(values.data(), pointer, kBytes, stream);
    cu().synchronize(stream);
    return values;
  }

  const Kernel twice = gpu.kernel("kernel void twice(global int* x) { x[get_global_id(0)] *= 2; }", "twice");
  driver::cuda::Gpu cuda{0};
  const driver::cuda::Gpu::Scope scope{cuda};

  // In the host's memory, where a kernel can reach it too.
  const driver::HostMemory pinned = cuda.allocatePinned(sizeof(int), 0);
  const std::atomic_ref<int> word{*reinterpret_cast<int*>(pinned.data())};
  const cl_ulong wordAddress = reinterpret_cast<cl_ulong>(pinned.data());
};

TEST_F(Interop, WrapsMemoryAndAStream) {
  const driver::HostMemory memory = cuda.allocate(kBytes + sizeof(int));
  std::byte* const pointer = memory.data() + sizeof(int);
  const auto own = createStream(cuda);
  for (StreamHandle stream : {own.get(), StreamHandle{}}) {
    const Memory x(create("wrap", TREADLE_EXTENSION(gpu, clCreateBufferFromCudaPointerTREADLE), gpu.context(), 0,
                          pointer, kBytes));
    const Queue queue(create("wrap", TREADLE_EXTENSION(gpu, clCreateCommandQueueFromCudaStreamTREADLE), gpu.context(),
                             gpu.id(), stream, 0));
    EXPECT_EQ(info<void*>(clGetMemObjectInfo, x.get(), CL_MEM_HOST_PTR), pointer);
    setArguments(twice, x);
    cu().fill32(pointer, 21, kCount, stream);
    enqueue(queue, twice, kCount);
    EXPECT_THAT(download(pointer, stream), Each(42));
    finish(queue);
  }
}

TEST_F(Interop, FinishWaitsForALaunchOfAnyLength) {
  const Kernel count = gpu.kernel(R"(
      kernel void count(ulong address, int steps) {
        volatile global int* word = (volatile global int*)address;
        for (int step = 0; step <= steps; ++step) *word = step;
      })",
                                  "count");
  for (int steps = 1; steps < 100'000; steps += (steps / 16) + 1) {
    setArguments(count, wordAddress, steps);
    enqueueWithoutEvent(gpu.queue(), count, 1);
    finish(gpu.queue());
    ASSERT_EQ(word.load(), steps);
  }
}

TEST_F(Interop, TheDefaultStreamHoldsABufferUntilItsLaunchEnds) {
  const Queue queue(create("wrap", TREADLE_EXTENSION(gpu, clCreateCommandQueueFromCudaStreamTREADLE), gpu.context(),
                           gpu.id(), nullptr, 0));
  const Kernel await = gpu.kernel(R"(
      kernel void await(ulong address, global int* x) {
        for (int i = 0; i < 10000000 && *(volatile global int*)address == 0; ++i) *x = i;
      })",
                                  "await");
  std::atomic<bool> isFreed = false;
  word = 0;
  {
    const auto x = gpu.buffer<int>(1);
    const auto note = [](cl_mem, void* flag) { *static_cast<std::atomic<bool>*>(flag) = true; };
    check(clSetMemObjectDestructorCallback(x, note, &isFreed), "clSetMemObjectDestructorCallback");
    setArguments(await, wordAddress, x);
    enqueueWithoutEvent(queue, await, 1);
  }
  std::this_thread::sleep_for(std::chrono::milliseconds(50));
  EXPECT_FALSE(isFreed);
  word = 1;
  EXPECT_TRUE(eventually([&] { return isFreed.load(); }));
}

TEST_F(Interop, LendsABufferAndAQueue) {
  const auto x = gpu.buffer(std::vector(kCount, 1));
  void* pointer = nullptr;
  void* stream = nullptr;
  check(TREADLE_EXTENSION(gpu, clGetCudaPointerTREADLE)(x, gpu.id(), &pointer), "lend");
  check(TREADLE_EXTENSION(gpu, clGetCudaStreamTREADLE)(gpu.queue(), &stream), "lend");
  EXPECT_THAT(download(pointer, static_cast<StreamHandle>(stream)), Each(1));

  for (const int value : {5, 6}) {
    cu().fill32(static_cast<std::byte*>(pointer), value, kCount, static_cast<StreamHandle>(stream));
    void* mapped =
        create("map", clEnqueueMapBuffer, gpu.queue(), x.get(), CL_TRUE, CL_MAP_READ, 0, kBytes, 0, nullptr, nullptr);
    EXPECT_EQ(static_cast<const int*>(mapped)[kCount - 1], value);
    check(clEnqueueUnmapMemObject(gpu.queue(), x, mapped, 0, nullptr, nullptr), "unmap");
  }
}

TEST_F(Interop, RefusesWhatIsNotDeviceMemory) {
  const auto wrap = TREADLE_EXTENSION(gpu, clCreateBufferFromCudaPointerTREADLE);
  int onHost = 0;
  const driver::HostMemory memory = cuda.allocate(kBytes);
  EXPECT_EQ(refusal(wrap, gpu.context(), 0, &onHost, sizeof onHost), CL_INVALID_VALUE);
  EXPECT_EQ(refusal(wrap, gpu.context(), 0, memory.data(), std::size_t{1} << 40), CL_INVALID_BUFFER_SIZE);
}

}  // namespace
}  // namespace treadle::test
