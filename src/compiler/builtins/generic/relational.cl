// Relational functions. Like the operators, they give 1 for a true scalar and -1 for a true element of a vector.

BUILTIN T bitselect(T a, T b, T c) { return AS(T, (U)((AS(U, a) & ~AS(U, c)) | (AS(U, b) & AS(U, c)))); }

#if WIDTH == 1
#define TRUTH int
BUILTIN T select(T a, T b, S c) { return c ? b : a; }
#else
#define TRUTH S
BUILTIN T select(T a, T b, S c) { return c < (S)0 ? b : a; }
#endif
BUILTIN T select(T a, T b, U c) { return select(a, b, AS(S, c)); }

#if KIND == SIGNED && WIDTH == 1
BUILTIN int any(T x) { return x < 0; }
BUILTIN int all(T x) { return x < 0; }
#elif KIND == SIGNED && WIDTH == 3
BUILTIN int any(T x) { return any(x.s0 | x.s1 | x.s2); }
BUILTIN int all(T x) { return all(x.s0 & x.s1 & x.s2); }
#elif KIND == SIGNED
BUILTIN int any(T x) { return any(x.lo | x.hi); }
BUILTIN int all(T x) { return all(x.lo & x.hi); }
#endif

#if KIND == FLOATING
BUILTIN TRUTH isequal(T x, T y) { return x == y; }
BUILTIN TRUTH isnotequal(T x, T y) { return x != y; }
BUILTIN TRUTH isgreater(T x, T y) { return x > y; }
BUILTIN TRUTH isgreaterequal(T x, T y) { return x >= y; }
BUILTIN TRUTH isless(T x, T y) { return x < y; }
BUILTIN TRUTH islessequal(T x, T y) { return x <= y; }
BUILTIN TRUTH islessgreater(T x, T y) { return (x < y) | (x > y); }
BUILTIN TRUTH isordered(T x, T y) { return (x == x) & (y == y); }
BUILTIN TRUTH isunordered(T x, T y) { return (x != x) | (y != y); }

BUILTIN TRUTH isnan(T x) { return x != x; }
BUILTIN TRUTH isinf(T x) { return __builtin_elementwise_abs(x) == REAL(INFINITY); }
BUILTIN TRUTH isfinite(T x) { return __builtin_elementwise_abs(x) < REAL(INFINITY); }
BUILTIN TRUTH isnormal(T x) { return isfinite(x) & (__builtin_elementwise_abs(x) >= LIMIT(MIN)); }
BUILTIN TRUTH signbit(T x) { return AS(S, x) < (S)0; }
#endif

#undef TRUTH
