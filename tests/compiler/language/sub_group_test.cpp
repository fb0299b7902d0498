// Sub-group and work-group functions against a plain model, in groups of odd shapes.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cstring>
#include <functional>
#include <limits>
#include <numeric>
#include <random>
#include <span>

#include "harness/opencl.hpp"

namespace treadle::test {
namespace {

using testing::ElementsAreArray;
using Lanes = std::span<const int>;

/// What one work-item can see.
struct Item {
  Lanes group;
  int linearId;
  int width;

  int lane() const { return linearId % width; }
  int x() const { return group[linearId]; }
  Lanes subGroup() const {
    return group.subspan(linearId - lane()).first(std::min<int>(width, group.size() - (linearId - lane())));
  }
  int size() const { return static_cast<int>(subGroup().size()); }
};

struct Function {
  std::string expression;  ///< Of `x`, `lane` and `size`.
  std::function<int(const Item&)> model;
};

int sum(Lanes values) { return std::accumulate(values.begin(), values.end(), 0); }
bool isOdd(int value) { return value % 2 != 0; }

int sumOfOdd(Lanes values) {
  return std::accumulate(values.begin(), values.end(), 0, [](int total, int x) { return total + (isOdd(x) ? x : 0); });
}

int oddBits(Lanes values) {
  unsigned bits = 0;
  for (std::size_t lane = 0; lane < std::min<std::size_t>(values.size(), 32); ++lane)
    bits |= (isOdd(values[lane]) ? 1U : 0U) << lane;
  return static_cast<int>(bits);
}

int least(Lanes values) { return values.empty() ? std::numeric_limits<int>::max() : std::ranges::min(values); }

std::vector<Function> functions() {
  return {
      {"lane", &Item::lane},
      {"size", &Item::size},
      {"get_sub_group_id()", [](const Item& at) { return at.linearId / at.width; }},
      {"get_num_sub_groups()", [](const Item& at) { return (at.group.size() + at.width - 1) / at.width; }},
      {"get_max_sub_group_size()", &Item::width},
      {"sub_group_reduce_add(x)", [](const Item& at) { return sum(at.subGroup()); }},
      {"sub_group_reduce_max((double)x)", [](const Item& at) { return std::ranges::max(at.subGroup()); }},
      {"sub_group_scan_inclusive_add((float)x)",
       [](const Item& at) { return sum(at.subGroup().first(at.lane() + 1)); }},
      {"sub_group_scan_exclusive_min(x)", [](const Item& at) { return least(at.subGroup().first(at.lane())); }},
      {"sub_group_broadcast((short3)x, size - 1).z", [](const Item& at) { return at.subGroup().back(); }},
      {"sub_group_shuffle((long)x, abs(x) % size)",
       [](const Item& at) { return at.subGroup()[std::abs(at.x()) % at.size()]; }},
      {"sub_group_shuffle_xor(x, 1) * ((lane ^ 1) < size)",
       [](const Item& at) { return (at.lane() ^ 1) < at.size() ? at.subGroup()[at.lane() ^ 1] : 0; }},
      {"intel_sub_group_shuffle_up(-x, x, 2) * (lane >= 2 || size == WIDTH)",
       [](const Item& at) {
         if (at.lane() >= 2) return at.subGroup()[at.lane() - 2];
         return at.size() == at.width ? -at.subGroup()[at.lane() + at.width - 2] : 0;
       }},
      {"sub_group_ballot(x & 1).x", [](const Item& at) { return oddBits(at.subGroup()); }},
      {"sub_group_ballot_find_msb((uint4)UINT_MAX)", [](const Item& at) { return at.width - 1; }},
      {"sub_group_any(x > 90)", [](const Item& at) { return std::ranges::max(at.subGroup()) > 90; }},
      {"x & 1 ? sub_group_non_uniform_reduce_add(x) : 0",
       [](const Item& at) { return isOdd(at.x()) ? sumOfOdd(at.subGroup()) : 0; }},
      {"x & 1 ? sub_group_non_uniform_scan_exclusive_add(x) : 0",
       [](const Item& at) { return isOdd(at.x()) ? sumOfOdd(at.subGroup().first(at.lane())) : 0; }},
      {"x & 1 ? sub_group_broadcast_first(x) : 0",
       [](const Item& at) { return isOdd(at.x()) ? *std::ranges::find_if(at.subGroup(), isOdd) : 0; }},
      {"sub_group_clustered_reduce_add(x, 4)",
       [](const Item& at) {
         const Lanes rest = at.subGroup().subspan(at.lane() / 4 * 4);
         return sum(rest.first(std::min<std::size_t>(4, rest.size())));
       }},
      {"activeLaneRounds(x & 3)",
       [](const Item& at) {
         int total = 0;
         for (const int other : at.subGroup()) total += std::min(other & 3, at.x() & 3);
         return total;
       }},
      {"sub_group_rotate(x, 3) * (size == WIDTH)",
       [](const Item& at) { return at.size() == at.width ? at.subGroup()[(at.lane() + 3) % at.width] : 0; }},
      {"sub_group_clustered_rotate(x, -1, 4) * (size == WIDTH)",
       [](const Item& at) {
         return at.size() == at.width ? at.subGroup()[(at.lane() / 4 * 4) + ((at.lane() + 3) % 4)] : 0;
       }},
      {"work_group_any(x > 95) != 0", [](const Item& at) { return std::ranges::max(at.group) > 95; }},
      {"work_group_all(x < 95) != 0", [](const Item& at) { return std::ranges::max(at.group) < 95; }},
      {"work_group_reduce_add(x)", [](const Item& at) { return sum(at.group); }},
      {"work_group_scan_inclusive_add((long)x)", [](const Item& at) { return sum(at.group.first(at.linearId + 1)); }},
      {"work_group_scan_exclusive_min(x)", [](const Item& at) { return least(at.group.first(at.linearId)); }},
      {"work_group_broadcast(x, get_local_size(0) - 1, get_local_size(1) - 1, get_local_size(2) - 1)",
       [](const Item& at) { return at.group.back(); }},
  };
}

struct Shape {
  int width;
  std::vector<std::size_t> global;
  std::vector<std::size_t> local;
};

void PrintTo(const Shape& shape, std::ostream* out) {
  *out << fmt::format("{} in {}", shape.width, fmt::join(shape.local, "x"));
}

class SubGroupTest : public testing::TestWithParam<Shape> {};

// Each group takes a slice of `most` inputs. Its first work-item tells how many it has.
TEST_P(SubGroupTest, AgreesWithTheModel) {
  const Shape& shape = GetParam();
  const std::vector<Function> all = functions();
  std::string source = R"(
      int activeLaneRounds(int rounds) {
        int total = 0;
        for (int round = 0; round < rounds; ++round) total += sub_group_non_uniform_reduce_add(1);
        return total;
      }
      __attribute__((intel_reqd_sub_group_size(WIDTH)))
      kernel void test(global int* out, global int* sizes, global const int* in, int most) {
        size_t group = (get_group_id(2) * get_num_groups(1) + get_group_id(1)) * get_num_groups(0) + get_group_id(0);
        sizes[group] = get_local_size(0) * get_local_size(1) * get_local_size(2);
        const size_t id = group * most + get_local_linear_id();
        const int x = in[id], lane = get_sub_group_local_id(), size = get_sub_group_size();
        out += id * COUNT;)";
  for (const Function& function : all) source += "*out++ = " + function.expression + ";\n";

  int most = 1;
  int groups = 1;
  for (std::size_t axis = 0; axis < shape.local.size(); ++axis) {
    most *= shape.local[axis];
    groups *= (shape.global[axis] + shape.local[axis] - 1) / shape.local[axis];
  }
  std::vector<int> inputs(groups * most);
  std::mt19937 random(1);
  for (int& input : inputs) input = static_cast<int>(random() % 201) - 100;

  const Device device;
  if (device.isGpu() && shape.width > 32) GTEST_SKIP() << "a warp has 32 lanes";
  const auto out = device.buffer<int>(inputs.size() * all.size());
  const auto sizes = device.buffer<int>(groups);
  const std::string options = fmt::format("-cl-std=CL3.0 -DWIDTH={} -DCOUNT={}", shape.width, all.size());
  device.launch(device.kernel(source + "}", "test", options), {.global = shape.global, .local = shape.local}, out,
                sizes, device.buffer(inputs), most);
  const std::vector<int> results = device.read(out);
  const std::vector<int> groupSizes = device.read(sizes);
  ASSERT_EQ(sum(groupSizes), std::accumulate(shape.global.begin(), shape.global.end(), 1, std::multiplies()));

  for (std::size_t index = 0; index < all.size(); ++index) {
    std::vector<int> actual;
    std::vector<int> expected;
    for (int group = 0; group < groups; ++group) {
      for (int id = 0; id < groupSizes[group]; ++id) {
        actual.push_back(results[((group * most + id) * all.size()) + index]);
        expected.push_back(all[index].model({Lanes(inputs).subspan(group * most, groupSizes[group]), id, shape.width}));
      }
    }
    EXPECT_THAT(actual, ElementsAreArray(expected)) << all[index].expression;
  }
}

INSTANTIATE_TEST_SUITE_P(, SubGroupTest,
                         testing::Values(Shape{16, {128}, {64}}, Shape{8, {74}, {37}}, Shape{16, {2}, {1}},
                                         Shape{16, {16, 8}, {8, 4}}, Shape{4, {10, 3, 2}, {5, 3, 2}},
                                         Shape{32, {1, 50}, {1, 50}}, Shape{64, {7, 22}, {7, 11}},
                                         Shape{16, {23, 9}, {10, 4}}));

/// Of the sub-groups of a kernel that requires no size.
std::size_t lanesOn(const Device& device) { return device.isGpu() ? 32 : 16; }

// Each waits for its successor, in two different loops.
TEST(SubGroups, MakeProgressIndependently) {
  const Device device;
  const auto turns = device.buffer<int>(8);
  device.launch(device.kernel(R"(
      kernel void relay(global int* turns) {
        local atomic_int finished;
        if (get_local_id(0) == 0) atomic_init(&finished, 0);
        barrier(CLK_LOCAL_MEM_FENCE);
        const int id = get_sub_group_id(), before = get_num_sub_groups() - 1 - id;
        if (id % 2 == 0) {
          while (atomic_load(&finished) < before) {}
        } else {
          while (*(volatile local int*)&finished != before) {}
        }
        if (sub_group_elect()) turns[id] = atomic_fetch_add(&finished, 1);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (sub_group_elect()) turns[id] += 10 * atomic_load(&finished);
      })",
                              "relay", "-cl-std=CL3.0"),
                {.global = {8 * lanesOn(device)}, .local = {8 * lanesOn(device)}}, turns);
  EXPECT_THAT(device.read(turns), testing::ElementsAre(87, 86, 85, 84, 83, 82, 81, 80));
}

// Its size and its many calls would keep the function from being inlined. The compiler soon drops the dead statements.
TEST(SubGroups, MakeProgressInALargeFunction) {
  const Device device;
  const auto out = device.buffer<int>(1);
  device.launch(device.kernel(R"(
      #define TEN(x) x x x x x x x x x x
      void await(local atomic_int* turn, int mine, int never) {
        if (never) { TEN(TEN(TEN(atomic_init(turn, ++never);))) }
        while (atomic_load(turn) < mine) {}
      }
      kernel void relay(global int* out) {
        local atomic_int turn;
        if (get_local_id(0) == 0) atomic_init(&turn, 0);
        barrier(CLK_LOCAL_MEM_FENCE);
        int mine = 1 - get_sub_group_id();
        TEN(await(&turn, mine, 0); mine += 2; if (sub_group_elect()) *out = atomic_fetch_add(&turn, 1);)
      })",
                              "relay", "-cl-std=CL3.0"),
                {.global = {2 * lanesOn(device)}, .local = {2 * lanesOn(device)}}, out);
  EXPECT_THAT(device.read(out), testing::ElementsAre(19));
}

