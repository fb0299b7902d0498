// convert_half, convert_float and convert_double, from the template's type.
#include "compiler/builtins/generic/rounding.h"

#if KIND == FLOATING
#define SOURCE_DIGITS LIMIT(MANT_DIG)
#define BACK(nearest) CAST(T, nearest)
#define BEYOND_SOURCE(nearest) (short)0
#else
// The highest integers round up to a power of two that their own type lacks.
#define SOURCE_DIGITS DIGITS(SCALAR)
#define BACK(nearest) CONVERT(SCALAR, _sat)(nearest)
#define BEYOND_SOURCE(nearest) (nearest >= (__typeof__(nearest))HIGHEST(SCALAR))
#endif

#define DIRECTED(type, bits, digits, mode, direction)                                           \
  BUILTIN VECTOR(type) CONVERT(type, mode)(T x) {                                               \
    const VECTOR(type) nearest = CAST(VECTOR(type), x);                                         \
    if (SOURCE_DIGITS <= digits) return nearest;                                                \
    const T back = BACK(nearest);                                                               \
    const VECTOR(bits) above = CAST(VECTOR(bits), back > x) | BEYOND_SOURCE(nearest);           \
    const VECTOR(bits) below = CAST(VECTOR(bits), back < x);                                    \
    return AS(VECTOR(type), roundDirected(AS(VECTOR(bits), nearest), above, below, direction)); \
  }

// An integer that a float does not hold is far beyond the range of half.
#define THROUGH_FLOAT(type, bits, digits, mode, direction) \
  BUILTIN VECTOR(type) CONVERT(type, mode)(T x) { return CONVERT(type, mode)(CAST(VECTOR(float), x)); }

#define TO_FLOAT(type, bits, digits, WITH_MODE)                                   \
  BUILTIN VECTOR(type) CONVERT(type, )(T x) { return CAST(VECTOR(type), x); }     \
  BUILTIN VECTOR(type) CONVERT(type, _rte)(T x) { return CAST(VECTOR(type), x); } \
  WITH_MODE(type, bits, digits, _rtz, kTowardZero)                                \
  WITH_MODE(type, bits, digits, _rtp, kTowardPositive)                            \
  WITH_MODE(type, bits, digits, _rtn, kTowardNegative)

#if KIND == FLOATING
TO_FLOAT(half, short, HALF_MANT_DIG, DIRECTED)
#else
TO_FLOAT(half, short, HALF_MANT_DIG, THROUGH_FLOAT)
#endif
TO_FLOAT(float, int, FLT_MANT_DIG, DIRECTED)
TO_FLOAT(double, long, DBL_MANT_DIG, DIRECTED)

#undef SOURCE_DIGITS
#undef BACK
#undef BEYOND_SOURCE
