// Single instructions, polynomials, and taking numbers apart and scaling them.

// The builtins of the same meaning would have to be linked and inlined for each kernel.
HELPER T absolute(T x) { return __builtin_elementwise_abs(x); }
HELPER T withSignOf(T x, T sign) { return __builtin_elementwise_copysign(x, sign); }
HELPER T truncated(T x) { return __builtin_elementwise_trunc(x); }
HELPER T nearestInteger(T x) { return __builtin_elementwise_roundeven(x); }
HELPER T squareRoot(T x) { return __builtin_elementwise_sqrt(x); }
/// Only where __treadle_has_fma().
HELPER T fused(T a, T b, T c) { return __builtin_elementwise_fma(a, b, c); }

// These let a NaN through.
HELPER T atMost(T x, T limit) { return x > limit ? limit : x; }
HELPER T atLeast(T x, T limit) { return x < limit ? limit : x; }
HELPER T within(T x, T low, T high) { return atMost(atLeast(x, low), high); }

HELPER bool isSigned(T x) { return AS(S, x) < 0; }
HELPER bool isFiniteNonzero(T x) { return x != 0 && absolute(x) < INFINITY; }

/// x, negated if the top bit of `bits` is set.
HELPER T flipSign(T x, U bits) { return FROM_BITS(TO_BITS(x) ^ (bits & SIGN_BIT)); }

HELPER T horner(constant T* coefficients, int count, T x) {
  T sum = coefficients[count - 1];
#pragma unroll
  for (int i = count - 2; i >= 0; --i) sum = sum * x + coefficients[i];
  return sum;
}

/// 2^n, for an integer n that makes it normal.
HELPER T powerOfTwo(T n) { return FROM_BITS(TO_BITS(n + (SHIFTER + BIAS)) << FRACTION_BITS); }

/// A SHIFTER for the argument of scale().
#define SCALE_SHIFTER (SHIFTER + 2 * BIAS)

/// x 2^n, for `shifted` = n + SCALE_SHIFTER and |n| < 2 BIAS - 1. Two factors reach both subnormals and infinity.
HELPER T scale(T x, T shifted) {
  const U first = TO_BITS(shifted) >> 1 << FRACTION_BITS;
  const U second = (TO_BITS(shifted) << FRACTION_BITS) - first;
  return x * FROM_BITS(first) * FROM_BITS(second);
}

/// significand 2^exponent. The exponent is a floating-point number, because SIMD code converts 64-bit integers slowly.
#define Parts CONCAT(Parts, BITS)
typedef struct {
  T significand, exponent;
} Parts;

/// The parts of x 2^-offset, for a positive normal x, with the significand in [least, 2 least). `least` is at most 1.
HELPER Parts splitNormal(T x, T least, T offset) {
  const U bits = TO_BITS(x) + (TO_BITS(1) - TO_BITS(least));
  const T shiftedExponent = FROM_BITS((bits >> FRACTION_BITS) | TO_BITS(SHIFTER));
  return (Parts){FROM_BITS((bits & FRACTION_MASK) + TO_BITS(least)), shiftedExponent - (SHIFTER + BIAS + offset)};
}

/// The parts of a positive finite x, with the significand in [least, 2 least).
HELPER Parts split(T x, T least) {
  const bool subnormal = x < LEAST_NORMAL;
  return splitNormal(subnormal ? x / EPSILON : x, least, subnormal ? (T)FRACTION_BITS : 0);
}