// Each sub-group is in another round and another waiting loop, with values of its own that live across them.
TEST(SubGroups, KeepTheirValuesWhileTheyWait) {
  const Device device;
  const std::size_t items = lanesOn(device) * 5 / 2;
  const auto out = device.buffer<int>(items);
  device.launch(device.kernel(R"(
      int take(local atomic_int* turn, int mine) {
        int seen;
        while ((seen = atomic_load(turn)) < mine) {}
        if (sub_group_elect()) atomic_store(turn, seen + 1);
        return seen;
      }
      kernel void relay(global int* out, int rounds) {
        local atomic_int turn;
        if (get_local_id(0) == 0) atomic_init(&turn, 0);
        barrier(CLK_LOCAL_MEM_FENCE);
        const int place = 2 - get_sub_group_id();
        int sum = get_local_id(0);
        for (int round = 0; round < rounds; ++round) {
          const int first = take(&turn, 6 * round + place);
          sum += place == 1 ? first * take(&turn, 6 * round + 4) : first + take(&turn, 6 * round + 3 + place);
        }
        out[get_local_id(0)] = sum;
      })",
                              "relay", "-cl-std=CL3.0"),
                {.global = {items}, .local = {items}}, out, 3);
  std::vector<int> expected(items);
  for (int id = 0; std::cmp_less(id, items); ++id) {
    const int place = 2 - static_cast<int>(id / lanesOn(device));
    expected[id] = id;
    for (int first = place; first < 18; first += 6)
      expected[id] += place == 1 ? first * (first + 3) : first + first + 3;
  }
  EXPECT_EQ(device.read(out), expected);
}

