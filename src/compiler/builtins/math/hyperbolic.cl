// Hyperbolic functions and their inverses.
#include "compiler/builtins/math/math.h"

#if WIDTH == 1
#include "compiler/builtins/math/core/all.inc"

OUTLINED T sinh(T x) {
  const T a = absolute(x);
  const T small = a * a * a * POLYNOMIAL(kSinh, a * a) + a;
  const T halfExp = scaledExp(a, -1);
  return withSignOf(a < 1 ? small : halfExp - 0.25f / halfExp, x);
}

OUTLINED T cosh(T x) {
  const T halfExp = scaledExp(absolute(x), -1);
  return halfExp + 0.25f / halfExp;
}

OUTLINED T tanh(T x) {
  const T t = expMinusOne(2 * atMost(absolute(x), 20));
  return withSignOf(t / (t + 2), x);
}

// Beyond this asinh x and acosh x are log 2x, and x^2 may overflow.
#define LARGE (1 / EPSILON)

OUTLINED T asinh(T x) {
  const T a = absolute(x);
  const T moderate = a + a * a / (1 + squareRoot(a * a + 1));
  return withSignOf(logOfOnePlus(a > LARGE ? a : moderate, a > LARGE ? (T)1 : 0), x);
}

OUTLINED T acosh(T x) {
  const T t = x - 1;
  const T moderate = t + squareRoot(t * t + 2 * t);
  return x < 1 ? NOT_A_NUMBER : logOfOnePlus(x > LARGE ? t : moderate, x > LARGE ? (T)1 : 0);
}

OUTLINED T atanh(T x) {
  const T a = absolute(x);
  return withSignOf(0.5f * logOfOnePlus(2 * a / (1 - a), 0), x);
}
#else
UNARY_BY_LANE(sinh)
UNARY_BY_LANE(cosh)
UNARY_BY_LANE(tanh)
UNARY_BY_LANE(asinh)
UNARY_BY_LANE(acosh)
UNARY_BY_LANE(atanh)
#endif
