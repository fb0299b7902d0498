// The end of a GEMM on the tensor cores.
#include "blas/kernels/gemm_tiles.cl"
#include "blas/kernels/nvidia/sums.cl"

INLINE void store_block(const Problem* p, const Product* product, long row, long column, local Value* block) {
  if (is_in_runs(p, product, row, column, BLOCK_ROWS, BLOCK_COLUMNS)) {
    const uint runs = BLOCK_COLUMNS / RUN_LANES;
#pragma unroll
    for (uint top = 0; top < BLOCK_ROWS; top += 32 / runs) {
      const uint down = top + LANE / runs, across = LANE % runs * RUN_LANES;
      Value values[RUN_LANES];
      read_block(values, block, down, across, RUN_LANES);
      store_run(p, product, row + down, column + across, values);
    }
    return;
  }
  const uint across = LANE % BLOCK_COLUMNS;
  const uint rows = column + across < p->columns ? clamp(p->rows - row, 0L, (long)BLOCK_ROWS) : 0;
#pragma unroll 2
  for (uint down = LANE / BLOCK_COLUMNS; down < rows; down += 32 / BLOCK_COLUMNS)
    store_sum(p, product, row + down, column + across, *in_block(block, down, across), product->beta, true);
}

// `block` is the warp's own.
INLINE void store_sums(const Problem* p, const Product* product, long row, long column, const Sums* sums,
                       local Value* block) {
#pragma unroll 1
  for (int number = 0; number < BLOCKS; ++number) {
    write_block(block, sums, number);
    store_block(p, product, row + number / BLOCKS_ACROSS * BLOCK_ROWS, column + number % BLOCKS_ACROSS * BLOCK_COLUMNS,
                block);
  }
}
