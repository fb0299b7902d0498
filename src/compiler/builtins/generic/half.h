// Conversions between float and the bits of a half.
#pragma once

#include "compiler/builtins/overloads.h"

#define HALF_CONVERSIONS(N, unused)                                                          \
  HELPER float##N __from_half(ushort##N bits) { return convert_float##N(as_half##N(bits)); } \
  HELPER ushort##N __to_nearest_half(float##N x) { return as_ushort##N(convert_half##N(x)); }

EACH_WIDTH(HALF_CONVERSIONS, )
