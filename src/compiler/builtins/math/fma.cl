// fma: the instruction, or where there is none an emulation by rounding to odd (Boldo and Melquiond, 2008).
#include "compiler/builtins/math/math.h"

#if WIDTH == 1
#include "compiler/builtins/math/core/all.inc"

#if BITS == 32
/// a + b if that is exact, and otherwise the neighbour whose last bit is odd. Rounding it again does no harm.
HELPER double sumRoundedToOdd(double a, double b);

static OUTLINED float emulatedFma(float a, float b, float c) { return sumRoundedToOdd((double)a * b, c); }
#else
HELPER double sumRoundedToOdd(double a, double b) {
  const Pair sum = exactSum(a, b);
  const ulong roundedOutwards = (TO_BITS(sum.high) ^ TO_BITS(sum.low)) >> 63;
  return absolute(sum.low) > 0 ? FROM_BITS((TO_BITS(sum.high) - roundedOutwards) | 1) : sum.high;
}

static OUTLINED double emulatedFma(double a, double b, double c) {
  const Pair product = exactProduct(a, b);
  const Pair sum = exactSum(c, product.high);
  const double result = sum.high + sumRoundedToOdd(sum.low, product.low);
  if (a == 0 || b == 0) return product.high + c;
  // An overflow anywhere shows in the result. An underflow would lose bits of the product.
  const bool safe = absolute(result) < INFINITY && absolute(product.high) > 0x1p-900 && absolute(a) > LEAST_NORMAL;
  return UNLIKELY(!safe) ? __integerFma(a, b, c) : result;
}
#endif
#else
#define FMA_LANE(lane) emulatedFma(a.lane, b.lane, c.lane)
static OUTLINED T emulatedFma(T a, T b, T c) { return (T)(LANES(N, FMA_LANE)); }
#endif

BUILTIN T fma(T a, T b, T c) { return __treadle_has_fma() ? __builtin_elementwise_fma(a, b, c) : emulatedFma(a, b, c); }
