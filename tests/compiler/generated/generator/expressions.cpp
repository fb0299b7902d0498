#include "compiler/generated/generator/expressions.hpp"

#include <fmt/core.h>

#include <string_view>

namespace treadle::generated {

Type randomInteger(Random& random) {
  return {random.pick({Kind::Signed, Kind::Unsigned}), random.pick({8, 16, 32, 32, 32, 64})};
}

Type randomType(Draft& draft) {
  Random& random = draft.random;
  const bool real = draft.features.reals && random.percent(30);
  const Type scalar = real ? Type{Kind::Real, random.pick({32, 32, 64})} : randomInteger(random);
  if (!draft.features.vectors || random.percent(65)) return scalar;
  return scalar.withLanes(random.percent(3) ? 16 : random.pick({2, 2, 3, 4, 4, 4, 8}));
}

std::string randomSwizzle(Random& random, Type vector, int count) {
  std::string unused = std::string("0123456789abcdef").substr(0, vector.lanes);
  std::string selector = ".s";
  for (int i = 0; i < count; ++i) {
    const int lane = random.below(static_cast<int>(unused.size()));
    selector += unused[lane];
    unused.erase(lane, 1);
  }
  return selector;
}

Shape Expressions::atMost(Shape shape) {
  return std::min(shape, random_.pick({Shape::Uniform, Shape::Linear, Shape::Varying}));
}

/// A variable that may be read for a value of `shape`. The newest ones are the likeliest.
std::optional<Variable> Expressions::readable(Shape shape, auto predicate) {
  const std::vector<Variable> fitting =
      scope_.variablesWhere([&](const Variable& variable) { return variable.shape <= shape && predicate(variable); });
  if (fitting.empty()) return std::nullopt;
  const int count = static_cast<int>(fitting.size());
  return fitting[std::max(random_.below(count), random_.below(count))];
}

std::string Expressions::place(const Variable& variable, Shape shape, int depth) {
  Variable rest = variable;
  for (const std::int64_t extent : variable.extents) {
    // A varying index may read memory itself, so the chain has to end.
    const Shape indexShape = random_.percent(50) ? std::min(shape, Shape::Linear) : atMost(shape);
    rest.pattern = rest.at(index(extent, indexShape, depth).text);
  }
  return rest.pattern;
}

std::string Expressions::value(Type type, Shape shape, int depth) {
  if (type == kRecord) return record(shape, depth);
  if (depth > 0 && random_.percent(10)) return choice(type, shape, depth - 1);
  if (type.isVector()) return vector(type, shape, depth);
  return type.isInteger() ? integer(type, shape, depth) : real(type, shape, depth);
}

std::string Expressions::storable(Type type, Shape shape, int depth) {
  const std::string text = value(type, shape, depth);
  return type.kind == Kind::Real ? fmt::format("clamp({0}, ({1})-30000, ({1})30000)", text, type.name()) : text;
}

std::string Expressions::choice(Type type, Shape shape, int depth) {
  return type.cast(fmt::format("({} ? {} : {})", condition(shape, depth), value(type, atMost(shape), depth),
                               value(type, atMost(shape), depth)));
}

std::string Expressions::condition(Shape shape, int depth) {
  if (depth > 0 && random_.percent(35)) {
    return fmt::format("({} {} {})", condition(shape, depth - 1), random_.pick({"&&", "||"}),
                       condition(atMost(shape), depth - 1));
  }
  const char* const order = random_.pick({"<", "<=", ">", ">="});
  const int form = random_.below(10);
  if (form < (shape == Shape::Linear ? 7 : 2)) {
    const Bounded left = bounded(shape, depth);
    return fmt::format("({} {} {})", left.text, random_.percent(80) ? order : random_.pick({"==", "!="}),
                       left.type.literal(pivot(left)));
  }
  if (form < 8) {
    const std::string bits = value(randomInteger(random_), shape, depth);
    if (random_.percent(20)) return fmt::format("({} % 13 {} 1)", bits, random_.pick({"==", "!="}));
    return fmt::format("(({} & {}) {} 0)", bits, random_.pick({1, 2, 3, 4, 16}), random_.pick({"==", "!="}));
  }
  const Type type = randomType(draft_);
  const std::string comparison = fmt::format("({} {} {})", value(type, shape, depth), order, value(type, shape, 0));
  return type.isVector() ? random_.pick({"any", "all"}) + comparison : comparison;
}

std::string Expressions::integer(Type type, Shape shape, int depth) {
  if (depth <= 0) return integerLeaf(type, shape, 0);
  --depth;
  const int form = random_.below(shape == Shape::Linear && random_.percent(70) ? 8 : 20);
  if (form < 4) return wrappingArithmetic(type, shape, depth);
  if (form < 6) return convert(bounded(shape, depth + 1), type).text;
  if (form < 7) return type.cast(integer(randomInteger(random_), shape, depth));
  if (form < 11) return integerLeaf(type, shape, depth + 1);
  if (form < 14) {
    const char* const operation = random_.pick({"^", "^", "&", "|", ">>"});
    const std::string right = operation == std::string_view(">>") ? index(type.bits, atMost(shape), 0).text
                                                                  : value(type, atMost(shape), depth);
    return type.cast(fmt::format("({} {} {})", value(type, shape, depth), operation, right));
  }
  if (form < 15) return integerBuiltin(type, shape, depth);
  if (form < 17) return division(type, shape, depth);
  if (shape != Shape::Varying) return type.cast(condition(shape, depth));
  return form < 19 ? guardedLoad(type, depth) : unreachedTrap(type, depth);
}

std::string Expressions::integerLeaf(Type type, Shape shape, int depth) {
  if (random_.percent(shape == Shape::Uniform ? 30 : 4)) return integerLiteral(type);
  if (random_.percent(shape == Shape::Linear ? 60 : 10)) {
    return convert(boundedLeaf(std::min(shape, Shape::Linear)), type).text;
  }
  const std::optional<Variable> variable = readable(shape, [](const Variable& v) { return v.type != kRecord; });
  if (!variable) return integerLiteral(type);
  std::string text = place(*variable, shape, depth);
  if (variable->type.isVector()) text += randomSwizzle(random_, variable->type, 1);
  if (variable->type.kind == Kind::Real) return type.cast(kInt.cast(text));
  return variable->type.element() == type ? text : type.cast(text);
}

std::string Expressions::integerLiteral(Type type) {
  if (random_.percent(55)) return type.literal(random_.below(10));
  if (random_.percent(35)) return type.literal(random_.pick({type.lowest(), type.highest(), type.highest() - 5}));
  return type.cast(fmt::format("{:#x}u", random_.bits() >> (64 - type.bits)));
}

std::string Expressions::wrappingArithmetic(Type type, Shape shape, int depth) {
  const std::string_view operation = random_.pick({"+", "+", "-", "*", "<<"});
  // Narrow operands are promoted to int, in which only their sum and difference are sure to fit.
  const bool promotes = type.bits < 32 && (operation == "+" || operation == "-");
  const Type unsignedType = type.bits == 64 ? kUlong : kUint;
  const Type working = promotes ? type : unsignedType;
  const Shape rightShape = shape == Shape::Linear ? Shape::Uniform : atMost(shape);
  const std::string right =
      operation == "<<" ? index(type.bits, rightShape, 0).text : value(working, rightShape, depth);
  const std::string text = fmt::format("({} {} {})", value(working, shape, depth), operation, right);
  return type == unsignedType ? text : type.cast(text);
}

std::string Expressions::integerBuiltin(Type type, Shape shape, int depth) {
  const std::string first = value(type, shape, depth);
  if (random_.percent(30)) return type.cast(fmt::format("{}({})", random_.pick({"abs", "clz", "popcount"}), first));
  return fmt::format("{}({}, {})", random_.pick({"min", "max", "rotate", "mul_hi", "add_sat", "hadd"}), first,
                     value(type, atMost(shape), depth));
}

std::string Expressions::division(Type type, Shape shape, int depth) {
  const char* const operation = random_.pick({"/", "%"});
  const std::string dividend = value(type, atMost(shape), depth);
  if (random_.percent(25)) return type.cast(fmt::format("({} {} {})", dividend, operation, random_.between(2, 100)));
  // The divisor is often 0, and -1 traps too.
  const bool isSigned = type.kind == Kind::Signed;
  const std::string divisor = fmt::format("(({} & 7){})", value(type, shape, 0), isSigned ? " - 2" : "");
  const std::string guard = isSigned ? fmt::format("{0} > 0 || {0} < -1", divisor) : divisor + " != 0";
  return type.cast(fmt::format("({} ? {} {} {} : {})", guard, dividend, operation, divisor, integerLiteral(type)));
}

std::string Expressions::guardedLoad(Type type, int depth) {
  const std::optional<Variable> array = readable(Shape::Varying, [](const Variable& v) {
    return v.extents.size() == 1 && v.type.isInteger() && !v.type.isVector();
  });
  const GuardedPlace element = guardedPlace(array.value());
  return type.cast(
      fmt::format("({} ? {} : {})", element.condition, type.cast(element.place), value(type, Shape::Varying, depth)));
}

/// A uniform operation that would trap, behind a varying condition that no work-item meets.
std::string Expressions::unreachedTrap(Type type, int depth) {
  const std::string zero = fmt::format("(k - {})", draft_.launch.k);
  const std::string trap = random_.percent(50) ? fmt::format("in32[{} - 1]", zero) : fmt::format("(77 / {})", zero);
  return type.cast(
      fmt::format("(id >= {} ? {} : {})", draft_.launch.items(), type.cast(trap), value(type, Shape::Varying, depth)));
}

// Sums and products are correctly rounded on every device, and these stay far from infinity and from subnormals.
std::string Expressions::real(Type type, Shape shape, int depth) {
  if (depth <= 0) {
    const std::optional<Variable> variable =
        readable(shape, [](const Variable& v) { return v.type.kind == Kind::Real; });
    if (!variable || random_.percent(25)) return type.cast(integer({Kind::Signed, 16}, shape, 0));
    const std::string lane = variable->type.isVector() ? randomSwizzle(random_, variable->type, 1) : "";
    return type.cast(place(*variable, shape, 1) + lane);
  }
  const std::string left = value(type, shape, depth - 1);
  switch (random_.below(6)) {
    case 0:
      return fmt::format("({} * {})", left, random_.pick({"0.75f", "-1.5f", "3.0f"}));
    case 1:
      return fmt::format("({} * {})", left, type.cast(integer({Kind::Signed, 8}, atMost(shape), depth - 1)));
    case 2:
      return fmt::format("{}({})", random_.pick({"fabs", "floor", "trunc", "rint"}), left);
    case 3:
      return fmt::format("{}({}, {})", random_.pick({"fmin", "fmax"}), left, value(type, atMost(shape), depth - 1));
    default:
      return fmt::format("({} {} {})", left, random_.pick({"+", "-"}), value(type, atMost(shape), depth - 1));
  }
}

std::string Expressions::vector(Type type, Shape shape, int depth) {
  if (depth <= 0) return vectorLeaf(type, shape, 0);
  --depth;
  const std::string name = type.name();
  switch (random_.below(8)) {
    case 0: {
      // Integers of 16 bits or fewer become reals exactly.
      Type source = randomInteger(random_).withLanes(type.lanes);
      if (!type.isInteger()) source.bits = std::min(source.bits, 16);
      return fmt::format("convert_{}({})", name, value(source, shape, depth));
    }
    case 1: {
      const int bits = random_.pick({8, 16, 32, 64});
      const int lanes = type.bits * type.lanes / bits;
      if (!type.isInteger() || type.lanes == 3 || lanes < 1 || lanes > 16) return vectorLeaf(type, shape, depth);
      return fmt::format("as_{}({})", name, value({Kind::Unsigned, bits, lanes}, shape, depth));
    }
    case 2:
      return fmt::format("select({}, {}, {} < {})", value(type, shape, depth), value(type, atMost(shape), 0),
                         value(type, shape, 0), value(type, atMost(shape), 0));
    case 3:
      return fmt::format("{}({}, {})", random_.pick({"min", "max"}), value(type, shape, depth),
                         value(type, atMost(shape), depth));
    case 4:
      return vectorLeaf(type, shape, depth + 1);
    default: {
      const char* operation = random_.pick({"+", "-"});
      if (type.kind == Kind::Unsigned) operation = random_.pick({"+", "-", "*", "^", "<<"});
      if (type.kind == Kind::Signed) operation = random_.pick({"^", "&", "|", ">>"});
      return fmt::format("({} {} {})", value(type, shape, depth), operation, value(type, atMost(shape), depth));
    }
  }
}

std::string Expressions::vectorLeaf(Type type, Shape shape, int depth) {
  const std::optional<Variable> variable = readable(shape, [&](const Variable& v) {
    const bool loadable = v.type == type.element() && v.addressable && v.extents.front() >= type.lanes;
    return loadable || (v.type.element() == type.element() && v.type.lanes >= type.lanes);
  });
  if (variable && random_.percent(85)) {
    if (!variable->type.isVector()) {
      return fmt::format("vload{}({})", type.lanes, vectorAddress(*variable, type.lanes, atMost(shape)));
    }
    const bool whole = variable->type == type && random_.percent(60);
    return place(*variable, shape, depth) + (whole ? "" : randomSwizzle(random_, variable->type, type.lanes));
  }
  if (type.lanes > 4) {
    const Type half = type.withLanes(type.lanes / 2);
    return fmt::format("(({})({}, {}))", type.name(), vectorLeaf(half, shape, 0),
                       half.cast(value(type.element(), shape, 0)));
  }
  std::string lanes = value(type.element(), shape, 0);
  if (random_.percent(75)) {
    for (int i = 1; i < type.lanes; ++i) lanes += ", " + value(type.element(), atMost(shape), 0);
  }
  return fmt::format("(({})({}))", type.name(), lanes);
}

std::string Expressions::record(Shape shape, int depth) {
  if (depth > 0 && random_.percent(20)) {
    return fmt::format("({} ? {} : {})", condition(shape, 0), record(shape, 0), record(shape, 0));
  }
  const std::optional<Variable> variable = readable(shape, [](const Variable& v) { return v.type == kRecord; });
  if (variable && random_.percent(70)) return place(*variable, shape, 1);
  return fmt::format("makeRecord({})", value(kUint, shape, depth));
}

}  // namespace treadle::generated
