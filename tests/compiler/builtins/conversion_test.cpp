// convert_*, and the conversions that vload_half and vstore_half make.
#include <gtest/gtest.h>

#include <cmath>

#include "compiler/builtins/expressions.hpp"

namespace treadle::test {
namespace {

using In = const Operands&;

/// Adds the values of `type` at and around `x` and `-x`.
void addNeighbours(std::vector<Number>& values, Type type, Number x) {
  for (const int step : {-1, 0, 1}) {
    for (const Number signedX : {x, -x}) {
      values.push_back(type.isFloating() ? type.round(signedX + (step * type.lastPlace(x)))
                                         : type.wrap(static_cast<Wide>(signedX) + step));
    }
  }
}

/// The limits of half, and ties between halves. The neighbours of a tie show whether a double is rounded twice.
std::vector<Number> halfEdges(Type type) {
  std::vector<Number> edges = edgeValues(type);
  for (const Number x : {0x1p-25L, 0x1p-24L, 0x3p-25L, 0x1p-14L, 0x1p-14L - 0x1p-25L, 1.0L, 1 + 0x1p-11L, 1 + 0x3p-11L,
                         2 - 0x1p-11L, 2049.0L, 65504.0L, 65520.0L, 65536.0L}) {
    addNeighbours(edges, type, x);
  }
  return edges;
}

/// The limits of every type, and ties between integers, halves, floats and doubles.
std::vector<Number> conversionEdges(Type type) {
  std::vector<Number> values = halfEdges(type);
  for (const Type integer : kIntegerTypes) {
    addNeighbours(values, type, integer.highest() + 1);
    addNeighbours(values, type, integer.highest() - 0.5L);
  }
  for (const Number x :
       {0.5L, 1.5L, 2.5L, 0x1p24L + 1, 0x1p24L + 3, 0x1p53L + 1, 0x1p53L + 3, 0x1p62L + 0x1p38L, 0x1p63L + 0x1p39L}) {
    addNeighbours(values, type, x);
  }
  if (type == kDouble) {
    for (const Number x : {kFloat.highest(), kFloat.highest() + 0x1p103L, 0x1p-149L, 0x1p-150L})
      addNeighbours(values, type, x);
  }
  return values;
}

Expected toInteger(Type from, Type to, Number x, Rounding rounding, bool saturated) {
  const Number whole = roundToInteger(x, rounding);
  if (saturated) return to.saturate(whole);
  if (!from.isFloating()) return to.wrap(static_cast<Wide>(x));
  return whole == to.saturate(whole) ? Expected(whole) : std::nullopt;
}

Expression conversion(Type from, Type to, RoundingMode mode, bool saturated) {
  const std::string text = "convert_" + to.name() + (saturated ? "#_sat" : "#") + mode.suffix + "(a)";
  if (to.isFloating()) return {text, to, [=](In in) { return to.round(in.a, mode.rounding); }};
  return {text, to, [=](In in) { return toInteger(from, to, in.a, mode.rounding, saturated); }};
}

std::vector<RoundingMode> modesWithDefault(Rounding rounding) {
  std::vector<RoundingMode> modes(kRoundingModes.begin(), kRoundingModes.end());
  modes.push_back({"", rounding});
  return modes;
}

class ConversionTest : public testing::TestWithParam<Type> {};

TEST_P(ConversionTest, RoundsAndSaturates) {
  const Type from = GetParam();
  std::vector<Expression> expressions;
  for (std::size_t turn = 0; const Type to : kAllTypes) {
    std::vector<RoundingMode> modes = modesWithDefault(to.isFloating() ? Rounding::kNearest : Rounding::kTowardZero);
    // Between integers the mode means nothing, so one for each pair will do.
    if (!from.isFloating() && !to.isFloating()) modes = {modes[(turn + from.bits) % modes.size()]};
    for (const RoundingMode mode : modes) {
      for (const bool saturated : {false, true}) {
        if (saturated && to.isFloating()) continue;
        expressions.push_back(conversion(from, to, mode, saturated));
      }
    }
    ++turn;
  }
  checkExpressions(from, expressions, conversionEdges(from));
}

INSTANTIATE_TEST_SUITE_P(, ConversionTest, testing::ValuesIn(kAllTypes), testing::PrintToStringParamName());

class StoreHalfTest : public testing::TestWithParam<Type> {};

TEST_P(StoreHalfTest, RoundsOnce) {
  const Type type = GetParam();
  std::vector<Expression> expressions;
  for (const RoundingMode mode : modesWithDefault(Rounding::kNearest)) {
    const std::string store = std::string("vstore_half#") + mode.suffix + "(a, 0, (half*)&bits);";
    expressions.push_back({"({ ushort# bits; " + store + " vload_half#(0, (half*)&bits); })", kFloat,
                           [=](In in) { return kHalf.round(in.a, mode.rounding); }});
  }
  checkExpressions(type, expressions, halfEdges(type));
}

INSTANTIATE_TEST_SUITE_P(, StoreHalfTest, testing::Values(kFloat, kDouble), testing::PrintToStringParamName());

TEST(LoadHalfTest, IsExact) {
  std::vector<Number> edges;
  for (const Number x : edgeValues(kHalf)) edges.push_back(kHalf.encode(x));
  const auto decoded = [](In in) { return kHalf.decode(kUshort.encode(in.a)); };
  checkExpressions(kUshort, {{"vload_half#(0, (const half*)&a)", kFloat, decoded, {}, {1, 2, 3, 4, 8, 16}}}, edges);
}

}  // namespace
}  // namespace treadle::test
