// Reads four elements at once, of float16 or of 32 bits. Their place is a multiple of four.
#define FOUR_AT(address) \
  (sizeof(*(address)) == 2 ? vloada_half4(0, (global const half*)(address)) : *(global const float4*)(address))
#define FOUR_OF(array, i) FOUR_AT(array##_memory + array##_offset + (i))
