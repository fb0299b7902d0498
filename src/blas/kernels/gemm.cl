// What all forms of GEMM share.
//   A_ALONG_DEPTH, B_ALONG_DEPTH   whether that is the factor's contiguous direction, or else the other is
//   IS_LISTED, HAS_BIAS
//   ACTIVATE(x)                    for a value or a vector
#include "blas/kernels/entries.cl"

// The same as in gemm/problem.hpp.
typedef struct {
  long offset, row, column;
} Strides;

typedef struct {
  long rows, columns, depth;
  Strides a, b, c, bias;
  long lower, upper;
  long tile_rows, tile_columns, row_tiles, column_tiles;
  long splits, split_depth, split_stride;
  int conjugates_a, conjugates_b, has_real_diagonal, batch_axes;
  struct {
    long extent, c, a, b, bias;
  } batch[4];
} Problem;

#define GEMM_PARAMETERS                                                                                \
  Problem p, global const Input *a, global const Input *b, global Output *c, global const Value *bias, \
      global const Entry *entries, Value alpha, Value beta

// One product of the batch.
typedef struct {
  global const Input* a;
  global const Input* b;
  global Output* c;
  global const Value* bias;
  Value alpha, beta;
  long depth;
} Product;

// A part of the depth is a product of its own. `number` counts those first, and then the batch.
INLINE Product product_of(uint number, GEMM_PARAMETERS) {
  const long split = number % (uint)p.splits;
  number /= (uint)p.splits;
  const long first = split * p.split_depth;
  Product product = {a + p.a.offset + first * p.a.column,
                     b + p.b.offset + first * p.b.row,
                     c + p.c.offset + split * p.split_stride,
                     bias + p.bias.offset,
                     alpha,
                     beta,
                     min(p.split_depth, p.depth - first)};
  if (IS_LISTED) {
    const Entry entry = entries[number];
    product.a += entry.a;
    product.b += entry.b;
    product.c += entry.c;
    product.alpha = entry.alpha.value;
    product.beta = entry.beta.value;
  }
#pragma unroll
  for (int axis = 0; axis < 4; ++axis) {
    if (IS_LISTED || axis >= p.batch_axes) break;
    const long at = number % (uint)p.batch[axis].extent;
    number /= (uint)p.batch[axis].extent;
    product.a += at * p.batch[axis].a;
    product.b += at * p.batch[axis].b;
    product.c += at * p.batch[axis].c;
    product.bias += at * p.batch[axis].bias;
  }
  if (is_zero(product.alpha)) product.depth = 0;
  return product;
}

#define PRODUCT_OF(number) product_of(number, p, a, b, c, bias, entries, alpha, beta)

// Whether any element of a block of C is wanted, and whether all are. A triangle's diagonal counts as an edge.
bool touches(const Problem* p, long row, long column, long rows, long columns) {
  return column + columns - 1 - row >= -p->lower && column - (row + rows - 1) <= p->upper;
}

bool lies_within(const Problem* p, long row, long column, long rows, long columns) {
  return column - (row + rows - 1) > -p->lower && column + columns - 1 - row < p->upper;
}

INLINE Value finished(const Problem* p, const Product* product, long row, long column, Value value) {
  if (HAS_BIAS) value += product->bias[row * p->bias.row + column * p->bias.column];
  return ACTIVATE(value);
}

// Until the last sum is in, C holds those so far.
INLINE void store_sum(const Problem* p, const Product* product, long row, long column, Value sum, Value beta,
                      bool is_last) {
  if (!touches(p, row, column, 1, 1)) return;
  global Output* own = product->c + row * p->c.row + column * p->c.column;
  Value value = blended(product->alpha, sum, beta, own);
  if (is_last) value = finished(p, product, row, column, value);
  if (IS_COMPLEX && p->has_real_diagonal && row == column) value = from_real(real(value));
  *own = to_output(value);
}
