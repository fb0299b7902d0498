// `soak [SECONDS]` does mixed work on 16 threads, checks every result, and prints the process's memory as it goes.
// A run of a minute or more fails if its heap has grown.
#include <fmt/format.h>
#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <future>
#include <numeric>
#include <random>

#include "harness/opencl.hpp"
#include "treadle/blas.hpp"
#include "treadle/operations.hpp"
#include "treadle/transpose.hpp"

namespace {

using namespace treadle;
using Random = std::mt19937;

constexpr int kThreads = 16;
constexpr int kReports = 10;
/// By then the pool of buffers has settled. What it holds varies by about a tenth.
constexpr std::chrono::minutes kShortestJudged{1};
constexpr double kMostGrowth = 1.2;

int upTo(Random& random, int most) { return std::uniform_int_distribution(1, most)(random); }

void expect(bool holds, const char* work) {
  if (!holds) throw std::runtime_error(fmt::format("a wrong result of {}", work));
}

/// From a new context on. One source in fifty is new to the cache.
void buildAndLaunch(Random& random, const test::Device& /*shared*/) {
  const test::Device device;
  const int term = upTo(random, upTo(random, 50) == 1 ? 1 << 30 : 4);
  const auto x = device.buffer(std::vector<int>(upTo(random, 5000), 1));
  const auto source = fmt::format("kernel void k(global int* x) {{ x[get_global_id(0)] += {}; }}", term);
  device.launch(device.kernel(source, "k"), {.global = {x.size()}}, x);
  expect(std::ranges::count(device.read(x), term + 1) == static_cast<std::ptrdiff_t>(x.size()), "a new program");
}

/// A fill and a copy in two queues, behind a user event.
void chainEvents(Random& random, const test::Device& shared) {
  const int value = upTo(random, 1000);
  const auto from = shared.buffer<int>(upTo(random, 300'000));
  const auto to = shared.buffer<int>(from.size());
  const test::Queue other = shared.createQueue();
  const test::Event gate(test::create("clCreateUserEvent", clCreateUserEvent, shared.context()));
  test::Event filled;
  const std::size_t bytes = from.size() * sizeof value;
  test::check(clEnqueueFillBuffer(other, from, &value, sizeof value, 0, bytes, 1, gate.address(), filled.out()),
              "clEnqueueFillBuffer");
  test::check(clEnqueueCopyBuffer(shared.queue(), from, to, 0, 0, bytes, 1, filled.address(), nullptr),
              "clEnqueueCopyBuffer");
  test::check(clSetUserEventStatus(gate, CL_COMPLETE), "clSetUserEventStatus");
  expect(shared.read(to) == std::vector(to.size(), value), "a chain of events");
}

void refuseASource(Random& /*random*/, const test::Device& shared) {
  const test::Program program = shared.createProgram("kernel void k() { missing(); }");
  expect(clBuildProgram(program, 0, nullptr, nullptr, nullptr, nullptr) == CL_BUILD_PROGRAM_FAILURE, "a bad source");
}

Array counting(int rows, int columns) {
  std::vector<float> values(static_cast<std::size_t>(rows) * columns);
  std::iota(values.begin(), values.end(), 0.0F);
  return Array::from(values).reshaped({rows, columns});
}

void transposeAndAdd(Random& random, const test::Device& /*shared*/) {
  const int rows = upTo(random, 300);
  const int columns = upTo(random, 300);
  const auto result = (transpose(counting(rows, columns), {1, 0}) + 1).toVector<float>();
  for (int index = 0; index < rows * columns; ++index) {
    const int source = index % rows * columns + index / rows;
    expect(result[index] == static_cast<float>(source + 1), "a transpose");
  }
}

void multiply(Random& random, const test::Device& /*shared*/) {
  const int rows = upTo(random, 100);
  const int depth = upTo(random, 100);
  const int columns = upTo(random, 100);
  const Array ones = Array::from(std::vector<float>(static_cast<std::size_t>(depth) * columns, 1));
  const auto result = matmul(counting(rows, depth), ones.reshaped({depth, columns})).toVector<float>();
  for (int index = 0; index < rows * columns; ++index) {
    const int sum = index / columns * depth * depth + depth * (depth - 1) / 2;
    expect(result[index] == static_cast<float>(sum), "a product");
  }
}

/// Returns the bytes of the heap.
std::size_t report(double seconds, std::uint64_t jobs) {
  std::uint64_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  const struct mallinfo2 usage = mallinfo2();
  const std::size_t heap = usage.uordblks + usage.hblkhd;
  const auto count = [](const char* folder) { return std::distance(std::filesystem::directory_iterator(folder), {}); };
  fmt::print("{:6.0f} s {:9} jobs {:5} MiB resident {:7} KiB of heap {:4} threads {:4} files {:5} mappings\n", seconds,
             jobs, pages * getpagesize() >> 20, heap >> 10, count("/proc/self/task"), count("/proc/self/fd"),
             count("/proc/self/map_files"));
  std::fflush(stdout);
  return heap;
}

void soak(std::chrono::duration<double> duration) {
  constexpr std::array kJobs{buildAndLaunch, chainEvents, refuseASource, transposeAndAdd, multiply};
  const test::Device shared;
  std::atomic<std::uint64_t> jobs = 0;
  std::vector<double> heaps;
  for (int round = 1; round <= kReports; ++round) {
    const auto end = std::chrono::steady_clock::now() + duration / kReports;
    const auto work = [&](int seed) {
      Random random(seed);
      do {
        kJobs[random() % kJobs.size()](random, shared);
        ++jobs;
      } while (std::chrono::steady_clock::now() < end);
    };
    std::array<std::future<void>, kThreads> threads;
    for (int seed = round * kThreads; auto& thread : threads) thread = std::async(std::launch::async, work, seed++);
    for (auto& thread : threads) thread.get();
    heaps.push_back(static_cast<double>(report(duration.count() * round / kReports, jobs)));
  }
  const auto middle = heaps.begin() + (kReports / 2);
  const double growth = std::reduce(middle, heaps.end()) / std::reduce(heaps.begin(), middle);
  fmt::print("the heap of the second half is {:.2f} times that of the first\n", growth);
  if (duration >= kShortestJudged && growth > kMostGrowth) throw std::runtime_error("the heap grows");
}

}  // namespace

int main(int argc, char** argv) {
  try {
    soak(std::chrono::duration<double>(argc > 1 ? std::stod(argv[1]) : 3600));
  } catch (const std::exception& error) {
    fmt::print(stderr, "soak: {}\n", error.what());
    return 1;
  }
}
