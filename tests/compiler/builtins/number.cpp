#include "compiler/builtins/number.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <map>
#include <ostream>
#include <random>

namespace treadle::test {
namespace {

constexpr Number kInfinity = std::numeric_limits<Number>::infinity();

int highestExponent(Type type) { return (1 << (type.bits - type.digits() - 1)) - 1; }

}  // namespace

Number roundToInteger(Number x, Rounding rounding) {
  if (rounding == Rounding::kTowardZero) return std::trunc(x);
  if (rounding == Rounding::kUp) return std::ceil(x);
  if (rounding == Rounding::kDown) return std::floor(x);
  return std::rint(x);
}

std::string Type::name(int width) const {
  static const std::map<int, std::string> kIntegers{{8, "char"}, {16, "short"}, {32, "int"}, {64, "long"}};
  static const std::map<int, std::string> kFloats{{16, "half"}, {32, "float"}, {64, "double"}};
  const std::string scalar = (kind == Kind::kUnsigned ? "u" : "") + (isFloating() ? kFloats : kIntegers).at(bits);
  return width == 1 ? scalar : scalar + std::to_string(width);
}

int Type::digits() const {
  if (!isFloating()) return isSigned() ? bits - 1 : bits;
  if (bits == 16) return 11;
  return bits == 32 ? 24 : 53;
}

Number Type::lowest() const {
  if (isFloating()) return -highest();
  return isSigned() ? -highest() - 1 : 0;
}

Number Type::highest() const {
  const auto allOnes = static_cast<Number>((Wide{1} << digits()) - 1);
  return isFloating() ? std::ldexp(allOnes, highestExponent(*this) + 1 - digits()) : allOnes;
}

Number Type::saturate(Number x) const { return std::isnan(x) ? 0 : std::clamp(x, lowest(), highest()); }

Number Type::wrap(Wide x) const {
  const int spare = 64 - bits;
  const std::uint64_t raised = static_cast<std::uint64_t>(x) << spare;
  return isSigned() ? static_cast<Number>(static_cast<std::int64_t>(raised) >> spare) : raised >> spare;
}

Number Type::smallestNormal() const { return std::ldexp(1.0L, 1 - highestExponent(*this)); }

Number Type::lastPlace(Number x) const {
  return std::ldexp(1.0L, std::max(std::ilogb(x), 1 - highestExponent(*this)) + 1 - digits());
}

Number Type::round(Number x, Rounding rounding) const {
  if (!std::isfinite(x)) return x;
  const Number unit = lastPlace(x);
  const Number rounded = roundToInteger(x / unit, rounding) * unit;
  if (std::abs(rounded) <= highest()) return rounded;
  const bool outward = rounding == Rounding::kNearest || rounding == (x > 0 ? Rounding::kUp : Rounding::kDown);
  return std::copysign(outward ? kInfinity : highest(), x);
}

std::uint64_t Type::encode(Number x) const {
  if (*this == kHalf) return std::bit_cast<std::uint16_t>(static_cast<_Float16>(static_cast<float>(x)));
  if (*this == kFloat) return std::bit_cast<std::uint32_t>(static_cast<float>(x));
  if (*this == kDouble) return std::bit_cast<std::uint64_t>(static_cast<double>(x));
  return static_cast<std::uint64_t>(static_cast<Wide>(x)) & (UINT64_MAX >> (64 - bits));
}

Number Type::decode(std::uint64_t pattern) const {
  if (*this == kHalf) return static_cast<float>(std::bit_cast<_Float16>(static_cast<std::uint16_t>(pattern)));
  if (*this == kFloat) return std::bit_cast<float>(static_cast<std::uint32_t>(pattern));
  if (*this == kDouble) return std::bit_cast<double>(pattern);
  return wrap(pattern);
}

void Type::store(Number x, std::byte* place) const {
  const std::uint64_t pattern = encode(x);
  std::memcpy(place, &pattern, size());
}

Number Type::load(const std::byte* place) const {
  std::uint64_t pattern = 0;
  std::memcpy(&pattern, place, size());
  return decode(pattern);
}

std::ostream& operator<<(std::ostream& out, Type type) { return out << type.name(); }

std::vector<Number> edgeValues(Type type) {
  if (!type.isFloating()) {
    const Wide middle = Wide{1} << (type.bits - 1);
    const Wide root = Wide{1} << (type.bits / 2);
    std::vector<Number> values;
    for (const Wide value : {Wide{0}, Wide{1}, Wide{2}, Wide{-1}, Wide{-2}, middle, middle - 1, middle + 1, root,
                             root - 1, root + 1, -root, Wide{type.bits}}) {
      values.push_back(type.wrap(value));
    }
    return values;
  }
  std::vector<Number> values{std::numeric_limits<Number>::quiet_NaN()};
  for (const Number value : {0.0L, 0.5L, 1.0L, 3.0L, type.lastPlace(0), type.smallestNormal() - type.lastPlace(0),
                             type.smallestNormal(), type.highest(), kInfinity}) {
    values.insert(values.end(), {value, -value});
  }
  return values;
}

std::vector<Number> randomValues(Type type, std::size_t count, unsigned seed) {
  std::mt19937_64 random(seed);
  std::vector<Number> values;
  while (values.size() < count) {
    const auto pattern = static_cast<std::int64_t>(random());
    const auto shift = static_cast<int>(random() % type.bits);
    const bool anyPattern = random() % 3 == 0;
    if (!type.isFloating()) {
      values.push_back(type.wrap(anyPattern ? pattern : pattern >> (64 - type.bits + shift)));
    } else if (anyPattern && std::isfinite(type.decode(pattern))) {
      values.push_back(type.decode(pattern));
    } else {
      values.push_back(type.round(std::ldexp(static_cast<Number>(pattern), (shift % 16) - 66)));
    }
  }
  return values;
}

bool matches(Number actual, Number expected, Number tolerance) {
  if (std::isnan(expected)) return std::isnan(actual);
  if (tolerance > 0 && std::isfinite(expected)) return std::abs(actual - expected) <= tolerance;
  return actual == expected && std::signbit(actual) == std::signbit(expected);
}

}  // namespace treadle::test
