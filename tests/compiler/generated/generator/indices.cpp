// Integer expressions whose range is tracked: array indices, loop bounds and the values that the vectorizer must
// prove strided, or must not.
#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "compiler/generated/generator/expressions.hpp"

namespace treadle::generated {
namespace {

/// Keeps every range far from the limits of std::int64_t.
constexpr std::int64_t kLargestFactor = std::int64_t{1} << 36;

Bounded constant(std::int64_t value) {
  const Type type = kInt.holds(value, value) ? kInt : kLong;
  return {type.literal(value), type, value, value};
}

std::string operand(const Bounded& value, Type type) {
  const bool isConstant = value.text == constant(value.low).text;
  return isConstant ? type.literal(value.low) : convert(value, type).text;
}

std::int64_t allOnesAbove(std::int64_t value) { return static_cast<std::int64_t>(std::bit_ceil(value + 1UL)) - 1; }

}  // namespace

Bounded convert(const Bounded& value, Type type) {
  if (value.type == type) return value;
  if (type.holds(value.low, value.high)) return {type.cast(value.text), type, value.low, value.high, value.shape};
  return {type.cast(value.text), type, type.lowest(), type.highest(), value.shape};
}

/// The operation, in a type that holds both operands and the result's range.
Bounded Expressions::combine(const Bounded& left, const std::string& operation, const Bounded& right, std::int64_t low,
                             std::int64_t high) {
  Type type = left.type.bits >= 32 ? left.type : kInt;
  if (random_.percent(10)) type = random_.pick({kInt, kUint, kLong, kUlong});
  const std::int64_t lowest = std::min({left.low, right.low, low});
  const std::int64_t highest = std::max({left.high, right.high, high});
  if (!type.holds(lowest, highest)) type = kInt.holds(lowest, highest) ? kInt : kLong;
  return {fmt::format("({} {} {})", operand(left, type), operation, operand(right, type)), type, low, high,
          std::max(left.shape, right.shape)};
}

Bounded Expressions::plus(const Bounded& value, std::int64_t amount) {
  if (amount == 0) return value;
  return combine(value, amount > 0 ? "+" : "-", constant(std::abs(amount)), value.low + amount, value.high + amount);
}

Bounded Expressions::nonNegative(const Bounded& value) { return value.low < 0 ? plus(value, -value.low) : value; }

/// A point in the range, often among the first few lanes.
std::int64_t Expressions::pivot(const Bounded& value) {
  return random_.between(value.low, random_.percent(50) ? value.high : std::min(value.high, value.low + 20));
}

/// The value moved so that it wraps round in the middle of its range.
Bounded Expressions::wrapped(const Bounded& value) {
  const Type type{random_.pick({Kind::Unsigned, Kind::Unsigned, Kind::Signed}), random_.pick({8, 8, 16, 32})};
  const std::int64_t amount = type.highest() + 1 - pivot(value);
  if (type.bits < 32) return convert(plus(value, amount), type);
  const std::string sum = fmt::format("({} + {}u)", convert(value, kUint).text, static_cast<std::uint32_t>(amount));
  return convert({sum, kUint, 0, kUint.highest(), value.shape}, type);
}

Bounded Expressions::clamped(const Bounded& value, std::int64_t low, std::int64_t high) {
  const Type type = value.type.holds(low, high) ? value.type : kLong;
  const std::string text = convert(value, type).text;
  const auto result = [&](const std::string& call) { return Bounded{call, type, low, high, value.shape}; };
  if (value.low >= low) return result(fmt::format("min({}, {})", text, type.literal(high)));
  if (value.high <= high) return result(fmt::format("max({}, {})", text, type.literal(low)));
  return result(fmt::format("clamp({}, {}, {})", text, type.literal(low), type.literal(high)));
}

Bounded Expressions::boundedLeaf(Shape shape) {
  if (shape == Shape::Varying || random_.percent(5)) {
    const int mask = random_.pick({1, 3, 7, 15, 63, 255});
    return {fmt::format("({} & {})", value(kInt, shape, 0), mask), kInt, 0, mask, shape};
  }
  std::vector<Bounded> fitting;
  for (const Bounded& integer : scope_.integers) {
    if (integer.shape <= shape) fitting.insert(fitting.end(), integer.shape == shape ? 6 : 1, integer);
  }
  return fitting.empty() ? constant(random_.below(8)) : random_.pick(fitting);
}

Bounded Expressions::bounded(Shape shape, int depth) {
  if (depth <= 0) return boundedLeaf(shape);
  Bounded a = bounded(shape, depth - 1);
  if (std::max(-a.low, a.high) > kLargestFactor) return a;
  const std::int64_t small = random_.pick({2, 2, 3, 4, 4, 5, 8, 16, 17});
  switch (random_.below(16)) {
    case 0:
      return plus(a, random_.between(-9, 9));
    case 1:
    case 2:
    case 3: {
      const Bounded b = bounded(atMost(shape), depth - 1);
      if (random_.percent(70)) return combine(a, "+", b, a.low + b.low, a.high + b.high);
      return combine(a, "-", b, a.low - b.high, a.high - b.low);
    }
    case 4:
      return combine(constant(a.high), "-", a, 0, a.high - a.low);
    case 5:
    case 6:
      return combine(a, "*", constant(small), a.low * small, a.high * small);
    case 7:
      if (random_.percent(50)) return combine(a, ">>", constant(2), a.low >> 2, a.high >> 2);
      return combine(a, "/", constant(small), a.low / small, a.high / small);
    case 8:
      return combine(a, "%", constant(small * 3), a.low < 0 ? 1 - small * 3 : 0, small * 3 - 1);
    case 9:
      a = nonNegative(a);
      if (random_.percent(30)) return combine(a, "&", constant(-small), 0, a.high);
      return combine(a, random_.pick({"^", "^", "|"}), constant(small - 1), 0, allOnesAbove(a.high | (small - 1)));
    case 10: {
      const std::int64_t low = pivot(a);
      return clamped(a, low, random_.between(low, a.high));
    }
    case 11:
    case 12:
      return wrapped(a);
    case 13:
      a = nonNegative(a);
      a = combine(a, "<<", constant(1), 2 * a.low, 2 * a.high);
      return combine(a, "|", constant(1), a.low + 1, a.high + 1);
    default:
      return convert(a, random_.pick({kInt, kUint, kLong}));
  }
}

Bounded Expressions::index(std::int64_t extent, Shape shape, int depth) {
  if (extent == 1 || random_.percent(extent > 64 ? 3 : 20)) return constant(random_.between(0, extent - 1));
  Bounded raw = bounded(shape, depth);
  const std::int64_t slack = extent - 1 - (raw.high - raw.low);
  if (slack >= 0) {
    if (raw.low >= 0 && raw.high < extent && random_.percent(50)) return raw;
    // Flush with an end of a buffer, the lanes beyond it fall on a guard page.
    return plus(raw, random_.pick({std::int64_t{0}, slack, random_.between(0, slack)}) - raw.low);
  }
  const auto mask = static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(extent))) - 1;
  if (random_.percent(45)) return combine(raw, "&", constant(mask), 0, mask);
  if (raw.low < extent && raw.high >= 0 && random_.percent(35)) return clamped(raw, 0, extent - 1);
  return combine(nonNegative(raw), "%", constant(extent), 0, extent - 1);
}

GuardedPlace Expressions::guardedPlace(const Variable& array) {
  const std::int64_t extent = array.extents.front();
  const Bounded raw = bounded(random_.percent(85) ? Shape::Linear : Shape::Varying, random_.below(2));
  const std::int64_t first = random_.percent(65) ? pivot(raw) : pivot(raw) - extent;
  if (random_.percent(50)) {
    const std::string index = fmt::format("({} - {}u)", convert(raw, kUint).text, static_cast<std::uint32_t>(first));
    return {fmt::format("{} < {}u", index, extent), array.at(index)};
  }
  Bounded index = plus(raw, -first);
  const std::string guard = fmt::format("{0} >= 0 && {0} < {1}", index.text, extent);
  if (random_.percent(40)) index = convert(index, random_.pick({kUchar, kUshort, kUint}));
  return {guard, array.at(index.text)};
}

std::string Expressions::vectorAddress(const Variable& array, int lanes, Shape shape) {
  const std::int64_t extent = array.extents.front();
  if (random_.percent(50)) return fmt::format("{}, &{}", index(extent / lanes, shape, 1).text, array.at("0"));
  return "0, &" + array.at(index(extent - lanes + 1, shape, 1).text);
}

}  // namespace treadle::generated
