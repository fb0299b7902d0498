#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "compiler/builtins/expressions.hpp"

namespace treadle::test {
namespace {

constexpr std::size_t kGroupSize = 48;
constexpr std::size_t kWorkItems = 40 * kGroupSize;
constexpr Number kInitial = 5;

/// An expression that applies `x` to `*p`, or to `*atom`, and gives the old value, and the new value that it leaves.
struct Update {
  std::string text;
  std::function<Number(Number old, Number x)> next;
};

/// `call` spells a function of the family.
std::vector<Update> arithmetic(Type type, const std::function<std::string(const char*)>& call) {
  const auto bits = [=](Number x) { return Wide{type.encode(x)}; };
  return {{call("add"), [=](Number old, Number x) { return type.wrap(bits(old) + bits(x)); }},
          {call("sub"), [=](Number old, Number x) { return type.wrap(bits(old) - bits(x)); }},
          {call("and"), [=](Number old, Number x) { return type.wrap(bits(old) & bits(x)); }},
          {call("or"), [=](Number old, Number x) { return type.wrap(bits(old) | bits(x)); }},
          {call("xor"), [=](Number old, Number x) { return type.wrap(bits(old) ^ bits(x)); }},
          {call("min"), [](Number old, Number x) { return std::min(old, x); }},
          {call("max"), [](Number old, Number x) { return std::max(old, x); }}};
}

Number replaced(Number /*old*/, Number x) { return x; }

std::vector<Update> legacyUpdates(Type type, const std::string& prefix) {
  if (type.isFloating()) return {{prefix + "xchg(p, x)", replaced}};
  std::vector<Update> updates = arithmetic(type, [&](const char* name) { return prefix + name + "(p, x)"; });
  updates.push_back({prefix + "xchg(p, x)", replaced});
  updates.push_back({prefix + "inc(p)", [=](Number old, Number) { return type.wrap(static_cast<Wide>(old) + 1); }});
  updates.push_back({prefix + "dec(p)", [=](Number old, Number) { return type.wrap(static_cast<Wide>(old) - 1); }});
  updates.push_back(
      {"({ T seen = 0, old; while ((old = " + prefix + "cmpxchg(p, seen, x)) != seen) seen = old; old; })", replaced});
  return updates;
}

std::vector<Update> c11Updates(Type type) {
  std::vector<Update> updates;
  if (!type.isFloating()) {
    updates = arithmetic(
        type, [](const char* name) { return fmt::format("atomic_fetch_{}_explicit(atom, x, ORDER, SCOPE)", name); });
  }
  updates.push_back({"atomic_exchange_explicit(atom, x, ORDER, SCOPE)", replaced});
  for (const char* strength : {"strong", "weak"}) {
    updates.push_back(
        {fmt::format("({{ T old = atomic_load_explicit(atom, ORDER, SCOPE);"
                     "while (!atomic_compare_exchange_{}_explicit(atom, &old, x, ORDER, ORDER, SCOPE)) {{}}"
                     "old; }})",
                     strength),
         replaced});
  }
  return updates;
}

/// In any serial order, each value that a cell takes is the old value of the next update, or the final one.
void expectSerial(const Update& update, std::span<const Number> operands, std::span<const Number> olds, Number final) {
  std::multiset<Number> taken{kInitial};
  std::multiset<Number> found{final};
  for (std::size_t i = 0; i < operands.size(); ++i) {
    taken.insert(update.next(olds[i], operands[i]));
    found.insert(olds[i]);
  }
  EXPECT_TRUE(taken == found) << update.text;
}

/// Each update has a global cell for each `sharers` work-items, and a local one for each group.
void checkUpdates(Type type, const std::vector<Update>& updates, std::size_t sharers) {
  std::string source = R"(
    #define ORDER memory_order_relaxed
    #define SCOPE memory_scope_work_group
    kernel void update(global T* cells, global T* olds, global const T* operands) {
      local T cell;
      const size_t i = get_global_id(0), n = get_global_size(0);
      const T x = operands[i];)";
  for (const Update& update : updates) {
    source += fmt::format(R"(
      if (get_local_id(0) == 0) cell = *cells;
      barrier(CLK_LOCAL_MEM_FENCE);
      {{ local T* p = &cell; local ATOMIC* atom = (local ATOMIC*)p; olds[i] = {0}; }}
      {{ global T* p = cells + n + i / SHARERS; global ATOMIC* atom = (global ATOMIC*)p; olds[n + i] = {0}; }}
      barrier(CLK_LOCAL_MEM_FENCE);
      if (get_local_id(0) == 0) cells[1 + get_group_id(0)] = cell;
      cells += 2 * n;
      olds += 2 * n;)",
                          update.text);
  }

