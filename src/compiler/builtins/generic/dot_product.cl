// cl_khr_integer_dot_product. Four products of bytes cannot overflow an int.
#include "compiler/builtins/overloads.h"

#define DOT_PRODUCT(Result, First, Second, signs)                                                                      \
  BUILTIN Result dot(First##4 a, Second##4 b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }                \
  BUILTIN Result dot_acc_sat(First##4 a, Second##4 b, Result sum) { return add_sat(dot(a, b), sum); }                  \
  BUILTIN Result dot_4x8packed_##signs##_##Result(uint a, uint b) { return dot(as_##First##4(a), as_##Second##4(b)); } \
  BUILTIN Result dot_acc_sat_4x8packed_##signs##_##Result(uint a, uint b, Result sum) {                                \
    return dot_acc_sat(as_##First##4(a), as_##Second##4(b), sum);                                                      \
  }

DOT_PRODUCT(uint, uchar, uchar, uu)
DOT_PRODUCT(int, char, char, ss)
DOT_PRODUCT(int, uchar, char, us)
DOT_PRODUCT(int, char, uchar, su)
