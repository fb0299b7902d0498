// Adds up the parts of a depth that was split. They are `a`, with the shape (batch, depth, rows, columns).
//   ITEMS, SHARES   a group has so many elements, and so many work-items for each
#include "blas/kernels/gemm.cl"

__attribute__((reqd_work_group_size(ITEMS, SHARES, 1))) kernel void gemm_sums(GEMM_PARAMETERS) {
  const uint number = (uint)get_group_id(0) / (uint)p.row_tiles;
  const uint element = ((uint)get_group_id(0) - number * (uint)p.row_tiles) * ITEMS + get_local_id(0);
  const long elements = p.rows * p.columns;
  const long row = element / (uint)p.columns;
  const long column = element - row * p.columns;
  const bool is_wanted = element < elements && touches(&p, row, column, 1, 1);

  Value sum = 0;
  if (is_wanted) {
#pragma unroll 4
    for (long part = get_local_id(1); part < p.depth; part += SHARES)
      sum = add(sum, a[(number * p.depth + part) * elements + element]);
  }
#if SHARES > 1
  local Value shares[SHARES][ITEMS];
  shares[get_local_id(1)][get_local_id(0)] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(1) != 0) return;
  for (int share = 1; share < SHARES; ++share) sum = add(sum, shares[share][get_local_id(0)]);
#endif
  const Product product = PRODUCT_OF(number);
  if (is_wanted) store_sum(&p, &product, row, column, sum, product.beta, true);
}
