// cl_khr_extended_bit_ops.

#define ELEMENT_BITS CONCAT(u, CONCAT(INT_, BITS))

/// A shift alone would not do for all bits, since its count wraps around.
#define LOW_BITS(count) ((U)(ELEMENT_BITS)(count < BITS ? ((ELEMENT_BITS)1 << count) - 1 : -1))

BUILTIN T bit_reverse(T base) { return __builtin_elementwise_bitreverse(base); }

BUILTIN T bitfield_insert(T base, T insert, uint offset, uint count) {
  const U field = LOW_BITS(count) << offset;
  return AS(T, (U)((AS(U, base) & ~field) | (AS(U, insert) << offset & field)));
}

BUILTIN U bitfield_extract_unsigned(T base, uint offset, uint count) { return AS(U, base) >> offset & LOW_BITS(count); }

BUILTIN S bitfield_extract_signed(T base, uint offset, uint count) {
  const U sign = LOW_BITS(count) ^ LOW_BITS(count) >> 1;
  return AS(S, (U)((bitfield_extract_unsigned(base, offset, count) ^ sign) - sign));
}
