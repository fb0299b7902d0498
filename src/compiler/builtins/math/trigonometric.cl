// Sine, cosine and tangent: the angle is reduced by a whole number of right angles, and two polynomials serve all
// three.
#include "compiler/builtins/math/math.h"

#if WIDTH == 1
#include "compiler/builtins/math/core/all.inc"

/// rest + quadrant pi / 2, with |rest| about pi / 4 at most. Only the two low bits of the quadrant mean anything.
#define Angle CONCAT(Angle, BITS)
typedef struct {
  T rest;
  U quadrant;
} Angle;

/// x - n pi / 2, for the nearest multiple n, which is below 2^20 unless there is fma.
HELPER T subtractRightAngles(T x, T n) {
  if (__treadle_has_fma()) return fused(n, -HALF_PI_3, fused(n, -HALF_PI_2, fused(n, -HALF_PI_1, x)));
  const double rest = x - n * kHalfPiParts[0] - n * kHalfPiParts[1];
  return BITS == 32 ? rest : rest - n * kHalfPiParts[2] - n * kHalfPiParts[3];
}

/// For x >= 0.
HELPER Angle reduceRadians(T x) {
  T shifted = x * (2 * INVERSE_PI) + SHIFTER;
  T rest = subtractRightAngles(x, shifted - SHIFTER);
  if (UNLIKELY(x > BY_TYPE(0x1p17f, __treadle_has_fma() ? 0x1p40 : 0x1p20))) {
    const double2 reduced = __reduceHugeAngle(x);
    rest = reduced.x;
    shifted = (T)reduced.y + SHIFTER;
  }
  return (Angle){rest, TO_BITS(shifted)};
}

/// The angle pi x, for x >= 0.
HELPER Angle reduceHalfTurns(T x) {
  x -= 2 * truncated(0.5f * x);
  const T shifted = 2 * x + SHIFTER;
  const T rest = x - 0.5f * (shifted - SHIFTER);
  return (Angle){rest * PI_1 + rest * PI_2, TO_BITS(shifted)};
}

HELPER T sineOfRest(T r) { return r * r * r * POLYNOMIAL(kSin, r * r) + r; }
HELPER T cosineOfRest(T r) { return r * r * POLYNOMIAL(kCos, r * r) + 1; }

HELPER T sine(Angle angle) {
  const T even = sineOfRest(angle.rest);
  const T odd = cosineOfRest(angle.rest);
  return flipSign(angle.quadrant & 1 ? odd : even, angle.quadrant << (BITS - 2));
}

HELPER T cosine(Angle angle) { return sine((Angle){angle.rest, angle.quadrant + 1}); }

OUTLINED T sin(T x) {
  if (BITS == 32 && __treadle_relaxed_math()) return native_sin((float)x);
  return flipSign(sine(reduceRadians(absolute(x))), TO_BITS(x));
}

OUTLINED T cos(T x) {
  if (BITS == 32 && __treadle_relaxed_math()) return native_cos((float)x);
  return cosine(reduceRadians(absolute(x)));
}

static OUTLINED T sineAndCosine(T x, private T* cosineOfX) {
  if (BITS == 32 && __treadle_relaxed_math()) {
    *cosineOfX = native_cos((float)x);
    return native_sin((float)x);
  }
  const Angle angle = reduceRadians(absolute(x));
  *cosineOfX = cosine(angle);
  return flipSign(sine(angle), TO_BITS(x));
}

OUTLINED T tan(T x) {
  const Angle angle = reduceRadians(absolute(x));
  return flipSign(sine(angle) / cosine(angle), TO_BITS(x));
}

// Adding 0 turns -0 into +0, which gives every zero and every pole the sign that the specification prescribes.
OUTLINED T sinpi(T x) { return flipSign(sine(reduceHalfTurns(absolute(x))) + 0, TO_BITS(x)); }
OUTLINED T cospi(T x) { return cosine(reduceHalfTurns(absolute(x))) + 0; }

OUTLINED T tanpi(T x) {
  const Angle angle = reduceHalfTurns(absolute(x));
  return flipSign((sine(angle) + 0) / (cosine(angle) + 0), TO_BITS(x));
}
#else
UNARY_BY_LANE(sin)
UNARY_BY_LANE(cos)
UNARY_BY_LANE(tan)
UNARY_BY_LANE(sinpi)
UNARY_BY_LANE(cospi)
UNARY_BY_LANE(tanpi)
#endif

EACH_WRITABLE_SPACE(WITH_SECOND_RESULT, sincos, sineAndCosine, SCALAR)
