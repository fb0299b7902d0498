#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "compiler/builtins/expressions.hpp"

namespace treadle::test {
namespace {

using In = const Operands&;

Wide wide(Number x) { return static_cast<Wide>(x); }

/// The product of two values of ulong needs all 128 bits.
Wide highHalf(Type type, Number a, Number b) {
  if (type.isSigned()) return wide(a) * wide(b) >> type.bits;
  return static_cast<Wide>(static_cast<unsigned __int128>(a) * static_cast<unsigned __int128>(b) >> type.bits);
}

Number saturatedMultiplyAdd(Type type, In in) {
  if (std::abs(in.a * in.b) > 0x1p100L) return type.saturate(in.a * in.b);
  return type.saturate(static_cast<Number>((wide(in.a) * wide(in.b)) + wide(in.c)));
}

Number rotated(Type type, In in) {
  const Wide pattern = type.encode(in.a);
  const auto count = type.encode(in.b) % type.bits;
  return type.wrap(pattern << count | pattern >> (type.bits - count));
}

Expected clamped(Number x, Number low, Number high) {
  return low <= high ? Expected(std::clamp(x, low, high)) : std::nullopt;
}

std::vector<Expression> forEveryType(Type type) {
  return {
      {"abs(a)", type.asUnsigned(), [](In in) { return std::abs(in.a); }},
      {"abs_diff(a, b)", type.asUnsigned(), [](In in) { return std::abs(in.a - in.b); }},
      {"add_sat(a, b)", type, [=](In in) { return type.saturate(in.a + in.b); }},
      {"sub_sat(a, b)", type, [=](In in) { return type.saturate(in.a - in.b); }},
      {"hadd(a, b)", type, [=](In in) { return type.wrap((wide(in.a) + wide(in.b)) >> 1); }},
      {"rhadd(a, b)", type, [=](In in) { return type.wrap((wide(in.a) + wide(in.b) + 1) >> 1); }},
      {"max(a, b)", type, [](In in) { return std::max(in.a, in.b); }},
      {"min(a, b)", type, [](In in) { return std::min(in.a, in.b); }},
      {"clamp(a, b, c)", type, [](In in) { return clamped(in.a, in.b, in.c); }},
      {"clz(a)", type, [=](In in) { return type.bits - std::bit_width(type.encode(in.a)); }},
      {"ctz(a)", type, [=](In in) { return std::min(type.bits, std::countr_zero(type.encode(in.a))); }},
      {"popcount(a)", type, [=](In in) { return std::popcount(type.encode(in.a)); }},
      {"rotate(a, b)", type, [=](In in) { return rotated(type, in); }},
      {"mul_hi(a, b)", type, [=](In in) { return type.wrap(highHalf(type, in.a, in.b)); }},
      {"mad_hi(a, b, c)", type, [=](In in) { return type.wrap(highHalf(type, in.a, in.b) + wide(in.c)); }},
      {"mad_sat(a, b, c)", type, [=](In in) { return saturatedMultiplyAdd(type, in); }},
      {"max(a, b.s0)", type, [](In in) { return std::max(in.a, in.bs[0]); }, {}, {vectorWidth(type, 0)}},
      {"min(a, b.s0)", type, [](In in) { return std::min(in.a, in.bs[0]); }, {}, {vectorWidth(type, 1)}},
      {"clamp(a, b.s0, c.s0)",
       type,
       [](In in) { return clamped(in.a, in.bs[0], in.cs[0]); },
       {},
       {vectorWidth(type, 2)}},
  };
}

class IntegerTest : public testing::TestWithParam<Type> {};

TEST_P(IntegerTest, MatchesWideArithmetic) {
  const Type type = GetParam();
  std::vector<Expression> expressions = forEveryType(type);
  if (type.bits < 64) {
    expressions.push_back({"upsample(a, as_" + type.asUnsigned().name() + "#(b))",
                           {type.kind, 2 * type.bits},
                           [=](In in) { return std::ldexp(in.a, type.bits) + type.encode(in.b); }});
  }
  if (type.bits == 32) {
    const auto product = [](In in) { return (wide(in.a) >> 8) * (wide(in.b) >> 8); };
    expressions.push_back({"mul24(a >> 8, b >> 8)", type, [=](In in) { return type.wrap(product(in)); }});
    expressions.push_back(
        {"mad24(a >> 8, b >> 8, c)", type, [=](In in) { return type.wrap(product(in) + wide(in.c)); }});
  }
  checkExpressions(type, expressions, edgeValues(type));
}

INSTANTIATE_TEST_SUITE_P(, IntegerTest, testing::ValuesIn(kIntegerTypes), testing::PrintToStringParamName());

}  // namespace
}  // namespace treadle::test
