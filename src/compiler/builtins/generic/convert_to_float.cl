// convert_float and convert_double, from the template's type.
#include "compiler/builtins/generic/rounding.h"

#if KIND == FLOATING
#define SOURCE_DIGITS LIMIT(MANT_DIG)
#define BACK(nearest) CAST(T, nearest)
#define BEYOND_SOURCE(nearest) 0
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

#define TO_FLOAT(type, bits, digits)                                              \
  BUILTIN VECTOR(type) CONVERT(type, )(T x) { return CAST(VECTOR(type), x); }     \
  BUILTIN VECTOR(type) CONVERT(type, _rte)(T x) { return CAST(VECTOR(type), x); } \
  DIRECTED(type, bits, digits, _rtz, kTowardZero)                                 \
  DIRECTED(type, bits, digits, _rtp, kTowardPositive)                             \
  DIRECTED(type, bits, digits, _rtn, kTowardNegative)

TO_FLOAT(float, int, FLT_MANT_DIG)
TO_FLOAT(double, long, DBL_MANT_DIG)

#undef SOURCE_DIGITS
#undef BACK
#undef BEYOND_SOURCE
