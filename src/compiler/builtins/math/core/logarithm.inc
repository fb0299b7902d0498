// Logarithms: x is 2^e (1 + f), with 1 + f in [sqrt(1/2), sqrt(2)), so that nothing cancels near x = 1.

#define SQRT_HALF ((T)M_SQRT1_2)

/// log(1 + f) - f + addend.
HELPER T logCorrection(T f, T addend) {
#if BITS == 32
  return f * f * POLYNOMIAL(kLog, f) + addend;
#else
  // A polynomial in f would need twenty terms.
  const T s = f / (2 + f);
  const T square = s * s;
  return s * (square * POLYNOMIAL(kLog, square) - f) + addend;
#endif
}

HELPER T logCorrection(T f) { return logCorrection(f, (T)-0.0f); }

HELPER T logOfParts(Parts x) {
  const T f = x.significand - 1;
  return x.exponent * LN2 + logCorrection(f, f);
}

HELPER T log2OfParts(Parts x) {
  const T f = x.significand - 1;
  return x.exponent + (f * LOG2_E_1 + logCorrection(f) * LOG2_E_1);
}

HELPER T log10OfParts(Parts x) {
  const T f = x.significand - 1;
  const T small = logCorrection(f) * LOG10_E + x.exponent * SHORT_LOG10_2_2;
  return x.exponent * SHORT_LOG10_2_1 + (f * LOG10_E + small);
}

/// `logarithm` if x is positive and finite, and otherwise what every logarithm of x is.
HELPER T withLogEdges(T x, T logarithm) {
  logarithm = x == INFINITY ? x : logarithm;
  logarithm = x == 0 ? -INFINITY : logarithm;
  return x >= 0 ? logarithm : NOT_A_NUMBER;
}

HELPER T plainLog2(T x) { return withLogEdges(x, log2OfParts(split(x, SQRT_HALF))); }

/// log((1 + x) 2^power), but for the sign of zero.
HELPER T logOfOnePlus(T x, T power) {
  const T sum = 1 + x;
  const T lost = (x - (sum - 1)) / sum;
  const Parts parts = splitNormal(sum, SQRT_HALF, -power);
  const T f = parts.significand - 1;
  const T small = logCorrection(f, parts.exponent * SHORT_LN2_2 + lost);
  return withLogEdges(sum, parts.exponent * SHORT_LN2_1 + (f + small));
}

/// log2 of a positive finite x, with the extra bits that a power needs: one for each bit of the result's exponent.
HELPER Pair preciseLog2(T x) {
  const Parts parts = split(x, SQRT_HALF);
  const T f = parts.significand - 1;
  const T inverse = 1 / (2 + f);
  const T quotient = f * inverse;
  const Pair s = {quotient, residual(f - 2 * quotient, quotient, f) * inverse};
  const Pair leading = {2 * LOG2_E_1, 2 * LOG2_E_2};
#if BITS == 32
  const T square = s.high * s.high;
  const Pair linear = multiply(leading, s);
  const T rest = square * (s.high * POLYNOMIAL(kLog2, square) + s.low * leading.high) + linear.low;
  const Pair fraction = orderedSum(linear.high, rest);
#else
  const Pair square = multiply(s, s);
  const Pair cubic =
      orderedSum(TWO_THIRDS_LOG2_E_1, square.high * POLYNOMIAL(kLog2, square.high) + TWO_THIRDS_LOG2_E_2);
  const Pair rest = multiply(square, cubic);
  const Pair series = orderedSum(leading.high, rest.high);
  const Pair fraction = multiply((Pair){series.high, series.low + (rest.low + leading.low)}, s);
#endif
  const Pair sum = orderedSum(parts.exponent, fraction.high);
  return (Pair){sum.high, sum.low + fraction.low};
}
