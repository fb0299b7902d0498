// How weights are packed. layers/weights.hpp has the order.
//   BITS            of a code, or 0 if they are not quantised
//   HAS_OFFSETS     a weight is code * scale + offset, or else (code - MIDDLE_CODE) * scale
//   block, blocks   the channels that share a scale, and how many such there are
#if BITS
#define IN_WORD (32 / BITS)
#define LAST_CODE ((1 << BITS) - 1)
#define MIDDLE_CODE (1 << (BITS - 1))
#else
#define IN_WORD 1
#endif
