// The formulas on a warp's sums.
//   Rows, row_at(Rows*, uint, ARGUMENTS)   the result's row for one of a tile's, or UINT_MAX if it has none
#include "blas/kernels/nvidia/sums.cl"

// `output` counts within a group of the convolution, which starts at `first_output`.
INLINE void finish_block(const Rows* tile, uint top, uint output, long first_output, local Value* block, PARAMETERS) {
#ifdef RUN_LANES
  const uint across = LANE % 4 * RUN_LANES;
  if (output + across >= (uint)outputs) return;
  UNROLLED for (uint step = 0; step < BLOCK_ROWS; step += 8) {
    const uint down = step + LANE / 4, row = row_at(tile, top + down, ARGUMENTS);
    Value heads[RUN_LANES];
    read_block(heads, block, down, across, RUN_LANES);
    if (row != UINT_MAX) finish_run(locate(row, ARGUMENTS), first_output + output + across, heads, ARGUMENTS);
  }
#else
  if (output + LANE >= (uint)outputs) return;
  NOT_UNROLLED for (uint down = 0; down < BLOCK_ROWS; ++down) {
    const uint row = row_at(tile, top + down, ARGUMENTS);
    if (row != UINT_MAX)
      finish(locate(row, ARGUMENTS), first_output + output + LANE, *in_block(block, down, LANE), ARGUMENTS);
  }
#endif
}

INLINE void finish_sums(const Sums* sums, const Rows* tile, uint top, uint output, long first_output,
                        local Value* block, PARAMETERS) {
  NOT_UNROLLED for (int number = 0; number < BLOCKS; ++number) {
    write_block(block, sums, number);
    finish_block(tile, top + number / BLOCKS_ACROSS * BLOCK_ROWS, output + number % BLOCKS_ACROSS * BLOCK_COLUMNS,
                 first_output, block, ARGUMENTS);
  }
}