// Every kernel has sub-groups, whether it asks about them or not. Each waits for the next.
TEST(SubGroups, MakeProgressInAKernelThatNamesNone) {
  const Device device;
  const auto turns = device.buffer<int>(4);
  device.launch(device.kernel(R"(
      kernel void relay(global int* turns) {
        volatile local int finished;
        if (get_local_id(0) == 0) finished = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        const int lanes = get_local_size(0) / 4, id = get_local_id(0) / lanes;
        while (finished < 3 - id) {}
        if (get_local_id(0) % lanes == 0) turns[id] = 10 + atomic_inc(&finished);
      })",
                              "relay"),
                {.global = {8 * lanesOn(device)}, .local = {4 * lanesOn(device)}}, turns);
  EXPECT_THAT(device.read(turns), testing::ElementsAre(13, 12, 11, 10));
}

TEST(SubGroups, ReadAndWriteBlocks) {
  const Device device;
  std::vector<int> numbers(8);
  std::iota(numbers.begin(), numbers.end(), 0);
  const auto data = device.buffer(numbers);
  device.launch(device.kernel(R"(
      __attribute__((intel_reqd_sub_group_size(4))) kernel void swap(global uint* data) {
        intel_sub_group_block_write2(data, intel_sub_group_block_read2(data).yx);
      })",
                              "swap"),
                {.global = {4}, .local = {4}}, data);
  EXPECT_THAT(device.read(data), testing::ElementsAre(4, 5, 6, 7, 0, 1, 2, 3));
}

