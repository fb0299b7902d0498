// Arithmetic at about twice the precision of T, on unevaluated sums (Dekker, 1971). Nothing may overflow or underflow.

/// high + low, where low is the size of a rounding error of high.
#define Pair CONCAT(Pair, BITS)
typedef struct {
  T high, low;
} Pair;

/// Needs |a| >= |b|, or a = 0.
HELPER Pair orderedSum(T a, T b) {
  const T sum = a + b;
  return (Pair){sum, b - (sum - a)};
}

HELPER Pair exactSum(T a, T b) {
  const T sum = a + b;
  const T partOfB = sum - a;
  return (Pair){sum, (a - (sum - partOfB)) + (b - partOfB)};
}

/// `a` must not be close to the greatest number; `b` may be.
HELPER Pair exactProduct(T a, T b) {
  const T product = a * b;
  if (__treadle_has_fma()) return (Pair){product, fused(a, b, -product)};

  // Rounding one factor's upper half and truncating the other's makes all four partial products exact.
  const U lowerHalf = ((U)1 << (FRACTION_BITS / 2 + 1)) - 1;
  const T aHigh = FROM_BITS((TO_BITS(a) + lowerHalf / 2) & ~lowerHalf);
  const T bHigh = FROM_BITS(TO_BITS(b) & ~lowerHalf);
  const T aLow = a - aHigh;
  const T bLow = b - bHigh;
  return (Pair){product, aHigh * bHigh - product + aHigh * bLow + aLow * bHigh + aLow * bLow};
}

/// c - a b, where the two nearly cancel.
HELPER T residual(T c, T a, T b) {
  if (__treadle_has_fma()) return fused(-a, b, c);
  const Pair product = exactProduct(a, b);
  return (c - product.high) - product.low;
}

HELPER Pair negated(Pair a) { return (Pair){-a.high, -a.low}; }

HELPER Pair add(Pair a, Pair b) {
  const Pair sum = exactSum(a.high, b.high);
  return orderedSum(sum.high, sum.low + (a.low + b.low));
}

HELPER Pair multiply(Pair a, T b) {
  const Pair product = exactProduct(a.high, b);
  return (Pair){product.high, a.low * b + product.low};
}

HELPER Pair multiply(Pair a, Pair b) {
  const Pair product = multiply(a, b.high);
  return (Pair){product.high, a.high * b.low + product.low};
}
