#include <gtest/gtest.h>

#include <array>

#include "compiler/builtins/expressions.hpp"

namespace treadle::test {
namespace {

constexpr std::size_t kDimensionsAsked = 5;

constexpr const char* kDescribe = R"(
  kernel void describe(global ulong* out, uint dimensions) {
    out += get_global_linear_id() * (2 + 8 * dimensions);
    *out++ = get_work_dim();
    *out++ = get_local_linear_id();
    for (uint d = 0; d < dimensions; ++d) {
      *out++ = get_global_id(d);
      *out++ = get_global_offset(d);
      *out++ = get_global_size(d);
      *out++ = get_group_id(d);
      *out++ = get_num_groups(d);
      *out++ = get_local_id(d);
      *out++ = get_local_size(d);
      *out++ = get_enqueued_local_size(d);
    }
  })";

std::vector<cl_ulong> descriptions(Range range) {
  const std::size_t dimensions = range.global.size();
  range.global.resize(kDimensionsAsked, 1);
  range.local.resize(kDimensionsAsked, 1);
  range.offset.resize(kDimensionsAsked, 0);
  const auto& [global, local, offset] = range;

  std::vector<cl_ulong> out;
  for (std::size_t i = 0; i < global[0] * global[1] * global[2]; ++i) {
    const std::array<std::size_t, kDimensionsAsked> id{i % global[0], i / global[0] % global[1],
                                                       i / global[0] / global[1]};
    out.push_back(dimensions);
    out.push_back((id[0] % local[0]) + (local[0] * ((id[1] % local[1]) + (local[1] * (id[2] % local[2])))));
    for (std::size_t d = 0; d < kDimensionsAsked; ++d) {
      out.insert(out.end(), {offset[d] + id[d], offset[d], global[d], id[d] / local[d], global[d] / local[d],
                             id[d] % local[d], local[d], local[d]});
    }
  }
  return out;
}

TEST(WorkItemTest, AnswersForAnyDimensionAtRunTime) {
  const Device& device = sharedDevice();
  const Kernel kernel = device.kernel(kDescribe, "describe", "-cl-std=CL3.0");
  for (const Range& range : {Range{{40}, {20}, {7}}, Range{{10, 6, 8}, {5, 3, 2}, {1, 20, 300}}}) {
    const std::vector<cl_ulong> expected = descriptions(range);
    const Buffer<cl_ulong> out = device.buffer<cl_ulong>(expected.size());
    device.launch(kernel, range, out, cl_uint{kDimensionsAsked});
    EXPECT_EQ(device.read(out), expected);
  }
}

TEST(WorkItemTest, EveryFormOfBarrierWaitsForTheGroup) {
  constexpr int kSize = 50;
  const Device& device = sharedDevice();
  const Kernel kernel = device.kernel(R"(
    #define PASS_ON(wait) ring[i] = x; wait; x = ring[(i + 1) % get_local_size(0)]; wait
    kernel void pass(global int* out, local int* ring) {
      const int i = get_local_id(0);
      int x = i;
      PASS_ON(barrier(CLK_LOCAL_MEM_FENCE));
      write_mem_fence(CLK_GLOBAL_MEM_FENCE);
      PASS_ON(work_group_barrier(CLK_LOCAL_MEM_FENCE));
      read_mem_fence(CLK_GLOBAL_MEM_FENCE);
      PASS_ON(work_group_barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE, memory_scope_work_group));
      mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
      atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acq_rel, memory_scope_work_group);
      out[i] = x;
    })",
                                      "pass", "-cl-std=CL3.0");
  const Buffer<int> out = device.buffer<int>(kSize);
  device.launch(kernel, {.global = {kSize}, .local = {kSize}}, out, LocalMemory{kSize * sizeof(int)});
  std::vector<int> expected(kSize);
  for (int i = 0; i < kSize; ++i) expected[i] = (i + 3) % kSize;
  EXPECT_EQ(device.read(out), expected);
}

}  // namespace
}  // namespace treadle::test
