// GEMM of 16-bit factors on Hopper.
#include "blas/kernels/nvidia/store_sums.cl"
#include "blas/kernels/nvidia/warpgroups.cl"

// The maps have one axis for the batch, of the extent 1 if the factor is the same for all.
INLINE uint tiles_in(const Problem* p) {
  return p->row_tiles * p->column_tiles * p->splits * (p->batch_axes ? p->batch[0].extent : 1);
}

INLINE void copy_slice(uint to, treadle_tensor_map map, int side, int depth, int matrix, uint filled, const int sides,
                       const bool along_depth) {
  if (along_depth) {
    copy_box(to, map, depth, side, matrix, filled);
    return;
  }
#pragma unroll
  for (int i = 0; i < sides / 64; ++i) copy_box(to + i * SQUARE_BYTES, map, side + 64 * i, depth, matrix, filled);
}

INLINE void fetch_tiles(const Problem* p, treadle_tensor_map a, treadle_tensor_map b, local Ring* ring, uint stages) {
  Turn turn = {0, 0};
  for (uint number = get_group_id(0); number < tiles_in(p); number += get_num_groups(0)) {
    const Tile tile = tile_of(p, number);
    if (!touches(p, tile.row, tile.column, TILE_ROWS, TILE_COLUMNS)) continue;
    const int matrix = tile.product / (uint)p->splits;
    const int first = tile.product % (uint)p->splits * p->split_depth;
    const int end = min(first + p->split_depth, p->depth);
#pragma unroll 1
    for (int depth = first; depth < end; depth += TILE_DEPTH, advance(&turn)) {
      const uint filled = start_filling(ring, turn, STAGE_BYTES);
      const uint stage = stages + turn.stage * STAGE_BYTES;
      copy_slice(stage, a, tile.row, depth, p->batch[0].a ? matrix : 0, filled, TILE_ROWS, A_ALONG_DEPTH);
      copy_slice(stage + A_BYTES, b, tile.column, depth, p->batch[0].b ? matrix : 0, filled, TILE_COLUMNS,
                 B_ALONG_DEPTH);
    }
  }
}

// Neither alpha nor the depth is 0.
IN_GROUPS(ITEMS) kernel void gemm(GEMM_PARAMETERS, treadle_tensor_map a_map, treadle_tensor_map b_map) {
  local Shared shared;
  const uint warp = open_warpgroups(&shared, a_map, b_map);
  if (warp >= MULTIPLIERS / 32) {
    if (becomes_fetcher()) fetch_tiles(&p, a_map, b_map, &shared.ring, stages_in(&shared));
  } else {
    become_multiplier();
    Turn turn = {0, 0};
    for (uint number = get_group_id(0); number < tiles_in(&p); number += get_num_groups(0)) {
      const Tile tile = tile_of(&p, number);
      if (!touches(&p, tile.row, tile.column, TILE_ROWS, TILE_COLUMNS)) continue;
      const Product product = PRODUCT_OF(tile.product);
      Sums sums;
      multiply_tile(&sums, product.depth, &shared, &turn, warp);
      store_sums(&p, &product, tile.row + WARP_ROWS * warp, tile.column, &sums, shared.blocks[warp]);
    }
  }
}
