// Memory that several work-items can reach, used without races. An element of an output belongs to one work-item. A
// tile is written only between two barriers, and may be read anywhere else. Atomics on one element commute.
#include <fmt/core.h>

#include <bit>

#include "compiler/generated/generator/statements.hpp"

namespace treadle::generated {
namespace {

/// A one-to-one map from the work-items' numbers to 0 .. size - 1.
struct Layout {
  std::string position;
  std::int64_t size;
};

Layout randomLayout(Random& random, const std::string& number, std::int64_t count, bool mayBeHuge) {
  const std::int64_t turn = random.between(0, random.percent(50) ? count - 1 : std::min<std::int64_t>(count - 1, 20));
  const auto padded = static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(count + 32)));
  switch (random.below(10)) {
    case 0:
      return {fmt::format("({} - {})", count - 1, number), count};
    case 1:
      return {fmt::format("(({} + {}) % {})", number, turn, count), count};
    case 2:
      return {fmt::format("({} ^ {})", number, random.pick({1, 2, 7, 16, 21})), padded};
    case 3:
      return {fmt::format("(({} * {} + {}) & {})", number, random.pick({1, 1, 3}), padded - turn, padded - 1), padded};
    case 4:
      return {fmt::format("({0} / 2 + {0} % 2 * {1})", number, (count + 1) / 2), count + 1};
    case 5:
      if (count > 256) return {fmt::format("(({0} & ~255) + (uchar)({0} + {1}))", number, turn), padded};
      if (random.percent(30)) return {fmt::format("(128 + (char)({} + {}))", number, 384 - turn), 256};
      return {fmt::format("(uchar)({} + {})", number, 256 - turn), 256};
    case 6:
      if (mayBeHuge) return {fmt::format("(ushort)({} + {})", number, 65536 - turn), 65536};
      [[fallthrough]];
    default:
      return {number, count};
  }
}

/// Reserves elements of the output buffer of `type`, and returns the first one's index.
std::int64_t reserve(Draft& draft, Type type, std::int64_t count) {
  std::size_t& used = draft.launch.outputElements.at(std::countr_zero(type.bits / 8U));
  const std::size_t first = (used + type.lanes - 1) / type.lanes;
  used = (first + count) * type.lanes;
  return static_cast<std::int64_t>(first);
}

std::string outputName(Type type) {
  const std::string name = fmt::format("out{}", type.bits);
  return type.isVector() ? fmt::format("((global {}*){})", type.name(), name) : name;
}

Type randomUnsigned(Random& random) { return randomInteger(random).withKind(Kind::Unsigned); }

std::string barrierFor(const Variable& tile) {
  return tile.pattern.starts_with("out") ? "barrier(CLK_GLOBAL_MEM_FENCE);" : "barrier(CLK_LOCAL_MEM_FENCE);";
}

/// A statement that updates `place`, in a way that commutes with all others of the same `family`.
std::string atomicUpdate(Draft& draft, const Scope& scope, int family, const std::string& place) {
  Random& random = draft.random;
  if (family == 0 && random.percent(40)) return fmt::format("atomic_{}(&{});", random.pick({"inc", "dec"}), place);
  const std::array operations{random.pick({"add", "sub"}), "xor", "min", "max", "or", "and"};
  return fmt::format("atomic_{}(&{}, {});", operations.at(family), place,
                     Expressions(draft, scope).value(kUint, randomShape(random), 1));
}

int randomFamily(Random& random) { return random.percent(50) ? 0 : random.below(6); }

void emitTreeReduction(Draft& draft, const Variable& tile) {
  const std::int64_t size = tile.extents.front();
  const std::string half = draft.freshName("half");
  draft.code.open(fmt::format("for (int {0} = {1}; {0} > 0; {0} >>= 1)", half, std::bit_ceil(size + 0UL) / 2));
  draft.code.line(fmt::format("if (lid < {0} && lid + {0} < {1}) {2} {3} {4};", half, size, tile.at("lid"),
                              tile.type.kind == Kind::Unsigned ? "+=" : "^=", tile.at("lid + " + half)));
  draft.code.line(barrierFor(tile));
  draft.code.close();
}

/// Writes to a tile, from a scope that cannot read it.
void emitTileWrites(Draft& draft, Scope scope, const Variable& tile) {
  Random& random = draft.random;
  const std::int64_t size = tile.extents.front();
  Expressions make(draft, scope);
  if (draft.features.atomics && tile.type == kUint && random.percent(50)) {
    const int family = randomFamily(random);
    draft.code.line(fmt::format("if ({}) {}", make.condition(randomShape(random), 0),
                                atomicUpdate(draft, scope, family, make.place(tile, Shape::Varying, 1))));
    draft.code.line(atomicUpdate(draft, scope, family, make.place(tile, Shape::Varying, 1)));
  } else if (random.percent(20)) {
    draft.code.line(fmt::format("if (lid == {}) {} = {};", make.index(size, Shape::Uniform, 0).text,
                                make.place(tile, Shape::Uniform, 0), make.storable(tile.type, Shape::Varying, 1)));
  } else {
    Layout layout = randomLayout(random, "lid", size, false);
    if (layout.size > size) layout.position = "lid";
    const Variable own{.pattern = tile.at(layout.position), .type = tile.type, .storage = Storage::Shared};
    draft.code.line(fmt::format("{} = {};", own.pattern, make.storable(tile.type, randomShape(random), 2)));
    if (random.percent(70)) return;
    scope.variables.insert(scope.variables.end(), 4, own);
    draft.code.open("");
    emitBody(draft, scope);
    draft.code.close();
  }
}

}  // namespace

