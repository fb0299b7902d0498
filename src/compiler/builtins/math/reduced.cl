// The half_ and native_ functions, which exist for float only.
//
// The native_ ones give up subnormals, the last half binade below overflow, and the relative accuracy of sine and
// cosine near their zeros. The half_ ones must keep every edge case, which leaves little to save.
#include "compiler/builtins/math/math.h"

#if BITS == 32
#if WIDTH == 1
#include "compiler/builtins/math/core/all.inc"

/// 2^n, for `shifted` = n + SHIFTER + BIAS. It is 0 at n = -127 and infinite at n = 128.
HELPER float singleScale(float shifted) { return FROM_BITS(TO_BITS(shifted) << FRACTION_BITS); }

OUTLINED float native_exp2(float x) {
  x = within(x, -127, 128);
  const float shifted = x + (SHIFTER + BIAS);
  return reducedExp2(x - (shifted - (SHIFTER + BIAS))) * singleScale(shifted);
}

OUTLINED float native_exp(float x) {
  x = within(x, -88, 89);
  const float shifted = x * LOG2_E_1 + (SHIFTER + BIAS);
  return reducedExp(x - (shifted - (SHIFTER + BIAS)) * LN2) * singleScale(shifted);
}

/// A subnormal counts as 0, as relaxed math allows too.
HELPER float withFlushedLogEdges(float x, float logarithm) {
  return withLogEdges(x, x < LEAST_NORMAL ? -INFINITY : logarithm);
}

OUTLINED float native_log(float x) { return withFlushedLogEdges(x, logOfParts(splitNormal(x, SQRT_HALF, 0))); }
OUTLINED float native_log2(float x) { return withFlushedLogEdges(x, log2OfParts(splitNormal(x, SQRT_HALF, 0))); }

/// x - n pi, for `shifted` = n + SHIFTER. The bounds keep sine and cosine bounded where x is too large to reduce.
HELPER float subtractHalfTurns(float x, float shifted) {
  const float n = shifted - SHIFTER;
  return within(x - n * SHORT_PI_1 - n * SHORT_PI_2, -1.58f, 1.58f);
}

OUTLINED float native_sin(float x) {
  const float shifted = x * INVERSE_PI + SHIFTER;
  const float r = subtractHalfTurns(x, shifted);
  return flipSign(r * r * r * POLYNOMIAL(kWideSin, r * r) + r, TO_BITS(shifted) << 31);
}

OUTLINED float native_cos(float x) {
  const float shifted = x * INVERSE_PI + SHIFTER;
  const float r = subtractHalfTurns(x, shifted);
  return flipSign(r * r * POLYNOMIAL(kWideCos, r * r) + 1, TO_BITS(shifted) << 31);
}

OUTLINED float half_powr(float x, float y) { return plainExp2(y * plainLog2(x)); }
#else
UNARY_BY_LANE(native_exp2)
UNARY_BY_LANE(native_exp)
UNARY_BY_LANE(native_log)
UNARY_BY_LANE(native_log2)
UNARY_BY_LANE(native_sin)
UNARY_BY_LANE(native_cos)
BINARY_BY_LANE(half_powr, T)
#endif

BUILTIN T native_divide(T x, T y) { return x / y; }
BUILTIN T native_exp10(T x) { return native_exp2(x * LOG2_10); }
BUILTIN T native_log10(T x) { return native_log(x) * LOG10_E; }
BUILTIN T native_powr(T x, T y) { return native_exp2(y * native_log2(x)); }
BUILTIN T native_recip(T x) { return 1 / x; }
BUILTIN T native_sqrt(T x) { return __builtin_elementwise_sqrt(x); }
BUILTIN T native_tan(T x) { return native_sin(x) / native_cos(x); }

/// The pragma lets a back end refine an estimate that knows no subnormals.
BUILTIN T native_rsqrt(T x) {
#pragma clang fp reciprocal(on) reassociate(on)
  return 1 / sqrt(x);
}

BUILTIN T half_cos(T x) { return cos(x); }
BUILTIN T half_divide(T x, T y) { return x / y; }
BUILTIN T half_exp(T x) { return exp(x); }
BUILTIN T half_exp2(T x) { return exp2(x); }
BUILTIN T half_exp10(T x) { return exp10(x); }
BUILTIN T half_log(T x) { return log(x); }
BUILTIN T half_log2(T x) { return log2(x); }
BUILTIN T half_log10(T x) { return log10(x); }
BUILTIN T half_recip(T x) { return 1 / x; }
BUILTIN T half_rsqrt(T x) { return rsqrt(x); }
BUILTIN T half_sin(T x) { return sin(x); }
BUILTIN T half_sqrt(T x) { return sqrt(x); }
BUILTIN T half_tan(T x) { return tan(x); }
#endif
