// The gamma function and its logarithm, computed in double for both types. With a = |x|, Stirling's series gives
// gamma(a + 8), and from there
//   gamma(a) = gamma(a + 8) / (p a)   and   gamma(-a) = -(p pi / sinpi(a)) / gamma(a + 8),
// where p = (a + 1) (a + 2) ... (a + 7).
#include "compiler/builtins/math/math.h"

#if WIDTH > 1
UNARY_BY_LANE(tgamma)
UNARY_BY_LANE(lgamma)
#elif BITS == 32
BUILTIN float tgamma(float x) { return tgamma((double)x); }
BUILTIN float lgamma(float x) { return lgamma((double)x); }
#else
#include "compiler/builtins/math/core/all.inc"

// Below this gamma(x) is 1 / x, and beyond that its logarithm is x (log x - 1).
#define TINY 0x1p-60
#define HUGE 0x1p60

HELPER Pair log2OfPair(Pair x) {
  const Pair logarithm = preciseLog2(x.high);
  return (Pair){logarithm.high, logarithm.low + x.low / x.high * LOG2_E_1};
}

/// log2 gamma(a + 8).
HELPER Pair log2OfShiftedGamma(double a) {
  const Pair z = exactSum(a, 8);
  const double inverse = 1 / z.high;
  const Pair series =
      orderedSum(LOG2_SQRT_TWO_PI_1, inverse * POLYNOMIAL(kStirling, inverse * inverse) + LOG2_SQRT_TWO_PI_2);
  const Pair power = multiply(log2OfPair(z), exactSum(a, 7.5));
  return add(add(power, multiply(z, (Pair){-LOG2_E_1, -LOG2_E_2})), series);
}

/// p a for a positive x, and p pi / sinpi(x) for a negative one.
HELPER Pair shiftFactor(double x) {
  const double a = absolute(x);
  // Factors from opposite ends differ from the first such product by a constant.
  const Pair ends = multiply(exactSum(a, 1), exactSum(a, 7));
  const Pair inner = multiply(add(ends, (Pair){5, 0}), add(ends, (Pair){8, 0}));
  const Pair p = multiply(multiply(ends, inner), exactSum(a, 4));
  return multiply(p, x < 0 ? PI_1 / sinpi(x) : a);
}

OUTLINED double tgamma(double x) {
  // Farther out all overflows or underflows. The bound below 0 keeps the sign of the zero.
  const double bounded = x < -190 ? x - 2 * truncated(0.5 * x) - 190 : atMost(x, 190);
  const Pair logarithm = log2OfShiftedGamma(absolute(bounded));
  const Pair pair = shiftFactor(bounded);
  const double factor = pair.high + pair.low;
  const double gamma = x < 0 ? exp2Times(negated(logarithm), factor) : exp2Times(logarithm, 1 / factor);
  // Rounding makes the small factorials exact.
  const double atInteger = x < 0 ? NOT_A_NUMBER : nearestInteger(gamma);
  return absolute(x) < TINY ? 1 / x : truncated(x) == x ? atInteger : gamma;
}

OUTLINED double lgamma(double x) {
  const double a = absolute(x);
  const Pair factor = shiftFactor(x);
  const Pair magnitude = factor.high < 0 ? negated(factor) : factor;
  const Pair difference = add(log2OfShiftedGamma(a), negated(log2OfPair(magnitude)));
  const double moderate = difference.high * (x < 0 ? -LN2 : LN2);
  // That difference cancels at the zeros. Adding 0 makes them +0.
  const double nearZeros = (x - 1) * (x - 2) * POLYNOMIAL(kLogGamma, x - 1.5) + 0;
  const double logarithm = log(a);

  double result = absolute(x - 1.5) < 0.625 ? nearZeros : moderate;
  result = a < TINY ? -logarithm : result;
  result = a > HUGE ? a * (logarithm - 1) : result;
  return x < 0 && truncated(x) == x ? INFINITY : result;
}
#endif

#if WIDTH == 1
HELPER T logGammaAndSign(T x, private int* sign) {
  const T whole = __builtin_elementwise_floor(x);
  const bool odd = __builtin_elementwise_floor(0.5f * whole) != 0.5f * whole;
  *sign = x > 0 ? 1 : x > whole ? (odd ? -1 : 1) : 0;
  return lgamma(x);
}
#endif

EACH_WRITABLE_SPACE(WITH_SECOND_RESULT, lgamma_r, logGammaAndSign, int)
