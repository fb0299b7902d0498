// The error function and its complement.
#include "compiler/builtins/math/math.h"

#if WIDTH == 1
#include "compiler/builtins/math/core/all.inc"

/// erf x, for |x| <= 1.
HELPER T erfNearZero(T x) { return x * POLYNOMIAL(kErf, x * x) + x; }

/// erfc x, for x >= 1 / 2.
HELPER T erfcTail(T x) {
  x = atMost(x, BY_TYPE(10.5f, 27.5));
  const T inverse = 1 / (x + 3);
  const T factor = inverse * POLYNOMIAL(kErfc, (x - 3) * inverse);
  return exp2Times(multiply(exactProduct(x, x), (Pair){-LOG2_E_1, -LOG2_E_2}), factor);
}

OUTLINED T erf(T x) {
  const T small = erfNearZero(x);
  const T large = withSignOf(1 - erfcTail(absolute(x)), x);
  return absolute(x) < 1 ? small : large;
}

OUTLINED T erfc(T x) {
  const T small = 1 - erfNearZero(x);
  const T tail = erfcTail(absolute(x));
  return absolute(x) < 0.5f ? small : x < 0 ? 2 - tail : tail;
}
#else
UNARY_BY_LANE(erf)
UNARY_BY_LANE(erfc)
#endif
