// Exact remainders.
#include "compiler/builtins/math/math.h"

#if WIDTH == 1
#include "compiler/builtins/math/core/all.inc"

/// x = rest + quotient y, with 0 <= rest < y. Only the seven low bits of the quotient are sure to be there.
#define Division CONCAT(Division, BITS)
typedef struct {
  T rest, quotient;
} Division;

/// For x, y >= 0.
HELPER Division divideTowardsZero(T x, T y) {
  // The rounded quotient is the true one, or one more.
  const T quotient = truncated(x / y);
  const T rest = residual(x, quotient, y);
  Division result = rest < 0 ? (Division){rest + y, quotient - 1} : (Division){rest, quotient};

  const bool safe = quotient < 0.25f / EPSILON && atLeast(x, y) < GREATEST / 2 && y > LEAST_NORMAL / EPSILON;
  if (UNLIKELY(!safe)) {
    const double2 exact = __longDivision(x, y);
    result = (Division){exact.x, exact.y};
  }
  return result;
}

OUTLINED T fmod(T x, T y) { return withSignOf(divideTowardsZero(absolute(x), absolute(y)).rest, x); }

HELPER T nearestRemainder(T x, T y, private int* quotientBits) {
  const T divisor = absolute(y);
  const Division division = divideTowardsZero(absolute(x), divisor);
  const U bits = TO_BITS(division.quotient + SHIFTER);
  const T excess = divisor - division.rest;
  const bool roundsUp = division.rest > excess || (division.rest == excess && bits % 2 == 1);
  const int magnitude = (bits + roundsUp) % 128;
  *quotientBits = isSigned(x) == isSigned(y) ? magnitude : -magnitude;
  return flipSign(roundsUp ? -excess : division.rest, TO_BITS(x));
}

OUTLINED T remainder(T x, T y) {
  int ignored;
  return nearestRemainder(x, y, &ignored);
}

OUTLINED T remquo(T x, T y, private int* quotientBits) { return nearestRemainder(x, y, quotientBits); }
#else
BINARY_BY_LANE(fmod, T)
BINARY_BY_LANE(remainder, T)

BUILTIN T remquo(T x, T y, private VECTOR(int) * quotientBits) {
  VECTOR(int) all = 0;
#pragma unroll
  for (int i = 0; i < WIDTH; ++i) {
    int bits;
    x[i] = remquo(x[i], y[i], &bits);
    all[i] = bits;
  }
  *quotientBits = all;
  return x;
}
#endif

#define REMQUO(space)                                            \
  BUILTIN T remquo(T x, T y, space VECTOR(int) * quotientBits) { \
    VECTOR(int) bits;                                            \
    const T rest = remquo(x, y, &bits);                          \
    *quotientBits = bits;                                        \
    return rest;                                                 \
  }
REMQUO(global)
REMQUO(local)
REMQUO(GENERIC)
