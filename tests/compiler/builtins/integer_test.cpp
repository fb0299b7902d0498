#include <fmt/format.h>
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

/// The value whose bit i is `bit(i)`.
Number fromBits(Type type, auto bit) {
  Wide pattern = 0;
  for (int i = 0; i < type.bits; ++i) pattern |= Wide{bit(i)} << i;
  return type.wrap(pattern);
}

/// The field comes from the first element of `c`, and may be empty or whole.
std::vector<Expression> bitOperations(Type type) {
  const auto bit = [=](Number x, int i) { return (type.encode(x) >> i & 1) != 0; };
  const auto count = [=](In in) { return static_cast<int>(type.encode(in.cs[0]) % (type.bits + 1)); };
  const auto offset = [=](In in) { return static_cast<int>(type.encode(in.cs[0]) % (type.bits + 1 - count(in))); };
  const std::string first = fmt::format("(*(const {}*)&c)", type.asUnsigned().name());
  const std::string field = fmt::format("(uint)({0} % ({1} - {0} % {1})), (uint)({0} % {1}))", first, type.bits + 1);

  const auto extracted = [=](Type result) {
    return [=](In in) {
      const bool sign = result.isSigned() && count(in) > 0 && bit(in.a, offset(in) + count(in) - 1);
      return fromBits(result, [&](int i) { return i < count(in) ? bit(in.a, offset(in) + i) : sign; });
    };
  };
  const auto inserted = [=](In in) {
    const auto isInside = [&](int i) { return i >= offset(in) && i < offset(in) + count(in); };
    return fromBits(type, [&](int i) { return isInside(i) ? bit(in.b, i - offset(in)) : bit(in.a, i); });
  };
  const auto reversed = [=](In in) { return fromBits(type, [&](int i) { return bit(in.a, type.bits - 1 - i); }); };
  return {
      {"bit_reverse(a)", type, reversed},
      {"bitfield_insert(a, b, " + field, type, inserted},
      {"bitfield_extract_signed(a, " + field, type.asSigned(), extracted(type.asSigned())},
      {"bitfield_extract_unsigned(a, " + field, type.asUnsigned(), extracted(type.asUnsigned())},
  };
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
  std::ranges::copy(bitOperations(type), std::back_inserter(expressions));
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

TEST(DotProductTest, ExtendsEachByteAndSaturatesTheSum) {
  std::vector<Expression> expressions;
  for (const auto& [signs, first, second, result] : {std::tuple{"uu", kUchar, kUchar, kUint},
                                                     {"ss", kChar, kChar, kInt},
                                                     {"us", kUchar, kChar, kInt},
                                                     {"su", kChar, kUchar, kInt}}) {
    const auto dot = [=](In in) {
      Number sum = 0;
      for (const int shift : {0, 8, 16, 24}) sum += first.wrap(wide(in.a) >> shift) * second.wrap(wide(in.b) >> shift);
      return sum;
    };
    const auto accumulated = [=](In in) { return result.saturate(dot(in) + result.wrap(wide(in.c))); };
    const std::string packed = fmt::format("_4x8packed_{}_{}(a, b", signs, result.name());
    const std::string vectors = fmt::format("(as_{}(a), as_{}(b)", first.name(4), second.name(4));
    for (const std::string& call : {packed, vectors}) {
      expressions.push_back({"dot" + call + ")", result, dot, {}, {1}});
      expressions.push_back({"dot_acc_sat" + call + ", as_" + result.name() + "(c))", result, accumulated, {}, {1}});
    }
  }
  checkExpressions(kUint, expressions, edgeValues(kUint));
}

// An assumption holds only for the work-items that reach it.
TEST(HintTest, ExpectationsAndAssumptionsChangeNoResult) {
  const std::vector<Expression> expressions{
      {"__builtin_expect(a, 0)", kInt, [](In in) { return in.a; }, {}, {1}},
      {"({ int r = a / 4; if (b > 0 && a > b) { __builtin_assume(a >= 0); r = a % 4; } r; })",
       kInt,
       [](In in) { return in.b > 0 && in.a > in.b ? wide(in.a) % 4 : wide(in.a) / 4; },
       {},
       {1}}};
  checkExpressions(kInt, expressions, edgeValues(kInt));
}

}  // namespace
}  // namespace treadle::test
