// Conversions between float and the bits of a half.
#pragma once

#include "compiler/builtins/overloads.h"

#define DECLARE_HALF_CONVERSIONS(N, unused)                            \
  BUILTIN __attribute__((const)) float##N __from_half(ushort##N bits); \
  BUILTIN __attribute__((const)) ushort##N __to_nearest_half(float##N x);

EACH_WIDTH(DECLARE_HALF_CONVERSIONS, )
