// Loads from small tables, which a CPU with AVX-512 keeps in registers.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <random>

#include "harness/opencl.hpp"

namespace treadle::test {
namespace {

constexpr int kItems = 192;

// `middle` is indexed both ways, and the lanes that are off have indices far outside.
constexpr const char* kSource = R"(
    constant {type} fixed[] = {{{values}}};
    kernel void test(global int* out, global const int* indices) {{
      local {type} shared[{entries}];
      for (int i = get_local_id(0); i < {entries}; i += get_local_size(0)) shared[i] = fixed[i];
      barrier(CLK_LOCAL_MEM_FENCE);
      const int i = get_global_id(0), index = indices[i];
      const local {type}* middle = shared + {entries} / 2;
      if (index < 0) return;
      out[4 * i] = fixed[index];
      out[4 * i + 1] = shared[index & {mask}];
      out[4 * i + 2] = middle[(char)(index % 3 - 1)];
      out[4 * i + 3] = (fixed + {entries} / 2)[index - {entries} / 2];
    }})";

class SmallTable : public testing::TestWithParam<std::pair<const char*, int>> {};

TEST_P(SmallTable, GivesEachWorkItemItsEntry) {
  const auto [type, entries] = GetParam();
  std::mt19937 random(entries);
  std::vector<int> values(entries);
  for (int& value : values) value = static_cast<int>(random() % 256) - 128;
  std::vector<int> indices(kItems);
  std::vector<int> expected(4 * kItems);
  for (int i = 0; i < kItems; ++i) {
    const int index = indices[i] = i % 7 == 3 ? -1'000'000 * i
                                   : i == 0   ? entries - 1
                                              : static_cast<int>(random() % entries);
    if (index < 0) continue;
    std::ranges::copy(std::array{values[index], values[index], values[(entries / 2) + (index % 3) - 1], values[index]},
                      expected.begin() + (4 * i));
  }

  const Device device;
  const auto out = device.buffer(std::vector<int>(4 * kItems));
  const std::string source =
      fmt::format(kSource, fmt::arg("type", type), fmt::arg("values", fmt::join(values, ",")),
                  fmt::arg("entries", entries), fmt::arg("mask", std::bit_ceil(static_cast<unsigned>(entries)) - 1));
  device.launch(device.kernel(source, "test"), {.global = {kItems}, .local = {64}}, out, device.buffer(indices));
  EXPECT_EQ(device.read(out), expected);
}

INSTANTIATE_TEST_SUITE_P(Sizes, SmallTable,
                         testing::Values(std::pair("char", 5), std::pair("char", 129), std::pair("char", 256),
                                         std::pair("char", 512), std::pair("char", 513), std::pair("short", 33),
                                         std::pair("short", 256), std::pair("int", 16), std::pair("float", 100),
                                         std::pair("long", 8)));

// Both loads cover both arrays, of which only one changes.
TEST(SmallTables, MayShareABase) {
  constexpr int kGroup = 64;
  constexpr int kRounds = 5;
  std::vector<std::uint8_t> indices(kGroup * kRounds);
  std::vector<int> expected(kGroup);
  for (int i = 0; i < kGroup * kRounds; ++i) {
    indices[i] = (i * 37) % kGroup;
    expected[i % kGroup] += (2 * indices[i]) + (10 * (i / kGroup));
  }
  const Device device;
  const auto out = device.buffer<int>(kGroup);
  device.launch(device.kernel(R"(
      kernel void test(global int* out, global const uchar* indices, int rounds) {
        local uchar fixed[64], changing[64];
        const int lane = get_local_id(0);
        int sum = 0;
        fixed[lane] = lane;
        for (int round = 0; round < rounds; ++round) {
          changing[lane] = 10 * round + lane;
          barrier(CLK_LOCAL_MEM_FENCE);
          const uchar index = indices[lane + 64 * round], beyond = index + 64;
          sum += fixed[index] + changing[beyond - 64];
          barrier(CLK_LOCAL_MEM_FENCE);
        }
        out[lane] = sum;
      })",
                              "test"),
                {.global = {kGroup}, .local = {kGroup}}, out, device.buffer(indices), kRounds);
  EXPECT_EQ(device.read(out), expected);
}

}  // namespace
}  // namespace treadle::test
