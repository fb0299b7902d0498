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
BUILTIN T max(T x, SCALAR y) { return max(x, (T)y); }
BUILTIN T min(T x, SCALAR y) { return min(x, (T)y); }
BUILTIN T clamp(T x, SCALAR low, SCALAR high) { return clamp(x, (T)low, (T)high); }
BUILTIN T mix(T x, T y, SCALAR a) { return mix(x, y, (T)a); }
BUILTIN T step(SCALAR edge, T x) { return step((T)edge, x); }
BUILTIN T smoothstep(SCALAR low, SCALAR high, T x) { return smoothstep((T)low, (T)high, x); }
#endif