/// The bytes of an image, as cl_intel_subgroups has blocks see them: reads clamp to the edge, and writes beyond it are
/// dropped. Component k of a work-item is the word at x + 4 * lane in the row y + k.
struct BlockImage {
  static constexpr int kLanes = 4;
  static constexpr int kRowBytes = 24;
  static constexpr int kRowPitch = 64;
  static constexpr int kRows = 10;

  cl_uint read(int x, int y) const {
    cl_uint word = 0;
    std::memcpy(&word, &bytes[(std::clamp(y, 0, kRows - 1) * kRowPitch) + std::clamp(x, 0, kRowBytes - 4)], 4);
    return word;
  }

  void write(int x, int y, cl_uint word) {
    if (x >= 0 && x < kRowBytes && y >= 0 && y < kRows) std::memcpy(&bytes[(y * kRowPitch) + x], &word, 4);
  }

  Memory share(const Device& device, cl_channel_order order) {
    const cl_image_format format{order, CL_UNORM_INT8};
    const cl_image_desc shape{.image_type = CL_MEM_OBJECT_IMAGE2D,
                              .image_width = order == CL_R ? kRowBytes : kRowBytes / 4U,
                              .image_height = kRows,
                              .image_row_pitch = kRowPitch};
    return Memory(
        create("clCreateImage", clCreateImage, device.context(), CL_MEM_USE_HOST_PTR, &format, &shape, bytes.data()));
  }

