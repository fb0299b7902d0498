// convert_char to convert_ulong, from the template's type.

#if KIND == FLOATING && BITS == 16

// Half lacks the limits of most integer types.
#define SATURATE(type) \
  BUILTIN VECTOR(type) CONVERT(type, _sat)(T x) { return CONVERT(type, _sat)(CAST(VECTOR(float), x)); }

#define ROUNDED(function, x) __builtin_elementwise_##function(CAST(VECTOR(float), x))

#elif KIND == FLOATING

// `top` is the highest value that both types hold. Only if the integer has more digits are there integers above it.
#define SATURATE(type)                                                                \
  BUILTIN VECTOR(type) CONVERT(type, _sat)(T x) {                                     \
    const bool holdsAll = DIGITS(type) <= LIMIT(MANT_DIG);                            \
    const SCALAR top = REAL(HIGHEST(type)) * (holdsAll ? 1 : 1 - LIMIT(EPSILON) / 2); \
    if (IS_SIGNED(type)) x = x == x ? x : (T)0;                                       \
    x = x > REAL(LOWEST(type)) ? x : (T)LOWEST(type);                                 \
    const VECTOR(type) clamped = CAST(VECTOR(type), x < top ? x : (T)top);            \
    if (holdsAll) return clamped;                                                     \
    return CAST(VECTOR(type), x > top) ? (VECTOR(type))HIGHEST(type) : clamped;       \
  }

#define ROUNDED(function, x) __builtin_elementwise_##function(x)

#else

#define SATURATE(type)                                                                                        \
  BUILTIN VECTOR(type) CONVERT(type, _sat)(T x) {                                                             \
    if ((long)LOWEST(type) > (long)LOWEST(SCALAR)) x = __builtin_elementwise_max(x, (T)(SCALAR)LOWEST(type)); \
    if (DIGITS(type) < DIGITS(SCALAR)) x = __builtin_elementwise_min(x, (T)(SCALAR)HIGHEST(type));            \
    return CAST(VECTOR(type), x);                                                                             \
  }

#define ROUNDED(function, x) x

#endif

#define WITH_MODE(type, mode, rounded)                                                  \
  BUILTIN VECTOR(type) CONVERT(type, mode)(T x) { return CAST(VECTOR(type), rounded); } \
  BUILTIN VECTOR(type) CONVERT(type, _sat##mode)(T x) { return CONVERT(type, _sat)(rounded); }

#define TO_INTEGER(type)                                                      \
  BUILTIN VECTOR(type) CONVERT(type, )(T x) { return CAST(VECTOR(type), x); } \
  SATURATE(type)                                                              \
  WITH_MODE(type, _rtz, x)                                                    \
  WITH_MODE(type, _rte, ROUNDED(roundeven, x))                                \
  WITH_MODE(type, _rtp, ROUNDED(ceil, x))                                     \
  WITH_MODE(type, _rtn, ROUNDED(floor, x))

TO_INTEGER(char)
TO_INTEGER(uchar)
TO_INTEGER(short)
TO_INTEGER(ushort)
TO_INTEGER(int)
TO_INTEGER(uint)
TO_INTEGER(long)
TO_INTEGER(ulong)

#undef SATURATE
#undef ROUNDED
