// The forms of the common functions in which a scalar stands for each component of a vector.
BUILTIN T max(T x, SCALAR y) { return max(x, (T)y); }
BUILTIN T min(T x, SCALAR y) { return min(x, (T)y); }
BUILTIN T clamp(T x, SCALAR low, SCALAR high) { return clamp(x, (T)low, (T)high); }
BUILTIN T mix(T x, T y, SCALAR a) { return mix(x, y, (T)a); }
BUILTIN T step(SCALAR edge, T x) { return step((T)edge, x); }
BUILTIN T smoothstep(SCALAR low, SCALAR high, T x) { return smoothstep((T)low, (T)high, x); }
