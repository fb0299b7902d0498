// The parts of the runtime that one CPU on one machine does not show through the API.
#include <gmock/gmock.h>

#include <algorithm>
#include <set>
#include <thread>

#include "driver/core/host_memory.hpp"
#include "driver/cpu/host_machine.hpp"
#include "driver/cpu/shared_range.hpp"
#include "driver/cpu/territory.hpp"
#include "harness/files.hpp"

namespace treadle::driver {
namespace {

using Chunk = SharedRange::Chunk;

/// Whether the chunks make up [0, pieces), with no gap and no overlap.
bool tile(std::vector<Chunk> chunks, std::uint64_t pieces) {
  std::ranges::sort(chunks, {}, &Chunk::first);
  std::uint64_t next = 0;
  return std::ranges::all_of(
             chunks,
             [&](Chunk chunk) { return chunk.first == std::exchange(next, chunk.end) && chunk.first < next; }) &&
         next == pieces;
}

TEST(SharedRange, HandsOutEveryPieceOnce) {
  constexpr unsigned kSeats = 5;
  SharedRange range(kSeats);
  for (const std::uint64_t pieces : {5UL, 1000UL, 200'003UL, (1UL << 40) + 1, ~0UL}) {
    for (const unsigned parts : {1U, kSeats}) {
      range.reset(pieces, kSeats, parts);
      std::vector<std::vector<Chunk>> taken(kSeats);
      std::vector<std::jthread> threads(kSeats - 1);
      for (unsigned seat = 0; seat < threads.size(); ++seat) {  // One seat stays empty.
        threads[seat] = std::jthread([&, seat] {
          while (const auto chunk = range.take(seat, pieces / 100'000)) taken[seat].push_back(*chunk);
        });
      }
      threads.clear();
      std::vector<Chunk> all;
      for (const auto& chunks : taken) all.insert(all.end(), chunks.begin(), chunks.end());
      EXPECT_TRUE(tile(all, pieces)) << pieces << " in " << parts;
    }
  }
}

TEST(SharedRange, TakesTheLowestFreePartBeforeItSteals) {
  SharedRange range(3);
  range.reset(300, 3, 3);
  ASSERT_TRUE(range.claim(1, 2));
  EXPECT_FALSE(range.claim(2, 2));
  for (std::uint64_t piece = 0; piece < 200; ++piece) ASSERT_EQ(range.take(0, 1)->first, piece);
  EXPECT_EQ(range.take(0, 1)->first, 250);
  EXPECT_EQ(range.take(1, 1)->first, 200);
}

TEST(ControlGroups, TakeTheTightestLimitOfVersion2) {
  const test::TemporaryFolder root;
  root.write("proc/self/cgroup", "0::/a/b:c\n");
  root.write("sys/fs/cgroup/a/cpu.max", "250000 100000\n");
  root.write("sys/fs/cgroup/a/memory.max", "max\n");
  root.write("sys/fs/cgroup/a/b:c/cpu.max", "max 100000\n");
  root.write("sys/fs/cgroup/a/b:c/memory.max", "1048576\n");
  EXPECT_EQ(readControlGroupLimits(root.path()).processors, 3);
  EXPECT_EQ(readControlGroupLimits(root.path()).memoryBytes, 1048576);
}

TEST(ControlGroups, AreFoundAtTheTopOfAContainerOfVersion1) {
  const test::TemporaryFolder root;
  EXPECT_EQ(readControlGroupLimits(root.path()).processors, std::nullopt);
  root.write("proc/self/cgroup", "4:memory:/docker/1f\n2:cpu,cpuacct:/docker/1f\n");
  root.write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  root.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(readControlGroupLimits(root.path()).processors, std::nullopt);
  root.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000\n");
  EXPECT_EQ(readControlGroupLimits(root.path()).processors, 1);
}

TEST(Processor, WhatCpuinfoLacksComesFromSys) {
  const test::TemporaryFolder root;
  root.write("proc/cpuinfo", "processor\t: 0\nBogoMIPS\t: 50.00\nCPU implementer\t: 0x41\n");
  EXPECT_THAT(describeProcessor(root.path()), testing::FieldsAre(testing::EndsWith(" processor"), "ARM", 0, 1 << 20));
  root.write("sys/devices/system/cpu/cpu0/cpufreq/cpuinfo_max_freq", "2400000\n");
  root.write("sys/devices/system/cpu/cpu0/cache/index2/size", "512K\n");
  root.write("sys/devices/system/cpu/cpu0/cache/index3/size", "2048K\n");
  EXPECT_THAT(describeProcessor(root.path()), testing::FieldsAre(testing::_, "ARM", 2400, 2 << 20));
}

TEST(Processor, TheCacheIsTheOutermost) {
  const test::TemporaryFolder root;
  root.write("proc/cpuinfo", "vendor_id\t: AuthenticAMD\ncache size\t: 512 KB\n");
  EXPECT_EQ(describeProcessor(root.path()).cacheBytes, 512 << 10);
  root.write("sys/devices/system/cpu/cpu0/cache/index3/size", "16384K\n");
  EXPECT_EQ(describeProcessor(root.path()).cacheBytes, 16 << 20);
}

/// Two nodes of two cores of two threads, numbered as Linux does: the second threads come last.
Territory twoNodes(unsigned units) {
  const test::TemporaryFolder root;
  Territory territory{.units = units};
  for (unsigned id = 0; id < 8; ++id) {
    const unsigned core = id % 4;
    const std::string folder = "sys/devices/system/cpu/cpu" + std::to_string(id);
    root.write(folder + (core < 2 ? "/node0/x" : "/node1/x"), "");
    root.write(folder + "/cache/index3/shared_cpu_list", core < 2 ? "0-1,4-5\n" : "2-3,6-7\n");
    root.write(folder + "/cache/index2/shared_cpu_list", std::to_string(core) + "," + std::to_string(core + 4));
    territory.processors.push_back(locateProcessor(id, root.path()));
  }
  std::ranges::sort(territory.processors);
  return territory;
}

using Share = std::pair<unsigned, std::vector<unsigned>>;

std::vector<Share> sharesOf(const std::vector<Territory>& parts) {
  std::vector<Share> shares;
  shares.reserve(parts.size());
  for (const Territory& part : parts) shares.emplace_back(part.units, part.processorIds());
  return shares;
}

TEST(Territory, DividesAlongDomains) {
  const std::vector<Territory> nodes = twoNodes(8).divide(Domain::Node);
  ASSERT_THAT(sharesOf(nodes), testing::ElementsAre(Share{4, {0, 4, 1, 5}}, Share{4, {2, 6, 3, 7}}));
  EXPECT_THAT(nodes[1].divide(Domain::Level3), testing::ElementsAre(nodes[1]));
  EXPECT_THAT(sharesOf(nodes[1].divide(Domain::Level2)), testing::ElementsAre(Share{2, {2, 6}}, Share{2, {3, 7}}));
  EXPECT_EQ(twoNodes(1).divide(Domain::Node).size(), 1);
}

TEST(Territory, SharesOutProcessorsInProportionToUnits) {
  EXPECT_THAT(sharesOf(twoNodes(4).divide(std::array{1U, 2U})),
              testing::ElementsAre(Share{1, {0, 4}}, Share{2, {1, 5, 2, 6}}));
  EXPECT_THAT(sharesOf(twoNodes(32).divide(std::array{1U, 30U, 1U})),
              testing::ElementsAre(Share{1, {0}}, Share{30, {0, 4, 1, 5, 2, 6, 3}}, Share{1, {7}}));
}

TEST(HostMemory, StartsLargeBlocksAtDifferentPlacesInAPage) {
  for (const std::size_t bytes : {1 << 18, 1 << 22}) {
    std::vector<HostMemory> blocks;
    std::set<std::uintptr_t> places;
    while (blocks.size() < 8) places.insert(reinterpret_cast<std::uintptr_t>(blocks.emplace_back(bytes).data()) % 4096);
    EXPECT_GE(places.size(), 4);
    EXPECT_TRUE(std::ranges::all_of(places, [](std::uintptr_t place) { return place % 128 == 0; }));
  }
}

}  // namespace
}  // namespace treadle::driver
