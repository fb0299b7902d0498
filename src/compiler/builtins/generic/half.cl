// vload_half, vstore_half and their relatives.
#include "compiler/builtins/generic/half.h"
#include "compiler/builtins/generic/rounding.h"

#define HALF_BITS VECTOR(ushort)

#if BITS == 32

// OpenCL C's own vectors of half need cl_khr_fp16.
#define HALF VECTOR(Half)
#if WIDTH == 1
typedef _Float16 HALF;
#else
typedef _Float16 HALF __attribute__((ext_vector_type(WIDTH)));
#endif

#define REBIAS ((127U - 15U) << 23)

BUILTIN T __from_half(HALF_BITS bits) {
  if (__treadle_has_half_conversions()) return CAST(T, AS(HALF, bits));

  const U magnitude = CAST(U, bits) & 0x7FFF;
  const U subnormal = AS(U, CAST(T, AS(S, magnitude)) * 0x1p-24F);
  const U normal = (magnitude << 13) + (magnitude >= 0x7C00 ? (U)(2 * REBIAS) : (U)REBIAS);
  const U sign = (CAST(U, bits) & 0x8000) << 16;
  return AS(T, sign | (magnitude < 0x400 ? subnormal : normal));
}

BUILTIN HALF_BITS __to_nearest_half(T x) {
  if (__treadle_has_half_conversions()) return AS(HALF_BITS, CAST(HALF, x));

  const T size = __builtin_elementwise_abs(x);
  // The last place of 0.5 is that of a subnormal half, so the addition rounds.
  const U subnormal = AS(U, size + 0.5F) - as_uint(0.5F);
  const U odd = AS(U, size) >> 13 & 1;
  const U normal = __builtin_elementwise_min((AS(U, size) - REBIAS + 0xFFF + odd) >> 13, (U)0x7C00);
  const U number = size < 0x1p-14F ? subnormal : normal;
  const U sign = AS(U, x) >> 16 & 0x8000;
  return CAST(HALF_BITS, sign | (x == x ? number : (U)0x7E00));
}

HELPER HALF_BITS toHalf(T x) { return __to_nearest_half(x); }

HELPER HALF_BITS toHalf(T x, Direction direction) {
  const HALF_BITS nearest = toHalf(x);
  const T back = __from_half(nearest);
  const VECTOR(short) above = CAST(VECTOR(short), back > x);
  const VECTOR(short) below = CAST(VECTOR(short), back < x);
  return AS(HALF_BITS, roundDirected(AS(VECTOR(short), nearest), above, below, direction));
}

#else

/// Truncates, and records lost digits in the last place. Rounding the result again is then as rounding once.
HELPER VECTOR(float) roundToOdd(T x) {
  const VECTOR(float) truncated = CONCAT(VECTOR(convert_float), _rtz)(x);
  const VECTOR(int) inexact = CAST(VECTOR(int), CAST(T, truncated) != x) & 1;
  return AS(VECTOR(float), AS(VECTOR(int), truncated) | inexact);
}

HELPER HALF_BITS toHalf(T x) { return toHalf(roundToOdd(x)); }
HELPER HALF_BITS toHalf(T x, Direction direction) { return toHalf(roundToOdd(x), direction); }

#endif

#if WIDTH == 1
#define LOAD_BITS(p) *(p)
#define STORE_BITS(bits, p) *(p) = bits
#else
#define LOAD_BITS(p) VECTOR(vload)(0, p)
#define STORE_BITS(bits, p) VECTOR(vstore)(bits, 0, p)
#endif

#define LOAD(space, name, stride)                                                       \
  BUILTIN T VECTOR(name)(size_t offset, const space half* p) {                          \
    return __from_half(LOAD_BITS((const space ushort*)p + (ptrdiff_t)offset * stride)); \
  }

#define STORE_WITH_MODE(space, name, stride, mode, bits)                       \
  BUILTIN void CONCAT(VECTOR(name), mode)(T x, size_t offset, space half* p) { \
    STORE_BITS(bits, (space ushort*)p + (ptrdiff_t)offset * stride);           \
  }

#define STORE(space, name, stride)                                       \
  STORE_WITH_MODE(space, name, stride, , toHalf(x))                      \
  STORE_WITH_MODE(space, name, stride, _rte, toHalf(x))                  \
  STORE_WITH_MODE(space, name, stride, _rtz, toHalf(x, kTowardZero))     \
  STORE_WITH_MODE(space, name, stride, _rtp, toHalf(x, kTowardPositive)) \
  STORE_WITH_MODE(space, name, stride, _rtn, toHalf(x, kTowardNegative))

// In the aligned forms, a vector of three takes the room of four.
#if BITS == 32
EACH_SPACE(LOAD, vload_half, WIDTH)
EACH_SPACE(LOAD, vloada_half, vec_step(T))
#endif
EACH_WRITABLE_SPACE(STORE, vstore_half, WIDTH)
EACH_WRITABLE_SPACE(STORE, vstorea_half, vec_step(T))

#undef LOAD_BITS
#undef STORE_BITS
