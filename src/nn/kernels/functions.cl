// What every kernel of a network may use.
#include "compute/kernels/caches.cl"
#include "compute/kernels/narrow.cl"

// The work-items of Kernel::run. A group has a run of columns of one row, or whole rows if they are short.
#define PLACE(row, column)                                                         \
  const uint band = (uint)get_group_id(0) / (uint)groups_across;                   \
  const long row = (long)band * get_local_size(1) + get_local_id(1);               \
  const long column = get_global_id(0) - band * groups_across * get_local_size(0); \
  if (row >= all_rows || column >= all_columns) return

#define UNROLLED _Pragma("unroll")
#define NOT_UNROLLED _Pragma("unroll 1")
#define INLINE __attribute__((always_inline))

// Declares a union for eight elements, and their type as a vector that is aligned to no more than 16 bytes.
#define RUN(Type, number)                                                           \
  typedef Type##8 __attribute__((aligned(sizeof(Type) == 1 ? 8 : 16))) Run##number; \
  union {                                                                           \
    Run##number all;                                                                \
    Type at[8];                                                                     \
  } run##number

// These serve every type. A NaN wins.
#define LEAST(a, b) ((a) < (b) || (a) != (a) ? (a) : (b))
#define MOST(a, b) ((a) > (b) || (a) != (a) ? (a) : (b))
#define BETWEEN(x, low, high) ((x) < (low) ? (low) : (x) > (high) ? (high) : (x))

#define SIGMOID(x) (1 / (1 + exp(-(x))))
#define SOFTPLUS(x) (MOST(x, 0) + log1p(exp(-fabs(x))))

// Of integers, as in C. Where that would trap, the first is 0 or wraps, and the second is 0.
#define QUOTIENT(a, b) ((b) == 0 ? 0 : (b) < 0 && (b) == -1 ? 0 - (ulong)(a) : (a) / (b))
#define REMAINDER(a, b) ((b) == 0 || ((b) < 0 && (b) == -1) ? 0 : (a) % (b))

// Leaves the index along an axis, and returns that of the next.
INLINE uint carry(uint* index, uint extent) {
  if (*index < extent) return 0;
  const uint next = *index / extent;
  *index -= next * extent;
  return next;
}

// Rounded towards 0, and wrapping.
INLINE long integer_power(long base, long exponent) {
  if (exponent < 0) return base == 1 || base == -1 ? (exponent & 1 ? base : 1) : 0;
  ulong result = 1;
  for (ulong factor = base; exponent != 0; exponent >>= 1, factor *= factor) result *= exponent & 1 ? factor : 1;
  return result;
}
