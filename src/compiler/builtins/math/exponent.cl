// Reading and changing a number's exponent.
#include "compiler/builtins/math/math.h"

#if WIDTH == 1
#include "compiler/builtins/math/core/all.inc"

OUTLINED T logb(T x) { return withLogEdges(absolute(x), split(absolute(x), 1).exponent); }

OUTLINED int ilogb(T x) {
  const int exponent = (int)split(absolute(x), 1).exponent;
  return isFiniteNonzero(x) ? exponent : x == 0 ? FP_ILOGB0 : x != x ? FP_ILOGBNAN : INT_MAX;
}

OUTLINED T ldexp(T x, int n) {
  // Scaling the significand, and not x, rounds a subnormal result only once.
  const Parts parts = split(absolute(x), 1);
  const T exponent = within(parts.exponent + (T)n, -BIAS - 64, BIAS + 1);
  return isFiniteNonzero(x) ? withSignOf(scale(parts.significand, exponent + SCALE_SHIFTER), x) : x + x;
}

static OUTLINED T significandAndExponent(T x, private int* exponent) {
  const Parts parts = split(absolute(x), (T)0.5f);
  *exponent = (int)(isFiniteNonzero(x) ? parts.exponent : 0);
  return isFiniteNonzero(x) ? withSignOf(parts.significand, x) : x + x;
}
#else
UNARY_BY_LANE(logb)
BINARY_BY_LANE(ldexp, VECTOR(int))

BUILTIN T ldexp(T x, int n) { return ldexp(x, (VECTOR(int))n); }
BUILTIN VECTOR(int) ilogb(T x) { return (VECTOR(int))(LANES(N, UNARY_LANE, ilogb)); }
#endif

EACH_WRITABLE_SPACE(WITH_SECOND_RESULT, frexp, significandAndExponent, int)