void claimOutput(Draft& draft, Scope& scope) {
  Random& random = draft.random;
  Type type = randomUnsigned(random);
  if (draft.features.vectors && random.percent(25)) type.lanes = random.pick({2, 4, 8});
  const std::int64_t slots = random.pick({1, 1, 1, 2, 3, 4, 8});
  const Layout layout = randomLayout(random, "id", draft.launch.items(), slots == 1 && type.bits * type.lanes <= 16);
  const std::string start =
      fmt::format("{}[{} + {}", outputName(type), reserve(draft, type, layout.size * slots), layout.position);

  Variable share{.pattern = start + "]", .type = type, .storage = Storage::Shared};
  if (slots > 1) {
    share.extents = {slots};
    share.addressable = random.percent(70);
    share.pattern = share.addressable ? fmt::format("{} * {} + #]", start, slots)
                                      : fmt::format("{} + (long)# * {}]", start, layout.size);
  }
  scope.variables.push_back(share);
}

void declareTile(Draft& draft, Scope& scope) {
  Random& random = draft.random;
  const std::int64_t size = draft.launch.groupItems();
  const std::string name = draft.freshName("tile");
  Variable tile{.pattern = name + "[#]",
                .type = kUint,
                .extents = {size},
                .shape = Shape::Uniform,
                .storage = Storage::Shared,
                .writable = false,
                .addressable = true};
  std::string declaration;
  if (draft.tiles.empty() && random.percent(35)) {
    declaration = fmt::format("local uint* {} = scratch; ", name);
  } else if (random.percent(20)) {
    tile.pattern = fmt::format("out32[{} + group * {} + #]", reserve(draft, kUint, draft.launch.items()), size);
  } else {
    if (random.percent(65)) tile.type = randomType(draft);
    if (size * tile.type.lanes > 1024) tile.type.lanes = 1;
    declaration = fmt::format("local {} {}[{}]; ", tile.type.name(), name, size);
  }
  draft.code.line(fmt::format("{}{} = {}; {}", declaration, tile.at("lid"),
                              Expressions(draft, scope).storable(tile.type, Shape::Varying, 1), barrierFor(tile)));
  scope.variables.push_back(tile);
  draft.tiles.push_back(tile);
}

void emitBarrier(Draft& draft, Scope& /*scope*/) { draft.code.line("barrier(CLK_LOCAL_MEM_FENCE);"); }

void emitExchange(Draft& draft, Scope& scope) {
  const Variable tile = draft.random.pick(draft.tiles);
  draft.code.line(barrierFor(tile));
  if (tile.type.isInteger() && draft.affordableRepeats(scope) >= 8 && draft.random.percent(20)) {
    draft.work += 8 * scope.repeats;
    emitTreeReduction(draft, tile);
  } else {
    Scope writing = scope;
    writing.converged = false;
    writing.jumps.clear();
    std::erase_if(writing.variables, [&](const Variable& v) { return v.pattern == tile.pattern; });
    emitTileWrites(draft, writing, tile);
    draft.code.line(barrierFor(tile));
  }
  observe(draft, Expressions(draft, scope).place(tile, Shape::Varying, 1), tile.type);
}

void emitGlobalAtomic(Draft& draft, Scope& scope) {
  Random& random = draft.random;
  Expressions make(draft, scope);
  // Each family of operations has eight counters; the two after the last are for tickets.
  const auto counter = [&](int family) {
    return fmt::format("counters[{} + {}]", 8 * family, make.index(8, randomShape(random), 0).text);
  };
  const int form = random.below(10);
  if (form < 2) {
    // Who draws which ticket is open, but the set of tickets drawn is not.
    draft.code.line(fmt::format("atomic_xor(&counters[56], atomic_add(&{}, 3u) * 2654435761u);", counter(6)));
  } else if (form < 4) {
    const std::string own = fmt::format("&out32[{} + id]", reserve(draft, kUint, draft.launch.items()));
    const char* const operation = random.pick({"add", "xchg", "max"});
    observe(draft, fmt::format("atomic_{}({}, {})", operation, own, make.value(kUint, randomShape(random), 1)), kUint);
  } else {
    const int family = randomFamily(random);
    draft.code.line(atomicUpdate(draft, scope, family, counter(family)));
  }
}

/// A store to an address that exists only for the work-items that make it.
void emitLoneStore(Draft& draft, Scope& scope) {
  Random& random = draft.random;
  const Type type = randomUnsigned(random);
  const std::int64_t items = draft.launch.items();
  const std::int64_t first = random.between(0, random.percent(50) ? items - 1 : std::min<std::int64_t>(items - 1, 20));
  const std::string value = Expressions(draft, scope).value(type, randomShape(random), 1);
  if (random.percent(40)) {
    draft.code.line(fmt::format("if (id == {}) {}[{}] = {};", first, outputName(type), reserve(draft, type, 1), value));
    return;
  }
  const Type narrow = items <= 256 ? random.pick({kUint, kUshort, kUchar}) : random.pick({kUint, kUshort});
  draft.code.line(fmt::format("if (id >= {0}) ({1} + {2})[({3})((uint)id - {0})] = {4};", first, outputName(type),
                              reserve(draft, type, items - first), narrow.name(), value));
}

}  // namespace treadle::generated
