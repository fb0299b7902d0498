// Fails each allocation of a small program's calls in turn, on whichever thread makes it. The driver and the libraries
// must answer with an error or the right result, and work afterwards.
#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <climits>
#include <cstring>

#include "harness/opencl.hpp"
#include "treadle/treadle.hpp"

namespace {

/// The allocation that takes it to 0 fails.
std::atomic<long> countdown = -1;

bool failsNow() {
  if (countdown.load(std::memory_order_relaxed) <= 0 || countdown.fetch_sub(1) != 1) return false;
  errno = ENOMEM;
  return true;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
void* __libc_malloc(std::size_t bytes);
void* __libc_memalign(std::size_t alignment, std::size_t bytes);

[[gnu::visibility("default")]] void* malloc(std::size_t bytes) { return failsNow() ? nullptr : __libc_malloc(bytes); }

[[gnu::visibility("default")]] void* aligned_alloc(std::size_t alignment, std::size_t bytes) {
  return failsNow() ? nullptr : __libc_memalign(alignment, bytes);
}
}
// NOLINTEND(readability-identifier-naming)

namespace treadle::test {
namespace {

enum class Outcome : std::uint8_t { Right, Refused, Wrong, NotRecovered, NoneFailed };

/// Allocates nothing itself, and so uses no wrapper that throws.
Outcome runProgram(cl_device_id device) {
  constexpr std::size_t kCount = 1 << 16;
  static std::array<int, kCount> values;
  values.fill(3);
  // Local memory is allocated while the launch runs.
  const char* source = R"(kernel void k(global int* x, int n) {
    local int factor;
    if (get_local_id(0) == 0) factor = n;
    barrier(CLK_LOCAL_MEM_FENCE);
    x[get_global_id(0)] *= factor;
  })";
  const int factor = 5;

  // A call with a null handle fails too.
  const Context context(clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr));
  const Queue queue(clCreateCommandQueueWithProperties(context, device, nullptr, nullptr));
  const Memory x(clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof values, values.data(), nullptr));
  const Memory y(clCreateBuffer(context, 0, sizeof values, nullptr, nullptr));
  const Program program(clCreateProgramWithSource(context, 1, &source, nullptr, nullptr));
  if (!x.get() || clBuildProgram(program, 0, nullptr, nullptr, nullptr, nullptr) != CL_SUCCESS) return Outcome::Refused;
  const Kernel kernel(clCreateKernel(program, "k", nullptr));
  const cl_mem argument = x;
  Event launched;
  Event copied;
  const bool succeeds =
      clSetKernelArg(kernel, 0, sizeof argument, &argument) == CL_SUCCESS &&
      clSetKernelArg(kernel, 1, sizeof factor, &factor) == CL_SUCCESS &&
      clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &kCount, nullptr, 0, nullptr, nullptr) == CL_SUCCESS &&
      clFinish(queue) == CL_SUCCESS &&
      clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &kCount, nullptr, 0, nullptr, launched.out()) == CL_SUCCESS &&
      clEnqueueCopyBuffer(queue, x, y, 0, 0, sizeof values, 1, launched.address(), copied.out()) == CL_SUCCESS &&
      clEnqueueReadBuffer(queue, y, CL_TRUE, 0, sizeof values, values.data(), 1, copied.address(), nullptr) ==
          CL_SUCCESS;
  clFinish(queue);
  // After a read has failed, its target may be gone.
  if (!succeeds) return std::ranges::count(values, 3) == kCount ? Outcome::Refused : Outcome::Wrong;
  return std::ranges::count(values, 75) == kCount ? Outcome::Right : Outcome::Wrong;
}

Outcome runLibraries() try {
  const Array matrix = Array::from(std::vector<float>{1, 2, 3, 4, 5, 6}).reshaped({2, 3});
  const std::vector<float> product = matmul(matrix + 1, transpose(matrix, {1, 0})).toVector<float>();
  return std::ranges::equal(product, std::array{20, 47, 38, 92}) ? Outcome::Right : Outcome::Wrong;
} catch (const std::exception&) {
  return Outcome::Refused;
}

Outcome failAllocation(long ordinal, const auto& work) {
  countdown = ordinal;
  const Outcome outcome = work();
  if (countdown.exchange(-1) > 0) return outcome == Outcome::Right ? Outcome::NoneFailed : Outcome::Wrong;
  return outcome != Outcome::Wrong && work() != Outcome::Right ? Outcome::NotRecovered : outcome;
}

int statusOfChild(long ordinal, const auto& work) {
  constexpr unsigned kSecondsOfAHang = 20;
  const pid_t child = fork();
  if (child == 0) {
    alarm(kSecondsOfAHang);
    _exit(static_cast<int>(failAllocation(ordinal, work)));
  }
  int status = 0;
  waitpid(child, &status, 0);
  return status;
}

void failEachAllocation(const auto& work) {
  const Device startsTheLoader;
  // No allocation fails here, and it fills the cache.
  ASSERT_EQ(WEXITSTATUS(statusOfChild(LONG_MAX, work)), static_cast<int>(Outcome::NoneFailed));
  int refusals = 0;
  for (long ordinal = 1;; ++ordinal) {
    const int status = statusOfChild(ordinal, work);
    EXPECT_TRUE(WIFEXITED(status)) << "allocation " << ordinal << ": " << strsignal(WTERMSIG(status));
    const auto outcome = static_cast<Outcome>(WEXITSTATUS(status));
    if (outcome == Outcome::NoneFailed) break;
    EXPECT_THAT(outcome, testing::AnyOf(Outcome::Right, Outcome::Refused)) << "allocation " << ordinal;
    refusals += outcome == Outcome::Refused;
  }
  EXPECT_GT(refusals, 100);
}

TEST(AllocationFailure, InTheDriverGivesAnErrorOrTheRightResult) {
  const cl_device_id device = Device().id();
  failEachAllocation([device] { return runProgram(device); });
}

TEST(AllocationFailure, InTheLibrariesGivesAnErrorOrTheRightResult) { failEachAllocation(runLibraries); }

}  // namespace
}  // namespace treadle::test
