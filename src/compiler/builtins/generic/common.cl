// Common functions.
#pragma OPENCL FP_CONTRACT ON

BUILTIN T max(T x, T y) { return x < y ? y : x; }
BUILTIN T min(T x, T y) { return y < x ? y : x; }

BUILTIN T clamp(T x, T low, T high) { return __builtin_elementwise_minnum(__builtin_elementwise_maxnum(x, low), high); }

BUILTIN T degrees(T angle) { return angle * REAL(180 / M_PI); }
BUILTIN T radians(T angle) { return angle * REAL(M_PI / 180); }
BUILTIN T mix(T x, T y, T a) { return x + (y - x) * a; }
BUILTIN T step(T edge, T x) { return x < edge ? (T)0 : (T)1; }

BUILTIN T smoothstep(T low, T high, T x) {
  const T t = clamp((x - low) / (high - low), (T)0, (T)1);
  return t * t * (3 - 2 * t);
}

BUILTIN T sign(T x) {
  const T unit = __builtin_elementwise_copysign((T)1, x);
  const T ofNumber = x == 0 ? x : unit;
  return x == x ? ofNumber : (T)0;
}

#if WIDTH > 1
#include "compiler/builtins/generic/scalar_arguments.inc"
#endif
