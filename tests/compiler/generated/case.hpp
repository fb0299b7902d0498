// A kernel with its launch. As text, it is an OpenCL C file that starts with the launch in `//!` lines, so that a
// failure can be saved, edited and run again.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace treadle::generated {

/// Every kernel takes the same arguments. The four integer inputs are one buffer of random bytes, the outputs start
/// with random contents too, `result` has an element for each work-item and `scratch` one for each of a group.
constexpr std::string_view kKernelSignature =
    "kernel void test(global const uchar* in8, global const ushort* in16, global const uint* in32, "
    "global const ulong* in64, global const float* inReal, global uchar* out8, global ushort* out16, "
    "global uint* out32, global ulong* out64, global uint* counters, global uint* result, local uint* scratch, "
    "int n, int k)";

constexpr std::int64_t kInputBytes = 1 << 18;
constexpr std::int64_t kRealInputs = 4096;
constexpr std::int64_t kCounters = 64;

struct Launch {
  std::vector<std::size_t> global;
  std::vector<std::size_t> local;               ///< Empty leaves the choice to the driver.
  std::vector<std::size_t> offset;              ///< May be empty.
  std::array<std::size_t, 4> outputElements{};  ///< Of out8 to out64.
  int n = 0;
  int k = 0;
  /// Launches before the real one, each unlike the others and with k = -1, on which the kernel returns at once. After
  /// 4 the driver stops specialising on the local size, and after 8 on anything.
  std::size_t decoys = 0;

  std::int64_t items() const;
  std::int64_t groupItems() const;
};

struct Case {
  Launch launch;
  std::string source;
};

std::string toText(const Case& kernel);
/// Throws std::invalid_argument if the launch is missing or malformed.
Case parseCase(const std::string& text);

}  // namespace treadle::generated
