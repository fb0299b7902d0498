// Common and geometric functions, within the specification's limits on error.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "compiler/builtins/expressions.hpp"

namespace treadle::test {
namespace {

using In = const Operands&;
using Vector = std::vector<Number>;

Expected when(bool defined, Number value) { return defined ? Expected(value) : std::nullopt; }

/// Neither the products nor the differences of such numbers leave the range of float.
bool moderate(Number x) { return x == 0 || (std::abs(x) > 0x1p-40L && std::abs(x) < 0x1p40L); }
bool moderate(In in) {
  const auto isModerate = [](Number x) { return moderate(x); };
  return std::ranges::all_of(in.as, isModerate) && std::ranges::all_of(in.bs, isModerate);
}

/// Near the highest value, the allowed error may reach infinity.
Expected unlessNearOverflow(Type type, Number x) {
  const Number ratio = std::abs(x) / type.highest();
  return when(!(std::abs(ratio - 1) < 0.01L), ratio > 1 ? type.round(x) : x);
}

/// Of a sum of products.
Expected unlessExtreme(Type type, In in, Number x) { return moderate(in) ? unlessNearOverflow(type, x) : std::nullopt; }

Expected larger(Number x, Number y) { return when(std::isfinite(x + y), x < y ? y : x); }
Expected smaller(Number x, Number y) { return when(std::isfinite(x + y), y < x ? y : x); }

Expected clamped(Number x, Number low, Number high) {
  const Number result = std::fmin(std::fmax(x, low), high);
  // fmin and fmax may choose either of two zeros.
  return when(!(low > high) && result != 0, result);
}

Expected mixed(Number x, Number y, Number a) {
  return when(a >= 0 && a <= 1 && std::hypot(x, y) < 100, x + ((y - x) * a));
}

Expected smoothStep(Number low, Number high, Number x) {
  const Number t = std::clamp((x - low) / (high - low), 0.0L, 1.0L);
  return when(low < high && moderate(low) && moderate(high) && !std::isnan(x), t * t * (3 - (2 * t)));
}

Number sign(In in) {
  if (std::isnan(in.a)) return 0;
  return in.a == 0 ? in.a : std::copysign(1.0L, in.a);
}

Number dot(std::span<const Number> a, std::span<const Number> b) {
  Number sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) sum += a[i] * b[i];
  return sum;
}

Number length(std::span<const Number> p) { return std::sqrt(dot(p, p)); }

Number distance(Type type, In in) {
  Vector difference;
  for (std::size_t i = 0; i < in.as.size(); ++i) difference.push_back(type.round(in.as[i] - in.bs[i]));
  return length(difference);
}

Number cross(In in) {
  if (in.lane == 3) return 0;
  const std::size_t next = (in.lane + 1) % 3;
  const std::size_t last = (in.lane + 2) % 3;
  return (in.as[next] * in.bs[last]) - (in.as[last] * in.bs[next]);
}

Number normalized(In in) {
  Vector p(in.as.begin(), in.as.end());
  if (length(p) == 0) return in.a;
  if (std::isinf(length(p))) {
    for (Number& x : p) x = std::copysign(std::isinf(x) ? 1.0L : 0.0L, x);
  }
  return p[in.lane] / length(p);
}

/// The limit for dot and cross: so many epsilons of the square of the largest element.
auto ofLargestSquare(Type type, int epsilons) {
  return [=](In in, Number) {
    Number largest = type.smallestNormal();
    for (std::size_t i = 0; i < in.as.size(); ++i)
      largest = std::max({largest, std::abs(in.as[i]), std::abs(in.bs[i])});
    return std::max(largest * largest * epsilons * type.lastPlace(1), type.lastPlace(0));
  };
}

/// Or a last place, where that is more: the specification sets no limit for half.
auto absolute(Type type, Number error) {
  return [=](In, Number expected) { return std::max(error, type.lastPlace(expected)); };
}

class FloatingTest : public testing::TestWithParam<Type> {};

TEST_P(FloatingTest, CommonFunctions) {
  const Type type = GetParam();
  constexpr Number kDegrees = 180 / std::numbers::pi_v<Number>;
  const auto width = [&](std::size_t turn) { return std::vector{vectorWidth(type, turn)}; };
  const std::vector<Expression> expressions{
      {"max(a, b)", type, [](In in) { return larger(in.a, in.b); }},
      {"min(a, b)", type, [](In in) { return smaller(in.a, in.b); }},
      {"clamp(a, b, c)", type, [](In in) { return clamped(in.a, in.b, in.c); }},
      {"degrees(a)", type, [=](In in) { return unlessNearOverflow(type, in.a * kDegrees); }, ulps(type, 2)},
      {"radians(a)", type, [=](In in) { return in.a / kDegrees; }, ulps(type, 2)},
      {"mix(a, b, c)", type, [](In in) { return mixed(in.a, in.b, in.c); }, absolute(type, 1e-3)},
      {"step(a, b)", type, [](In in) { return in.b < in.a ? 0 : 1; }},
      {"smoothstep(a, b, c)", type, [](In in) { return smoothStep(in.a, in.b, in.c); }, absolute(type, 1e-5)},
      {"sign(a)", type, sign},
      {"max(a, b.s0)", type, [](In in) { return larger(in.a, in.bs[0]); }, {}, width(0)},
      {"min(a, b.s0)", type, [](In in) { return smaller(in.a, in.bs[0]); }, {}, width(1)},
      {"clamp(a, b.s0, c.s0)", type, [](In in) { return clamped(in.a, in.bs[0], in.cs[0]); }, {}, width(2)},
      {"mix(a, b, c.s0)", type, [](In in) { return mixed(in.a, in.b, in.cs[0]); }, absolute(type, 1e-3), width(3)},
      {"step(a.s0, b)", type, [](In in) { return in.b < in.as[0] ? 0 : 1; }, {}, width(4)},
      {"smoothstep(a.s0, b.s0, c)", type, [](In in) { return smoothStep(in.as[0], in.bs[0], in.c); },
       absolute(type, 1e-5), width(0)},
  };
  checkExpressions(type, expressions, edgeValues(type));
}

TEST_P(FloatingTest, GeometricFunctions) {
  const Type type = GetParam();
  std::vector<Expression> expressions{{"cross(a, b)",
                                       type,
                                       [=](In in) { return unlessExtreme(type, in, cross(in)); },
                                       ofLargestSquare(type, 3),
                                       {3, 4}}};
  for (int n = 1; n <= 4; ++n) {
    const std::vector<Expression> exact{{"dot(a, b)",
                                         type,
                                         [=](In in) { return unlessExtreme(type, in, dot(in.as, in.bs)); },
                                         ofLargestSquare(type, (2 * n) - 1),
                                         {n},
                                         true},
                                        {"length(a)",
                                         type,
                                         [=](In in) { return unlessNearOverflow(type, length(in.as)); },
                                         ulps(type, 2.75 + (0.5 * n)),
                                         {n},
                                         true},
                                        {"distance(a, b)",
                                         type,
                                         [=](In in) { return unlessNearOverflow(type, distance(type, in)); },
                                         ulps(type, 2.5 + (2 * n)),
                                         {n},
                                         true},
                                        {"normalize(a)", type, normalized, ulps(type, 2 + n), {n}}};
    const std::vector<Expression> fast{
        {"fast_length(a)", type, [](In in) { return when(moderate(in), length(in.as)); }, ulps(type, 8192), {n}, true},
        {"fast_distance(a, b)",
         type,
         [=](In in) { return when(moderate(in), distance(type, in)); },
         ulps(type, 8192),
         {n},
         true},
        {"fast_normalize(a)", type, [](In in) { return when(moderate(in), normalized(in)); }, ulps(type, 8192), {n}}};
    expressions.insert(expressions.end(), exact.begin(), exact.end());
    if (type == kFloat) expressions.insert(expressions.end(), fast.begin(), fast.end());
  }
  checkExpressions(type, expressions, edgeValues(type));
}

INSTANTIATE_TEST_SUITE_P(, FloatingTest, testing::ValuesIn(kFloatingTypes), testing::PrintToStringParamName());

}  // namespace
}  // namespace treadle::test
