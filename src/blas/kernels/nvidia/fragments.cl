// A warp's product with mma.sync, from sm_80 on. A fragment is 16 rows of the left factor, or 16 columns of the right
// one, by STEP_DEPTH. The PTX manual says which lane has what, under "Matrix Fragments".
//   INPUT_BYTES    4 is float, which is rounded to TF32
//   NARROW         "f16" or "bf16"
//   ARCHITECTURE, CONJUGATES_A, CONJUGATES_B
#include "blas/kernels/nvidia/warp.cl"

#if INPUT_BYTES <= 4

#define STEP_DEPTH (32 / INPUT_BYTES)

// A quarter each, of 8 sides. The left factor's go down first, and the right one's along the depth.
typedef struct {
  uint at[4];
} Fragment;

INLINE uint side_half(uint quarter, const bool is_left) { return is_left ? quarter % 2 : quarter / 2; }
INLINE uint depth_half(uint quarter, const bool is_left) { return side_half(quarter, !is_left); }

#else

#define STEP_DEPTH 4

typedef struct {
  Value at[2];
} Fragment;

#endif

#if INPUT_BYTES == 2

#define MMA "m16n8k16.row.col.f32." NARROW "." NARROW ".f32"

INLINE Fragment load_fragment(local const Input* corner, const int pitch, const bool along_depth, const bool is_left) {
  const uint side = 8 * side_half(LANE / 8, is_left), depth = 8 * depth_half(LANE / 8, is_left);
  const uint line = address_of(corner + LANE % 8 * pitch + (along_depth ? side * pitch + depth : depth * pitch + side));
  Fragment f;
  if (along_depth) {
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(f.at[0]), "=r"(f.at[1]), "=r"(f.at[2]), "=r"(f.at[3])
                 : "r"(line)
                 : "memory");
  } else {
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(f.at[0]), "=r"(f.at[1]), "=r"(f.at[2]), "=r"(f.at[3])
                 : "r"(line)
                 : "memory");
  }
  return f;
}

#elif INPUT_BYTES == 4

#define MMA "m16n8k8.row.col.f32.tf32.tf32.f32"
// Ties go to the even where one instruction does that, and else away from 0.
#if ARCHITECTURE >= 90
#define TO_NEAREST "rn"
#else
#define TO_NEAREST "rna"
#endif

INLINE Fragment load_fragment(local const Input* corner, const int pitch, const bool along_depth, const bool is_left) {
  Fragment f;
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    const uint side = 8 * side_half(i, is_left) + LANE / 4, depth = 4 * depth_half(i, is_left) + LANE % 4;
    asm("cvt." TO_NEAREST ".tf32.f32 %0, %1;"
        : "=r"(f.at[i])
        : "f"(corner[along_depth ? side * pitch + depth : depth * pitch + side]));
  }
  return f;
}

#else

INLINE Fragment load_fragment(local const Input* corner, const int pitch, const bool along_depth, const bool is_left) {
  Fragment f;
#pragma unroll
  for (int i = 0; i < 2; ++i) {
    const uint side = 8 * i + LANE / 4, depth = LANE % 4;
    f.at[i] = conjugate_if(is_left ? CONJUGATES_A : CONJUGATES_B,
                           corner[along_depth ? side * pitch + depth : depth * pitch + side]);
  }
  return f;
}

INLINE double4 multiply_doubles(double4 sums, double upper, double lower, double right) {
  double a = sums.x, b = sums.y, c = sums.z, d = sums.w;
#if ARCHITECTURE >= 90
  asm volatile("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
#else
  asm volatile(
      "mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%4}, {%6}, {%0, %1};"
      "mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%2, %3}, {%5}, {%6}, {%2, %3};"
#endif
               : "+d"(a), "+d"(b), "+d"(c), "+d"(d)
               : "d"(upper), "d"(lower), "d"(right));
  return (double4)(a, b, c, d);
}

#endif

// With the first or the second 8 columns of the right fragment.
INLINE void multiply_fragments(Value* sums, const Fragment* left, const Fragment* right, const int eight) {
#if INPUT_BYTES <= 4
  asm volatile("mma.sync.aligned." MMA " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
               : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
               : "r"(left->at[0]), "r"(left->at[1]), "r"(left->at[2]), "r"(left->at[3]), "r"(right->at[2 * eight]),
                 "r"(right->at[2 * eight + 1]));
#elif INPUT_BYTES == 8
  double4 four = (double4)(sums[0], sums[1], sums[2], sums[3]);
  four = multiply_doubles(four, left->at[0], left->at[1], right->at[eight]);
  sums[0] = four.x;
  sums[1] = four.y;
  sums[2] = four.z;
  sums[3] = four.w;
#else
  const Value upper = left->at[0], lower = left->at[1], factor = right->at[eight];
  double8 four = (double8)(sums[0], sums[1], sums[2], sums[3]);
  four.even = multiply_doubles(four.even, upper.x, lower.x, factor.x);
  four.odd = multiply_doubles(four.odd, upper.x, lower.x, factor.y);
  four.even = multiply_doubles(four.even, upper.y, lower.y, -factor.y);
  four.odd = multiply_doubles(four.odd, upper.y, lower.y, factor.x);
  sums[0] = four.s01;
  sums[1] = four.s23;
  sums[2] = four.s45;
  sums[3] = four.s67;
#endif
}
