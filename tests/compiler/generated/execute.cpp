// execute_kernel [BUILD OPTIONS] < CASE: runs a case on the first OpenCL device, and prints each element of each
// output as `name[index] = value`. It is a program of its own because drivers read their settings once, and may crash.
#include <sys/mman.h>

#include <cstdio>
#include <cstring>
#include <iostream>
#include <iterator>
#include <random>
#include <span>

#include "compiler/generated/case.hpp"
#include "harness/opencl.hpp"

namespace treadle::generated {
namespace {

constexpr std::size_t kPageBytes = 4096;
constexpr std::size_t kGuardBytes = 1 << 20;

/// Whole pages of random bytes between two inaccessible ranges, so that a lane that should be off cannot stray
/// unnoticed. They last as long as the process.
std::span<unsigned char> guardedBytes(std::size_t wanted, std::mt19937& random) {
  const std::size_t size = std::max(kPageBytes, (wanted + kPageBytes - 1) / kPageBytes * kPageBytes);
  void* const range = mmap(nullptr, size + 2 * kGuardBytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (range == MAP_FAILED) throw std::bad_alloc();
  const std::span bytes(static_cast<unsigned char*>(range) + kGuardBytes, size);
  if (mprotect(bytes.data(), size, PROT_READ | PROT_WRITE) != 0) throw std::bad_alloc();
  for (unsigned char& byte : bytes) byte = random();
  return bytes;
}

struct Output {
  const char* name;
  std::size_t elementBytes;
  test::Buffer<unsigned char> buffer;
};

void print(const Output& output, const std::vector<unsigned char>& bytes) {
  for (std::size_t i = 0; i * output.elementBytes < bytes.size(); ++i) {
    unsigned long value = 0;
    std::memcpy(&value, &bytes[i * output.elementBytes], output.elementBytes);
    std::printf("%s[%zu] = %#lx\n", output.name, i, value);
  }
}

void execute(const Case& kernel, const std::string& options) {
  const Launch& launch = kernel.launch;
  const test::Device device;
  std::mt19937 random;
  const auto wrap = [&](std::span<unsigned char> bytes) {
    return test::Buffer<unsigned char>(device.allocate(bytes.size(), CL_MEM_USE_HOST_PTR, bytes.data()), bytes.size());
  };
  const auto output = [&](const char* name, std::size_t elementBytes, std::size_t count) {
    return Output{name, elementBytes, wrap(guardedBytes(elementBytes * count, random))};
  };

  const auto integers = wrap(guardedBytes(kInputBytes, random));
  const std::span realBytes = guardedBytes(kRealInputs * sizeof(float), random);
  for (float& real : std::span(reinterpret_cast<float*>(realBytes.data()), kRealInputs)) {
    real = static_cast<float>(random() % 8192) / 8 - 512;
  }
  const auto reals = wrap(realBytes);
  const std::array outputs{
      output("out8", 1, launch.outputElements[0]),
      output("out16", 2, launch.outputElements[1]),
      output("out32", 4, launch.outputElements[2]),
      output("out64", 8, launch.outputElements[3]),
      output("counters", 4, kCounters),
      output("result", 4, launch.items()),
  };

  const test::Kernel code = device.kernel(kernel.source, "test", options);
  const auto enqueue = [&](const test::Range& range, const test::Memory& out8, int k) {
    device.launch(code, range, integers, integers, integers, integers, reals, out8, outputs[1].buffer,
                  outputs[2].buffer, outputs[3].buffer, outputs[4].buffer, outputs[5].buffer,
                  test::LocalMemory{launch.groupItems() * sizeof(cl_uint)}, launch.n, k);
  };
  // Decoys differ in their local size, and in which buffers overlap.
  for (std::size_t i = 0; i < launch.decoys; ++i) enqueue({{i + 1}, {i + 1}, {}}, outputs[1 + i % 5].buffer, -1);
  enqueue({launch.global, launch.local, launch.offset}, outputs[0].buffer, launch.k);
  for (const Output& each : outputs) print(each, device.read(each.buffer));
}

}  // namespace
}  // namespace treadle::generated

int main(int argc, char** argv) {
  using namespace treadle::generated;
  try {
    execute(parseCase({std::istreambuf_iterator<char>(std::cin), {}}), argc > 1 ? argv[1] : "");
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
