// Powers and roots. x^y is 2^(y log2 x), whose arithmetic on infinities gives most of the edge cases by itself.
#include "compiler/builtins/math/math.h"

#if WIDTH == 1
#include "compiler/builtins/math/core/all.inc"

HELPER Pair log2WithEdges(T x) {
  const Pair logarithm = preciseLog2(x);
  return (Pair){withLogEdges(x, logarithm.high), logarithm.low};
}

/// x^y with the edge cases of powr.
HELPER T power(T x, T y) {
  if (BITS == 32 && __treadle_relaxed_math()) return plainExp2(y * plainLog2(x));
  return exp2Times(multiply(log2WithEdges(x), y), 1);
}

OUTLINED T powr(T x, T y) { return power(x, y); }

OUTLINED T pow(T x, T y) {
  const T base = absolute(x);
  const T general = power(base, y);
  const T magnitude = base == 1 || y == 0 ? 1 : general;
  const bool integer = truncated(y) == y;
  const bool odd = integer && truncated(0.5f * y) != 0.5f * y;
  const bool undefined = !integer && x < 0 && (x > -INFINITY || y != y);
  const T result = undefined ? NOT_A_NUMBER : odd ? withSignOf(magnitude, x) : magnitude;
  // Programs square this way, with a constant that then prunes all the rest.
  return y == 2 ? x * x : result;
}

OUTLINED T pown(T x, int n) {
  // A float cannot hold every int.
  const int rest = BITS == 32 ? n % 128 : 0;
  const Pair exponent = orderedSum((T)(n - rest), (T)rest);
  const T magnitude = exp2Times(multiply(log2WithEdges(absolute(x)), exponent), 1);
  return n == 0 ? 1 : n == 2 ? x * x : n & 1 ? withSignOf(magnitude, x) : magnitude;
}

OUTLINED T rootn(T x, int n) {
  const Pair logarithm = log2WithEdges(n & 1 ? absolute(x) : x);
  const T quotient = logarithm.high / (T)n;
  const T rest = (residual(logarithm.high, quotient, (T)n) + logarithm.low) / (T)n;
  const T magnitude = exp2Times((Pair){quotient, rest}, 1);
  return n == 0 ? NOT_A_NUMBER : n & 1 ? withSignOf(magnitude, x) : magnitude;
}

/// Halley's iteration, which triples the number of correct bits.
HELPER T improveCubeRoot(T root, T x) {
  const T square = root * root;
  return root - root * ((square * root - x) / (square * (2 * root) + x));
}

OUTLINED T cbrt(T x) {
  const Parts parts = split(absolute(x), SQRT_HALF);
  const T third = nearestInteger(parts.exponent * ((T)1 / 3));
  const T reduced = parts.significand * powerOfTwo(parts.exponent - 3 * third);
  T root = improveCubeRoot(POLYNOMIAL(kCbrt, reduced), reduced);
  if (BITS == 64) root = improveCubeRoot(root, reduced);
  return isFiniteNonzero(x) ? withSignOf(root * powerOfTwo(third), x) : x + x;
}

OUTLINED T hypot(T x, T y) {
  x = absolute(x);
  y = absolute(y);
  // A power of two near the larger argument, whose reciprocal is normal too.
  const T unit = FROM_BITS(TO_BITS(within(atLeast(x, y), LEAST_NORMAL, GREATEST / 2)) & ~FRACTION_MASK);
  const T inverse = FROM_BITS(2 * TO_BITS(1) - TO_BITS(unit));
  const T a = x * inverse;
  const T b = y * inverse;
  return x == INFINITY || y == INFINITY ? INFINITY : unit * squareRoot(a * a + b * b);
}
#else
BINARY_BY_LANE(powr, T)
BINARY_BY_LANE(pow, T)
BINARY_BY_LANE(pown, VECTOR(int))
BINARY_BY_LANE(rootn, VECTOR(int))
UNARY_BY_LANE(cbrt)
BINARY_BY_LANE(hypot, T)
#endif
