// Relational functions, and the shuffles, which also only choose among their operands.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "compiler/builtins/expressions.hpp"

namespace treadle::test {
namespace {

using In = const Operands&;

Number selected(Type type, In in) {
  const std::uint64_t condition = type.encode(in.c);
  return (in.as.size() == 1 ? condition : condition >> (type.bits - 1)) != 0 ? in.b : in.a;
}

Number selectedBits(Type type, In in) {
  const std::uint64_t mask = type.encode(in.c);
  return type.decode((type.encode(in.a) & ~mask) | (type.encode(in.b) & mask));
}

/// From the first `count` elements of `a`, followed by those of `b` if there are two sources.
Number shuffled(Type type, In in, std::size_t count, std::size_t sources) {
  const std::size_t index = type.encode(in.c) % (count * sources);
  return index < count ? in.as[index] : in.bs[index - count];
}

class RelationalTest : public testing::TestWithParam<Type> {};

TEST_P(RelationalTest, Selects) {
  const Type type = GetParam();
  const std::string mask = "as_" + type.asUnsigned().name() + "#(c)";
  const std::vector width{vectorWidth(type, 0) == 3 ? 16 : vectorWidth(type, 0)};
  std::vector<Expression> expressions{
      {"select(a, b, as_" + type.asSigned().name() + "#(c))", type, [=](In in) { return selected(type, in); }},
      {"select(a, b, " + mask + ")", type, [=](In in) { return selected(type, in); }},
      {"bitselect(a, b, c)", type, [=](In in) { return selectedBits(type, in); }},
      {"shuffle(a, " + mask + ")", type, [=](In in) { return shuffled(type, in, in.as.size(), 1); }, {}, width},
      {"shuffle2(a.s01, b.s01, " + mask + ")", type, [=](In in) { return shuffled(type, in, 2, 2); }, {}, width},
      {"shuffle2(a, b, " + mask + ".s01).s1",
       type,
       [=](Operands in) {
         in.c = in.cs[1];
         return shuffled(type, in, in.as.size(), 2);
       },
       {},
       width,
       true},
  };
  if (type.isSigned()) {
    const auto negative = [](Number x) { return x < 0; };
    const std::vector every{1, 2, 3, 4, 8, 16};
    expressions.push_back(
        {"any(a)", kInt, [=](In in) { return std::ranges::any_of(in.as, negative); }, {}, every, true});
    expressions.push_back(
        {"all(a)", kInt, [=](In in) { return std::ranges::all_of(in.as, negative); }, {}, every, true});
  }
  checkExpressions(type, expressions, edgeValues(type));
}

INSTANTIATE_TEST_SUITE_P(, RelationalTest, testing::ValuesIn(kAllTypes), testing::PrintToStringParamName());

class ComparisonTest : public testing::TestWithParam<Type> {};

TEST_P(ComparisonTest, GivesOneForScalarsAndMinusOneForVectors) {
  const Type type = GetParam();
  const std::vector<std::pair<std::string, std::function<bool(In)>>> predicates{
      {"isequal(a, b)", [](In in) { return in.a == in.b; }},
      {"isnotequal(a, b)", [](In in) { return in.a != in.b; }},
      {"isgreater(a, b)", [](In in) { return std::isgreater(in.a, in.b); }},
      {"isgreaterequal(a, b)", [](In in) { return std::isgreaterequal(in.a, in.b); }},
      {"isless(a, b)", [](In in) { return std::isless(in.a, in.b); }},
      {"islessequal(a, b)", [](In in) { return std::islessequal(in.a, in.b); }},
      {"islessgreater(a, b)", [](In in) { return std::islessgreater(in.a, in.b); }},
      {"isordered(a, b)", [](In in) { return !std::isunordered(in.a, in.b); }},
      {"isunordered(a, b)", [](In in) { return std::isunordered(in.a, in.b); }},
      {"isfinite(a)", [](In in) { return std::isfinite(in.a); }},
      {"isinf(a)", [](In in) { return std::isinf(in.a); }},
      {"isnan(a)", [](In in) { return std::isnan(in.a); }},
      {"isnormal(a)", [=](In in) { return std::isfinite(in.a) && std::abs(in.a) >= type.smallestNormal(); }},
      {"signbit(a)", [](In in) { return std::signbit(in.a); }},
  };
  std::vector<Expression> expressions;
  for (const auto& [text, holds] : predicates) {
    const int width = vectorWidth(type, expressions.size());
    expressions.push_back({text, kInt, [=](In in) { return holds(in) ? 1 : 0; }, {}, {1}});
    expressions.push_back({text, type.asSigned(), [=](In in) { return holds(in) ? -1 : 0; }, {}, {width}});
  }
  checkExpressions(type, expressions, edgeValues(type));
}

INSTANTIATE_TEST_SUITE_P(, ComparisonTest, testing::ValuesIn(kFloatingTypes), testing::PrintToStringParamName());

}  // namespace
}  // namespace treadle::test
