// Directed rounding, as a correction of the nearest value. No mode of the processor changes.
#pragma once

#include "compiler/builtins/overloads.h"

typedef enum { kTowardZero, kTowardPositive, kTowardNegative } Direction;

// `nearest` holds the bits of a floating-point number, in which adding 1 steps away from zero. `above` and `below`
// compare it with the exact value.
#define ROUND_DIRECTED(N, bits)                                                                      \
  HELPER bits##N roundDirected(bits##N nearest, bits##N above, bits##N below, Direction direction) { \
    const bits##N sign = nearest >> (8 * sizeof(bits) - 1);                                          \
    const bits##N outward = sign | (bits)1;                                                          \
    switch (direction) {                                                                             \
      case kTowardZero:                                                                              \
        return nearest - (((below & sign) | (above & ~sign)) & (bits)1);                             \
      case kTowardPositive:                                                                          \
        return nearest + (-(below & (bits)1) & outward);                                             \
      case kTowardNegative:                                                                          \
        return nearest - (-(above & (bits)1) & outward);                                             \
    }                                                                                                \
  }

EACH_WIDTH(ROUND_DIRECTED, short)
EACH_WIDTH(ROUND_DIRECTED, int)
EACH_WIDTH(ROUND_DIRECTED, long)