  /// A GPU works on a copy of its own.
  void update(const Device& device, cl_mem image) {
    const std::array<std::size_t, 3> origin{};
    const std::array<std::size_t, 3> region{info<std::size_t>(clGetImageInfo, image, CL_IMAGE_WIDTH), kRows, 1};
    check(clEnqueueReadImage(device.queue(), image, CL_TRUE, origin.data(), region.data(), kRowPitch, 0, bytes.data(),
                             0, nullptr, nullptr),
          "clEnqueueReadImage");
  }

  std::vector<cl_uchar> bytes = std::vector<cl_uchar>(kRows * kRowPitch);
};

TEST(SubGroups, ReadAndWriteBlocksOfImages) {
  struct Move {
    cl_channel_order order;
    cl_int2 from;
    cl_int2 to;
  };
  // Only pixels of four bytes are defined beyond the edges, and only a read may start within a word.
  const Move moves[] = {{CL_R, {{3, 1}}, {{4, 2}}},
                        {CL_RGBA, {{-8, -2}}, {{8, 0}}},
                        {CL_RGBA, {{16, 8}}, {{0, 1}}},
                        {CL_RGBA, {{4, 1}}, {{-4, -1}}},
                        {CL_RGBA, {{0, 0}}, {{16, 9}}}};
  const Device device;
  std::mt19937 random(1);
  BlockImage source;
  for (cl_uchar& byte : source.bytes) byte = random();

  for (const int rows : {1, 2, 4, 8}) {
    const Kernel kernel =
        device.kernel(fmt::format(R"(
        __attribute__((intel_reqd_sub_group_size(4)))
        kernel void move({1} image2d_t source, int2 from, {2} image2d_t target, int2 to) {{
          intel_sub_group_block_write{0}(target, to, intel_sub_group_block_read{0}(source, from) + get_sub_group_local_id());
        }})",
                                  rows == 1 ? "" : std::to_string(rows), rows == 2 ? "read_write" : "read_only",
                                  rows == 4 ? "read_write" : "write_only"),
                      "move", "-cl-std=CL3.0");
    for (const auto& [order, from, to] : moves) {
      BlockImage expected;
      for (int row = 0; row < rows; ++row) {
        for (int lane = 0; lane < BlockImage::kLanes; ++lane) {
          expected.write(to.s[0] + (4 * lane), to.s[1] + row,
                         source.read(from.s[0] + (4 * lane), from.s[1] + row) + lane);
        }
      }
      BlockImage target;
      const Memory image = target.share(device, order);
      device.launch(kernel, {.global = {BlockImage::kLanes}, .local = {BlockImage::kLanes}},
                    source.share(device, order), from, image, to);
      target.update(device, image);
      EXPECT_EQ(target.bytes, expected.bytes) << rows << " rows from " << from.s[0] << ", " << from.s[1];
    }
  }
}

TEST(SubGroups, AreTheRowsOfANarrowRequiredGroup) {
  const Device device;
  const auto ids = device.buffer<int>(3);
  const Kernel kernel = device.kernel(R"(
      __attribute__((reqd_work_group_size(8, 3, 1))) kernel void rows(global int* ids) {
        ids[get_local_id(1)] = get_sub_group_id();
      })",
                                      "rows");
  device.launch(kernel, {.global = {8, 3}, .local = {8, 3}}, ids);
  EXPECT_THAT(device.read(ids), testing::ElementsAre(0, 1, 2));

  const std::size_t local[] = {8, 3};
  std::size_t size = 0;
  check(clGetKernelSubGroupInfo(kernel, device.id(), CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, sizeof local, local,
                                sizeof size, &size, nullptr),
        "clGetKernelSubGroupInfo");
  EXPECT_EQ(size, 8U);
}

TEST(SubGroups, RefuseAnotherSize) {
  const auto build = [] { return Device().build("__attribute__((intel_reqd_sub_group_size(12))) kernel void k() {}"); };
  EXPECT_THAT(build, testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("requires sub-groups of 12")));
}

}  // namespace
}  // namespace treadle::test
