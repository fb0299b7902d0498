// Which bytes vector loads, vector stores and asynchronous copies reach, in every address space.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "compiler/builtins/expressions.hpp"

namespace treadle::test {
namespace {

constexpr std::size_t kGroupSize = 8;
constexpr std::size_t kWorkItems = 3 * kGroupSize;
constexpr std::byte kUntouched{0xEE};

/// Elements that differ from their neighbours and, as halves, survive a trip through float.
std::vector<std::byte> sequence(Type type, std::size_t count) {
  std::vector<std::byte> bytes(count * type.size());
  for (std::size_t i = 0; i < count; ++i) type.store(i % 113, &bytes[i * type.size()]);
  return bytes;
}

void expectBytes(const Buffer<std::byte>& buffer, const std::vector<std::byte>& expected) {
  const std::vector<std::byte> actual = sharedDevice().read(buffer);
  const auto wrong = std::ranges::mismatch(actual, expected).in1;
  EXPECT_TRUE(wrong == actual.end()) << "at byte " << wrong - actual.begin();
}

/// A family of functions such as vload# and vstore#, at one width.
struct Access {
  std::string suffix;
  std::size_t width;
  std::size_t stride;
  std::size_t skew;  ///< Elements by which the pointers are misaligned.
};

/// Each access has two regions of `out`. Its vectors reach one from constant memory by a negative offset, and the other
/// from global memory through private and local memory.
void checkAccesses(Type type, const std::vector<Access>& accesses) {
  constexpr std::size_t kRegion = (kWorkItems + 1) * 16;
  std::string source = fmt::format(R"(
    #pragma OPENCL EXTENSION cl_khr_fp16 : enable
    #define T {}
    kernel void copy(global T* out, global const T* in, constant T* same, local T* shared) {{
      const size_t i = get_global_id(0), l = get_local_id(0);
      ulong16 room[3];
      private T* own = (private T*)room;)",
                                   type.name());
  const std::vector<std::byte> in = sequence(type, kRegion);
  std::vector expected(2 * accesses.size() * in.size(), kUntouched);
  for (std::size_t region = 0; const auto& [suffix, width, stride, skew] : accesses) {
    source += fmt::format(R"(
      vstore{0}(vload{0}(i, in + {1}), 1, own + {1});
      vstore{0}(vload{0}(1, own + {1}), l, shared + {1});
      vstore{0}(vload{0}(l, shared + {1}), i, out + {1} + {3});
      vstore{0}(vload{0}(i - 1, same + {1} + {2}), i - 1, out + {1} + {2} + {4});
      barrier(CLK_LOCAL_MEM_FENCE);)",
                          suffix, skew, stride, region * kRegion, (region + 1) * kRegion);
    for (const std::size_t last = region + 2; region < last; ++region) {
      for (std::size_t i = 0; i < kWorkItems; ++i) {
        const std::size_t first = (skew + (i * stride)) * type.size();
        std::copy_n(&in[first], width * type.size(), &expected[(region * in.size()) + first]);
      }
    }
  }

  const Device& device = sharedDevice();
  const Buffer<std::byte> out = device.buffer(std::vector(expected.size(), kUntouched));
  device.launch(device.kernel(source + "}", "copy"), {.global = {kWorkItems}, .local = {kGroupSize}}, out,
                device.buffer(in), device.buffer(in), LocalMemory{in.size()});
  expectBytes(out, expected);
}

class MemoryTest : public testing::TestWithParam<Type> {};

TEST_P(MemoryTest, VectorAccessesNeedOnlyTheAlignmentOfAnElement) {
  std::vector<Access> accesses;
  for (const std::size_t width : {2, 3, 4, 8, 16}) accesses.push_back({std::to_string(width), width, width, 1});
  checkAccesses(GetParam(), accesses);
}

TEST(HalfMemoryTest, AlignedVectorsOfThreeTakeTheRoomOfFour) {
  std::vector<Access> accesses{{"_half", 1, 1, 1}};
  for (const std::size_t width : {2, 3, 4, 8, 16}) {
    accesses.push_back({"_half" + std::to_string(width), width, width, 1});
    accesses.push_back({"a_half" + std::to_string(width), width, width == 3 ? 4 : width, 0});
  }
  checkAccesses(kHalf, accesses);
}

TEST_P(MemoryTest, AsynchronousCopiesGatherAndScatter) {
  const Type type = GetParam();
  const int width = type.size() == 4 && type.isSigned() ? 1 : vectorWidth(type, 0);
  const std::size_t size = type.size() * (width == 3 ? 4 : width);
  constexpr std::size_t kCount = 29;  // More than a group of 4 x 3, and no multiple of it.
  constexpr std::size_t kGroups = 2;
  const std::string source = R"(
    #pragma OPENCL EXTENSION cl_khr_fp16 : enable
    kernel void copy(global T* gathered, global T* scattered, global const T* in) {
      local T every[COUNT], third[COUNT];
      const size_t first = get_group_id(0) * COUNT;
      prefetch(in + first, COUNT);
      event_t events[2];
      events[0] = async_work_group_copy(every, in + first, COUNT, 0);
      events[1] = async_work_group_strided_copy(third, in + 3 * first, COUNT, 3, 0);
      wait_group_events(2, events);
      event_t both = async_work_group_copy(gathered + first, third, COUNT, 0);
      both = async_work_group_strided_copy(scattered + 2 * first, every, COUNT, 2, both);
      wait_group_events(1, &both);
    })";

  const std::vector<std::byte> in = sequence(kUchar, 3 * kGroups * kCount * size);
  std::vector expectedGathered(in.size(), kUntouched);
  std::vector expectedScattered(in.size(), kUntouched);
  const Device& device = sharedDevice();
  const Buffer<std::byte> gathered = device.buffer(expectedGathered);
  const Buffer<std::byte> scattered = device.buffer(expectedScattered);
  for (std::size_t i = 0; i < kGroups * kCount; ++i) {
    std::copy_n(&in[3 * i * size], size, &expectedGathered[i * size]);
    std::copy_n(&in[i * size], size, &expectedScattered[2 * i * size]);
  }

  const Kernel kernel = device.kernel(source, "copy", fmt::format("-DT={} -DCOUNT={}", type.name(width), kCount));
  device.launch(kernel, {.global = {4 * kGroups, 3}, .local = {4, 3}}, gathered, scattered, device.buffer(in));
  expectBytes(gathered, expectedGathered);
  expectBytes(scattered, expectedScattered);
}

INSTANTIATE_TEST_SUITE_P(, MemoryTest, testing::ValuesIn(kAllTypes), testing::PrintToStringParamName());

}  // namespace
}  // namespace treadle::test
