// Inverse trigonometric functions. Each is written once, for angles in radians and in half turns.
#include "compiler/builtins/math/math.h"

#if WIDTH == 1
#include "compiler/builtins/math/core/all.inc"

/// The size of two angles in a unit.
#define Unit CONCAT(Unit, BITS)
typedef struct {
  T radian, rightAngle;
} Unit;

#define RADIANS ((Unit){1, HALF_PI_1})
#define HALF_TURNS ((Unit){INVERSE_PI, 0.5f})

/// asin |x| up to |x| = 1 / 2, and beyond that acos |x|, which is 2 asin sqrt((1 - |x|) / 2).
HELPER T smallerArc(T x, Unit unit) {
  const T a = absolute(x);
  const bool large = a > 0.5f;
  const T square = large ? 0.5f - 0.5f * a : a * a;
  const T s = large ? 2 * squareRoot(square) : a;
  return (s * square * POLYNOMIAL(kAsin, square) + s) * unit.radian;
}

HELPER T arcSine(T x, Unit unit) {
  const T arc = smallerArc(x, unit);
  return withSignOf(absolute(x) > 0.5f ? unit.rightAngle - arc : arc, x);
}

HELPER T arcCosine(T x, Unit unit) {
  const T arc = withSignOf(smallerArc(x, unit), x);
  return absolute(x) > 0.5f ? (x < 0 ? 2 * unit.rightAngle : 0) + arc : unit.rightAngle - arc;
}

/// The angle of the point (x, y), for x, y >= 0 that are not both zero or both infinite.
HELPER T angleInFirstQuadrant(T y, T x, Unit unit) {
  const bool steep = y > x;
  const T t = (steep ? x : y) / (steep ? y : x);
  const T angle = (t * t * t * POLYNOMIAL(kAtan, t * t) + t) * unit.radian;
  return steep ? unit.rightAngle - angle : angle;
}

HELPER T arcTangent(T x, Unit unit) { return withSignOf(angleInFirstQuadrant(absolute(x), 1, unit), x); }

HELPER T angleOfPoint(T y, T x, Unit unit) {
  const T diagonal = y == 0 ? 0 : unit.rightAngle / 2;
  const T angle = absolute(x) == absolute(y) ? diagonal : angleInFirstQuadrant(absolute(y), absolute(x), unit);
  return withSignOf(isSigned(x) ? 2 * unit.rightAngle - angle : angle, y);
}

OUTLINED T asin(T x) { return arcSine(x, RADIANS); }
OUTLINED T acos(T x) { return arcCosine(x, RADIANS); }
OUTLINED T atan(T x) { return arcTangent(x, RADIANS); }
OUTLINED T atan2(T y, T x) { return angleOfPoint(y, x, RADIANS); }
OUTLINED T asinpi(T x) { return arcSine(x, HALF_TURNS); }
OUTLINED T acospi(T x) { return arcCosine(x, HALF_TURNS); }
OUTLINED T atanpi(T x) { return arcTangent(x, HALF_TURNS); }
OUTLINED T atan2pi(T y, T x) { return angleOfPoint(y, x, HALF_TURNS); }
#else
UNARY_BY_LANE(asin)
UNARY_BY_LANE(acos)
UNARY_BY_LANE(atan)
BINARY_BY_LANE(atan2, T)
UNARY_BY_LANE(asinpi)
UNARY_BY_LANE(acospi)
UNARY_BY_LANE(atanpi)
BINARY_BY_LANE(atan2pi, T)
#endif
