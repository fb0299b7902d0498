// Declaring overloads over types, widths and address spaces. Whole files are better written as templates: see
// generic/types.h.
//
// Any builtin may call any other, in any file. A helper shared between files has a name that starts with two
// underscores, so that no program can define it.
#pragma once

#include "compiler/builtins/primitives.h"

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#define BUILTIN __attribute__((overloadable))
#define HELPER static inline __attribute__((overloadable, always_inline, unused))
#define UNLIKELY(condition) __builtin_expect(condition, false)

#define CONCAT(a, b) CONCAT_EXPANDED(a, b)
#define CONCAT_EXPANDED(a, b) a##b

// Each expands F(item, ...) for every item. The width of a scalar is empty, so that `float##N` is always a type.
#define EACH_VECTOR_WIDTH(F, ...) \
  F(2, ##__VA_ARGS__) F(3, ##__VA_ARGS__) F(4, ##__VA_ARGS__) F(8, ##__VA_ARGS__) F(16, ##__VA_ARGS__)
#define EACH_WIDTH(F, ...) F(, ##__VA_ARGS__) EACH_VECTOR_WIDTH(F, ##__VA_ARGS__)
#define EACH_WRITABLE_SPACE(F, ...) \
  F(global, ##__VA_ARGS__) F(local, ##__VA_ARGS__) F(private, ##__VA_ARGS__) F(GENERIC, ##__VA_ARGS__)
#define EACH_SPACE(F, ...) EACH_WRITABLE_SPACE(F, ##__VA_ARGS__) F(constant, ##__VA_ARGS__)

// LANES(N, F, ...) is the list F(s0, ...), F(s1, ...) and so on, of N items:
//   #define SINE(lane, x) sin(x.lane)
//   return (float4)(LANES(4, SINE, x));
#define LANES(N, F, ...) CONCAT(LANES_, N)(F, ##__VA_ARGS__)
#define LANES_2(F, ...) F(s0, ##__VA_ARGS__), F(s1, ##__VA_ARGS__)
#define LANES_3(F, ...) LANES_2(F, ##__VA_ARGS__), F(s2, ##__VA_ARGS__)
#define LANES_4(F, ...) LANES_3(F, ##__VA_ARGS__), F(s3, ##__VA_ARGS__)
#define LANES_8(F, ...) \
  LANES_4(F, ##__VA_ARGS__), F(s4, ##__VA_ARGS__), F(s5, ##__VA_ARGS__), F(s6, ##__VA_ARGS__), F(s7, ##__VA_ARGS__)
#define LANES_16(F, ...)                                                                                             \
  LANES_8(F, ##__VA_ARGS__), F(s8, ##__VA_ARGS__), F(s9, ##__VA_ARGS__), F(sa, ##__VA_ARGS__), F(sb, ##__VA_ARGS__), \
      F(sc, ##__VA_ARGS__), F(sd, ##__VA_ARGS__), F(se, ##__VA_ARGS__), F(sf, ##__VA_ARGS__)
