// Integer functions. Scalars narrower than int are promoted by operators, and narrowed again by assignment.

BUILTIN T max(T x, T y) { return __builtin_elementwise_max(x, y); }
BUILTIN T min(T x, T y) { return __builtin_elementwise_min(x, y); }
BUILTIN T clamp(T x, T low, T high) { return min(max(x, low), high); }

#if WIDTH > 1
BUILTIN T max(T x, SCALAR y) { return max(x, (T)y); }
BUILTIN T min(T x, SCALAR y) { return min(x, (T)y); }
BUILTIN T clamp(T x, SCALAR low, SCALAR high) { return clamp(x, (T)low, (T)high); }
#endif

#if KIND == SIGNED
BUILTIN U abs(T x) { return AS(U, __builtin_elementwise_abs(x)); }
#else
BUILTIN U abs(T x) { return x; }
#endif

BUILTIN U abs_diff(T x, T y) { return AS(U, max(x, y)) - AS(U, min(x, y)); }
BUILTIN T add_sat(T x, T y) { return __builtin_elementwise_add_sat(x, y); }
BUILTIN T sub_sat(T x, T y) { return __builtin_elementwise_sub_sat(x, y); }
BUILTIN T hadd(T x, T y) { return (x & y) + ((x ^ y) >> 1); }
BUILTIN T rhadd(T x, T y) { return (x | y) - ((x ^ y) >> 1); }

BUILTIN T clz(T x) { return __builtin_elementwise_clzg(x, (T)BITS); }
BUILTIN T ctz(T x) { return __builtin_elementwise_ctzg(x, (T)BITS); }
BUILTIN T popcount(T x) { return __builtin_elementwise_popcount(x); }
BUILTIN T rotate(T x, T count) { return __builtin_elementwise_fshl(x, x, count); }

#if BITS < 64

#define WIDER_8 short
#define WIDER_16 int
#define WIDER_32 long
#if KIND == SIGNED
#define WIDE VECTOR(CONCAT(WIDER_, BITS))
#else
#define WIDE VECTOR(CONCAT(u, CONCAT(WIDER_, BITS)))
#endif

BUILTIN WIDE upsample(T high, U low) { return CAST(WIDE, high) << BITS | CAST(WIDE, low); }
BUILTIN T mul_hi(T x, T y) { return CAST(T, (CAST(WIDE, x) * CAST(WIDE, y)) >> BITS); }

BUILTIN T mad_sat(T a, T b, T c) {
  const WIDE exact = CAST(WIDE, a) * CAST(WIDE, b) + CAST(WIDE, c);
  const WIDE notBelow = __builtin_elementwise_max(exact, (WIDE)LOWEST(SCALAR));
  return CAST(T, __builtin_elementwise_min(notBelow, (WIDE)HIGHEST(SCALAR)));
}

#undef WIDE

#elif KIND == UNSIGNED

// From 32-bit halves, which SIMD units can multiply.
BUILTIN T mul_hi(T x, T y) {
  const T xLow = x & UINT_MAX;
  const T yLow = y & UINT_MAX;
  const T first = (x >> 32) * yLow + (xLow * yLow >> 32);
  const T second = xLow * (y >> 32) + (first & UINT_MAX);
  return (x >> 32) * (y >> 32) + (first >> 32) + (second >> 32);
}

BUILTIN T mad_sat(T a, T b, T c) { return mul_hi(a, b) == 0 ? add_sat(a * b, c) : (T)ULONG_MAX; }

#else

// Read as unsigned, a negative factor is 2^64 too large, which adds the other factor to the high half.
BUILTIN T mul_hi(T x, T y) { return AS(T, mul_hi(AS(U, x), AS(U, y)) - AS(U, x >> 63 & y) - AS(U, y >> 63 & x)); }

BUILTIN T mad_sat(T a, T b, T c) {
  const U low = AS(U, a) * AS(U, b) + AS(U, c);
  const T carry = (low < AS(U, c)) & 1;
  const T high = mul_hi(a, b) + (c >> 63) + carry;
  return high == AS(T, low) >> 63 ? AS(T, low) : high >> 63 ^ LONG_MAX;
}

#endif

// These wrap around, so they compute with unsigned numbers.
BUILTIN T mad_hi(T a, T b, T c) { return AS(T, (U)(AS(U, mul_hi(a, b)) + AS(U, c))); }

#if BITS == 32
BUILTIN T mul24(T x, T y) { return AS(T, AS(U, x) * AS(U, y)); }
BUILTIN T mad24(T x, T y, T z) { return AS(T, AS(U, x) * AS(U, y) + AS(U, z)); }
#endif
