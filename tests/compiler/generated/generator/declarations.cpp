// Private variables. Each is fully initialised on the line that declares it.
#include <fmt/core.h>

#include "compiler/generated/generator/statements.hpp"

namespace treadle::generated {
namespace {

/// A loop that gives each element of `array` a value that depends on its index.
std::string fillingLoop(Draft& draft, const Scope& scope, const Variable& array) {
  const std::int64_t length = array.extents.front();
  const std::string counter = draft.freshName("i");
  Scope inner = scope;
  inner.integers.insert(inner.integers.end(), 4, {counter, kInt, 0, length - 1});
  std::string value = Expressions(draft, inner).storable(array.type, array.shape, length > 16 ? 0 : 1);
  if (array.type.isInteger()) value += " ^ " + array.type.element().cast("(" + counter + " * 37)");
  draft.work += scope.repeats * static_cast<int>(length) / 2;
  return fmt::format("for (int {0} = 0; {0} < {1}; ++{0}) {2} = {3};", counter, length, array.at(counter), value);
}

std::string checksumOf(const std::string& value, Type type) {
  if (type.kind == Kind::Real) {
    // Adding zero removes the sign of a zero, which fmin and fmax may choose.
    const Type bits = type.withKind(Kind::Unsigned);
    return checksumOf(fmt::format("as_{}({} + 0)", bits.name(), value), bits);
  }
  if (type.isVector()) return fmt::format("fold{0}(convert_ulong{0}({1}))", type.lanes, value);
  return type.bits == 64 ? "fold(" + value + ")" : value;
}

}  // namespace

void addVariable(const Draft& draft, Scope& scope, Variable variable) {
  variable.steersBarriers = variable.shape == Shape::Uniform && scope.converged;
  scope.variables.push_back(variable);
  if (variable.type != kRecord) return;
  for (const Variable& member : draft.recordMembers) {
    Variable part = variable;
    part.pattern += member.pattern;
    part.type = member.type;
    part.extents.insert(part.extents.end(), member.extents.begin(), member.extents.end());
    part.addressable = variable.extents.empty() && !member.extents.empty();
    scope.variables.push_back(part);
  }
}

void declareVariable(Draft& draft, Scope& scope) {
  const Shape shape = randomShape(draft.random);
  const Type type = shape == Shape::Linear ? randomInteger(draft.random) : randomType(draft);
  const std::string name = draft.freshName(shape == Shape::Uniform ? "u" : "v");
  const Shape initial = shape == Shape::Varying ? randomShape(draft.random) : shape;
  draft.code.line(fmt::format("{} {} = {};", type.name(), name, Expressions(draft, scope).storable(type, initial, 2)));
  addVariable(draft, scope, {.pattern = name, .type = type, .shape = shape});
}

void declareInteger(Draft& draft, Scope& scope) {
  const Shape shape = draft.random.percent(75) ? Shape::Linear : Shape::Uniform;
  Bounded integer = Expressions(draft, scope).bounded(shape, 1 + draft.random.below(2));
  const std::string name = draft.freshName("c");
  draft.code.line(fmt::format("const {} {} = {};", integer.type.name(), name, integer.text));
  integer.text = name;
  scope.integers.push_back(integer);
}

void declareArray(Draft& draft, Scope& scope, Type type, Shape shape) {
  Random& random = draft.random;
  const bool large = !type.isVector() && scope.depth == 0 && draft.launch.items() <= 200 && random.percent(20);
  const std::int64_t length = large ? random.pick({40, 64, 130, 300}) : random.pick({4, 4, 5, 7, 8, 12});
  const std::string name = draft.freshName("a");
  const Variable array{.pattern = name + "[#]", .type = type, .extents = {length}, .shape = shape, .addressable = true};
  std::string initialisation = random.pick({" = {0};", " = {3, 1, 4, 1};"});
  if (type.isVector() || random.percent(75)) initialisation = "; " + fillingLoop(draft, scope, array);
  draft.code.line(fmt::format("{} {}[{}]{}", type.name(), name, length, initialisation));
  addVariable(draft, scope, array);

  // The padding of a three-lane vector has no defined value.
  if (type.isInteger() && type.lanes != 3 && random.percent(25)) {
    const std::int64_t bytes = length * type.lanes * type.bits / 8;
    addVariable(draft, scope,
                {.pattern = "((uchar*)" + name + ")[#]", .type = kUchar, .extents = {bytes}, .shape = shape});
  }
}

void declareRecord(Draft& draft, Scope& scope) {
  const std::string name = draft.freshName("r");
  Variable record{.pattern = name, .type = kRecord};
  if (draft.random.percent(60)) {
    const Shape initial = randomShape(draft.random);
    draft.code.line(fmt::format("Record {} = {};", name, Expressions(draft, scope).value(kRecord, initial, 1)));
  } else {
    record.pattern += "[#]";
    record.extents = {draft.random.between(2, 3)};
    draft.code.line(fmt::format("Record {}[{}]; {}", name, record.extents.front(), fillingLoop(draft, scope, record)));
  }
  addVariable(draft, scope, record);
}

void declareUnion(Draft& draft, Scope& scope) {
  const int bits = draft.random.pick({128, 256});
  const std::string name = draft.freshName("w");
  std::vector<Variable> views;
  std::string members;
  for (const Type type : {kUint, randomInteger(draft.random), randomInteger(draft.random).withLanes(2)}) {
    const std::string member = draft.freshName("m");
    const int length = bits / (type.bits * type.lanes);
    members += fmt::format("{} {}[{}]; ", type.name(), member, length);
    views.push_back({.pattern = fmt::format("{}.{}[#]", name, member), .type = type, .extents = {length}});
  }
  draft.code.line(fmt::format("union {{ {}}} {}; {}", members, name, fillingLoop(draft, scope, views.front())));
  for (const Variable& view : views) addVariable(draft, scope, view);
}

/// A pointer that may aim at a different array, and a different part of it, in each work-item.
void declarePointer(Draft& draft, Scope& scope) {
  const auto isTarget = [](const Variable& v) {
    return v.addressable && v.storage == Storage::Private && v.shape == Shape::Varying && v.extents.front() >= 2;
  };
  const std::vector<Variable> arrays = scope.variablesWhere(isTarget);
  if (arrays.empty()) return;
  const Variable first = draft.random.pick(arrays);
  const Variable second =
      draft.random.pick(scope.variablesWhere([&](const Variable& v) { return isTarget(v) && v.type == first.type; }));
  const std::int64_t length = draft.random.between(2, std::min(first.extents.front(), second.extents.front()));

  Expressions make(draft, scope);
  const auto into = [&](const Variable& array) {
    return "&" + array.at(make.index(array.extents.front() - length + 1, randomShape(draft.random), 0).text);
  };
  const std::string name = draft.freshName("p");
  draft.code.line(fmt::format("{}* {} = {} ? {} : {};", first.type.name(), name,
                              make.condition(randomShape(draft.random), 0), into(first), into(second)));
  addVariable(draft, scope, {.pattern = name + "[#]", .type = first.type, .extents = {length}, .addressable = true});
}

void observe(Draft& draft, const std::string& value, Type type) {
  draft.code.line(fmt::format("h = h * 31 + {};", checksumOf(value, type)));
}

void observeVariables(Draft& draft, const Scope& scope, std::size_t first) {
  for (std::size_t i = first; i < scope.variables.size(); ++i) {
    Variable variable = scope.variables[i];
    // Some variables are left to die early, as real ones do. A view of bytes would only repeat its array.
    if (variable.storage != Storage::Private || variable.type == kRecord || variable.pattern.starts_with("((") ||
        draft.random.percent(15)) {
      continue;
    }
    std::string loops;
    for (const std::int64_t extent : variable.extents) {
      const std::string counter = draft.freshName("i");
      loops += fmt::format("for (int {0} = 0; {0} < {1}; ++{0}) ", counter, extent);
      variable.pattern = variable.at(counter);
    }
    draft.code.line(fmt::format("{}h = h * 31 + {};", loops, checksumOf(variable.pattern, variable.type)));
  }
}

}  // namespace treadle::generated
