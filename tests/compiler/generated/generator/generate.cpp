// The outline of a case: its launch, its features, its helper functions and its kernel.
#include "compiler/generated/generator/generate.hpp"

#include <fmt/core.h>

#include "compiler/generated/generator/statements.hpp"

namespace treadle::generated {
namespace {

using Sizes = std::vector<std::size_t>;

/// The statements that all work-items of a case run together, roughly.
constexpr int kTotalWork = 30000;

Sizes randomLocalSize(Random& random) {
  const auto upTo = [&](int limit) { return static_cast<std::size_t>(random.between(1, limit)); };
  const int form = random.below(100);
  if (form < 22) return {random.pick<std::size_t>({4, 8, 16, 32, 64, 64, 128})};
  if (form < 45) return {upTo(random.pick({20, 70, 140}))};
  if (form < 50) return random.pick<Sizes>({{256}, {300}, {512}, {1024}, {16, 16}, {32, 17}, {8, 8, 8}});
  if (form < 72)
    return random.pick<Sizes>({{4, 4}, {8, 8}, {8, 8}, {2, 16}, {16, 4}, {8, 3}, {4, 9}, {32, 2}, {1, upTo(40)}});
  if (form < 84) return {upTo(19), upTo(6)};
  if (form < 92) return random.pick<Sizes>({{4, 4, 4}, {2, 2, 8}, {8, 2, 3}, {1, 1, upTo(20)}});
  return {upTo(7), upTo(4), upTo(3)};
}

Launch randomLaunch(Random& random) {
  Launch launch;
  launch.local = randomLocalSize(random);
  launch.global = launch.local;
  for (std::size_t& size : launch.global) {
    const int groups = random.pick({1, 2, 2, 3, 5});
    if (launch.items() * groups <= 330) size *= groups;
  }
  if (random.percent(15)) launch.local.clear();
  if (random.percent(25)) {
    for (std::size_t i = 0; i < launch.global.size(); ++i) {
      const auto boundary = random.pick<std::size_t>({24, 24, 256, 65536, 1UL << 31, 1UL << 32});
      launch.offset.push_back(boundary - random.below(24));
    }
  }
  launch.n = static_cast<int>(random.between(launch.items() / 2, launch.items()));
  launch.k = random.below(8);
  if (random.percent(10)) launch.decoys = random.pick({4, 8});
  return launch;
}

Features randomFeatures(Random& random, const Launch& launch) {
  return {.vectors = random.percent(40),
          .reals = random.percent(35),
          .arrays = random.percent(50),
          .records = random.percent(25),
          .gotos = random.percent(35),
          .atomics = random.percent(35),
          .barriers = !launch.local.empty() && random.percent(45)};
}

Variable input(const std::string& name, Type type, std::int64_t length) {
  return {.pattern = name + "[#]",
          .type = type,
          .extents = {length},
          .shape = Shape::Uniform,
          .storage = Storage::Shared,
          .writable = false,
          .addressable = type != kRecord};
}

/// What helpers and the kernel both see.
Scope commonScope(const Draft& draft, Type idType) {
  const Launch& launch = draft.launch;
  Scope scope;
  scope.variables = {input("table", kUshort, 8), input("in32", kUint, kInputBytes / 4)};
  scope.integers = {{"k", kInt, 0, 7}};
  scope.integers.insert(scope.integers.end(), 3, {"id", idType, 0, launch.items() - 1, Shape::Linear});
  for (std::size_t d = 0; d < launch.global.size(); ++d) {
    const auto add = [&](const char* function, std::size_t low, std::size_t count, Shape shape) {
      const auto first = static_cast<std::int64_t>(low);
      const auto last = static_cast<std::int64_t>(low + count - 1);
      scope.integers.push_back({fmt::format("{}({})", function, d), kUlong, first, last, shape});
    };
    add("get_global_id", launch.offset.empty() ? 0 : launch.offset[d], launch.global[d], Shape::Linear);
    if (launch.local.empty()) continue;
    add("get_local_id", 0, launch.local[d], Shape::Linear);
    add("get_group_id", 0, launch.global[d] / launch.local[d], Shape::Uniform);
    if (d == 0) add("get_local_size", launch.local[d], 1, Shape::Uniform);
  }
  return scope;
}

void emitPrelude(Draft& draft) {
  Code& code = draft.code;
  code.line("#pragma clang diagnostic ignored \"-Weverything\"");
  code.line("#pragma OPENCL FP_CONTRACT OFF");
  code.line("constant ushort table[8] = {2, 65535, 40503, 0, 32768, 255, 77, 256};");
  code.line("uint fold(ulong x) { return x + (x >> 32) * 7; }");
  if (!draft.features.vectors && !draft.features.arrays && !draft.features.records) return;
  code.line("uint fold2(ulong2 x) { return fold(x.x) * 3 + fold(x.y); }");
  code.line("uint fold3(ulong3 x) { return fold2(x.xy) * 5 + fold(x.z); }");
  for (const int lanes : {4, 8, 16}) {
    code.line(fmt::format("uint fold{0}(ulong{0} x) {{ return fold{1}(x.lo) * {2} + fold{1}(x.hi); }}", lanes,
                          lanes / 2, lanes + 1));
  }
}

void defineRecord(Draft& draft) {
  Random& random = draft.random;
  std::string members;
  std::string filling;
  for (int count = 2 + random.below(3); count > 0; --count) {
    const std::string name = draft.freshName("m");
    Variable member{.pattern = "." + name, .type = randomInteger(random)};
    const std::string value = fmt::format("seed * {}u", random.between(1, 1 << 30));
    if (random.percent(35)) {
      const int length = 2 + random.below(5);
      member.pattern += "[#]";
      member.extents = {length};
      members += fmt::format("{} {}[{}]; ", member.type.name(), name, length);
      filling += fmt::format("for (int i = 0; i < {}; ++i) r.{}[i] = {} + i; ", length, name, value);
    } else {
      if (draft.features.vectors && random.percent(30)) member.type.lanes = random.pick({2, 3, 4});
      members += fmt::format("{} {}; ", member.type.name(), name);
      filling += fmt::format("r.{} = ({})({}); ", name, member.type.element().name(), value);
    }
    draft.recordMembers.push_back(member);
  }
  draft.code.line("typedef struct { " + members + "} Record;");
  draft.code.line("Record makeRecord(uint seed) { Record r; " + filling + "return r; }");
}

void defineHelper(Draft& draft) {
  Random& random = draft.random;
  Helper helper{.name = draft.freshName("helper"),
                .value = randomType(draft),
                .synchronizes = draft.features.barriers && random.percent(30)};
  Scope scope = commonScope(draft, kInt);
  scope.inKernel = false;
  scope.converged = helper.synchronizes;
  scope.depth = 1;
  scope.jumps = {{"return h;", !helper.synchronizes}};
  addVariable(draft, scope, {.pattern = "u", .type = kUint, .shape = Shape::Uniform});
  addVariable(draft, scope, {.pattern = "v", .type = helper.value});
  addVariable(draft, scope, {.pattern = "p[#]", .type = draft.helperArrayType, .extents = {4}, .addressable = true});
  if (draft.features.records) {
    addVariable(draft, scope, {.pattern = "copy", .type = kRecord});
    addVariable(draft, scope, {.pattern = "(*record)", .type = kRecord});
  }
  draft.code.open(fmt::format("{}uint {}(global const uint* in32, int id, int k, uint u, {} v, {}* p{})",
                              random.percent(50) ? "__attribute__((noinline)) " : "", helper.name, helper.value.name(),
                              draft.helperArrayType.name(),
                              draft.features.records ? ", Record copy, Record* record" : ""));
  draft.code.line("uint h = u;");
  draft.work = 0;
  draft.workLimit = 40;
  draft.statementsLeft = random.pick({2, 4, 8, 24});
  emitStatements(draft, scope, draft.statementsLeft);
  observeVariables(draft, scope, 0);
  // On the closing line, the reducer cannot drop it.
  draft.code.close("", "return h; ");
  helper.work = draft.work + 5;
  draft.helpers.push_back(helper);
}

/// The sum over all dimensions, the first one fastest, of `position` within `size`. Both have `{0}` for the dimension.
std::string linearised(const Launch& launch, const std::string& position, const std::string& size) {
  std::string text = fmt::format(fmt::runtime(position), launch.global.size() - 1);
  for (std::size_t d = launch.global.size() - 1; d-- > 0;) {
    text =
        fmt::format("({}) * {} + {}", text, fmt::format(fmt::runtime(size), d), fmt::format(fmt::runtime(position), d));
  }
  return text;
}

/// Declares the work-item's numbers, and returns the scope at the top of the kernel.
Scope declareIds(Draft& draft) {
  const Launch& launch = draft.launch;
  const Type type = draft.random.pick({kInt, kInt, kUint, kUlong});
  const std::string cast = type == kUlong || draft.random.percent(30) ? "" : type.cast("");
  std::string position = launch.offset.empty() ? "get_global_id({0})" : "(get_global_id({0}) - get_global_offset({0}))";
  if (draft.random.percent(15)) position = "(get_group_id({0}) * get_local_size({0}) + get_local_id({0}))";
  draft.code.line(fmt::format("const {} id = {};", type.name(),
                              linearised(launch, cast + position, cast + "get_global_size({0})")));

  Scope scope = commonScope(draft, type);
  scope.integers.push_back({"n", kInt, launch.items() / 2, launch.items()});
  if (draft.features.barriers) {
    draft.code.line("const int lid = " + linearised(launch, cast + "get_local_id({0})", cast + "get_local_size({0})") +
                    ";");
    draft.code.line("const int group = " + linearised(launch, "get_group_id({0})", "get_num_groups({0})") + ";");
    scope.integers.insert(scope.integers.end(), 2, {"lid", kInt, 0, launch.groupItems() - 1, Shape::Linear});
  }
  return scope;
}

void declareData(Draft& draft, Scope& scope) {
  Random& random = draft.random;
  const Features& features = draft.features;
  for (const Type type : {kUchar, kUshort, kUlong}) {
    scope.variables.push_back(input(fmt::format("in{}", type.bits), type, kInputBytes * 8 / type.bits));
  }
  if (features.reals) scope.variables.push_back(input("inReal", kFloat, kRealInputs));
  if (features.vectors)
    scope.variables.push_back(input("((global const uint4*)in32)", kUint.withLanes(4), kInputBytes / 16));
  if (features.records) scope.variables.push_back(input("((global const Record*)in32)", kRecord, kInputBytes / 256));
  for (int i = 1 + random.below(3); i > 0; --i) claimOutput(draft, scope);
  for (int i = features.barriers ? 1 + random.below(2) : 0; i > 0; --i) declareTile(draft, scope);
  for (int i = random.below(3); i > 0; --i) declareInteger(draft, scope);
  if (!draft.helpers.empty()) declareArray(draft, scope, draft.helperArrayType, Shape::Varying);
  if (features.arrays) declareArray(draft, scope, randomType(draft), Shape::Varying);
  if (features.arrays && random.percent(30)) declareUnion(draft, scope);
  for (int i = features.records ? 1 + random.below(2) : 0; i > 0; --i) declareRecord(draft, scope);
  for (int i = 2 + random.below(4); i > 0; --i) declareVariable(draft, scope);
}

void defineKernel(Draft& draft) {
  Random& random = draft.random;
  draft.work = 0;
  draft.code.open(std::string(kKernelSignature));
  if (draft.launch.decoys > 0) draft.code.line("if (k < 0) return;");
  Scope scope = declareIds(draft);
  if (!draft.features.barriers && random.percent(35)) {
    draft.code.line(random.percent(70) || !draft.launch.offset.empty()
                        ? "if (id >= n) return;"
                        : "if (get_global_id(0) >= n || id < k) return;");
  }
  draft.code.line("uint h = 1;");
  declareData(draft, scope);

  draft.workLimit = draft.work + static_cast<int>(std::clamp<std::int64_t>(kTotalWork / draft.launch.items(), 40, 400));
  scope.jumps = {{"{ result[id] = h; return; }", !draft.features.barriers}};
  draft.statementsLeft = random.pick({6, 12, 20, 30, 40});
  emitStatements(draft, scope, draft.statementsLeft);
  if (!draft.helpers.empty() && random.percent(50)) {
    for (int i = 2 + random.below(7); i > 0; --i) emitCall(draft, scope);
  }
  if (draft.features.barriers && random.percent(40)) {
    // Past the last barrier, work-items may return apart.
    scope.converged = false;
    scope.jumps.front().mayDiverge = true;
    emitJump(draft, scope);
    emitBody(draft, scope);
  }
  observeVariables(draft, scope, 0);
  draft.code.line("result[id] = h;");
  draft.code.close();
}

}  // namespace

Case generate(std::uint64_t seed) {
  Draft draft(seed);
  draft.launch = randomLaunch(draft.random);
  draft.features = randomFeatures(draft.random, draft.launch);
  emitPrelude(draft);
  if (draft.features.records) defineRecord(draft);
  draft.helperArrayType = randomType(draft);
  for (int i = draft.random.pick({0, 0, 0, 1, 1, 2}); i > 0; --i) defineHelper(draft);
  defineKernel(draft);
  return {.launch = draft.launch, .source = draft.code.text()};
}

}  // namespace treadle::generated