  const Device& device = sharedDevice();
  const std::vector<Number> operands = randomValues(type, kWorkItems, 1);
  const Buffer<std::byte> cellBuffer = upload(type, std::vector(2 * kWorkItems * updates.size(), kInitial));
  const Buffer<std::byte> oldBuffer = device.buffer<std::byte>(cellBuffer.size());
  const std::string options =
      fmt::format("-cl-std=CL3.0 -DT={0} -DATOMIC=atomic_{0} -DSHARERS={1}", type.name(), sharers);
  device.launch(device.kernel(source + "}", "update", options), {.global = {kWorkItems}, .local = {kGroupSize}},
                cellBuffer, oldBuffer, upload(type, operands));

  const std::vector<Number> cells = download(type, cellBuffer);
  const std::vector<Number> olds = download(type, oldBuffer);
  for (std::size_t base = 0; const Update& update : updates) {
    const auto expectRuns = [&](std::size_t length, std::size_t firstOld, std::size_t firstCell) {
      for (std::size_t i = 0; i < kWorkItems; i += length) {
        expectSerial(update, {&operands[i], length}, {&olds[firstOld + i], length}, cells[firstCell + (i / length)]);
      }
    };
    expectRuns(kGroupSize, base, base + 1);
    expectRuns(sharers, base + kWorkItems, base + kWorkItems);
    base += 2 * kWorkItems;
  }
}

TEST(AtomicTest, LegacyUpdatesAreSerialAcrossGroups) {
  for (const Type type : {kInt, kUint, kFloat}) checkUpdates(type, legacyUpdates(type, "atomic_"), kWorkItems);
  for (const Type type : {kInt, kLong, kUlong}) checkUpdates(type, legacyUpdates(type, "atom_"), kWorkItems);
}

TEST(AtomicTest, C11UpdatesAreSerialWithinAGroup) {
  for (const Type type : {kInt, kUint, kLong, kUlong, kFloat, kDouble})
    checkUpdates(type, c11Updates(type), kGroupSize);
}

TEST(AtomicTest, OneWorkItemWinsAFlagUntilItIsCleared) {
  const Device& device = sharedDevice();
  const Kernel kernel = device.kernel(R"(
    #define RELAXED memory_order_relaxed, memory_scope_work_group
    kernel void race(global atomic_int* out) {
      local atomic_flag flag;
      local atomic_int winners;
      if (get_local_id(0) == 0) atomic_init(&winners, 100);
      for (int round = 0; round < 3; ++round) {
        if (get_local_id(0) == 0 && round != 1) atomic_flag_clear_explicit(&flag, RELAXED);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (!atomic_flag_test_and_set_explicit(&flag, RELAXED)) atomic_fetch_add_explicit(&winners, 1, RELAXED);
        barrier(CLK_LOCAL_MEM_FENCE);
      }
      atomic_store_explicit(out + get_group_id(0), atomic_load_explicit(&winners, RELAXED), RELAXED);
    })",
                                      "race", "-cl-std=CL3.0");
  const Buffer<int> out = device.buffer<int>(2);
  device.launch(kernel, {.global = {2 * kGroupSize}, .local = {kGroupSize}}, out);
  EXPECT_EQ(device.read(out), (std::vector{102, 102}));
}

}  // namespace
}  // namespace treadle::test
