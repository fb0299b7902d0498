// GEMM on the tensor cores of any GPU from sm_80 on, under NVIDIA's driver too.
#include "blas/kernels/gemm.cl"
#include "blas/kernels/nvidia/slices.cl"
#include "blas/kernels/nvidia/store_sums.cl"

typedef struct {
  Factor left, right;
} Factors;

INLINE void start_slices(const Factors* factors, local Input* a, local Input* b, long first) {
  start_slice(a, &factors->left, first, TILE_ROWS, TILE_DEPTH, A_ALONG_DEPTH);
  start_slice(b, &factors->right, first, TILE_COLUMNS, TILE_DEPTH, B_ALONG_DEPTH);
}

#include "blas/kernels/nvidia/pipeline.cl"

IN_GROUPS(ITEMS) kernel void gemm(GEMM_PARAMETERS) {
  local Input stages[LOCAL_INPUTS] __attribute__((aligned(128)));
  const Tile tile = tile_of(&p, get_group_id(0));
  if (!touches(&p, tile.row, tile.column, TILE_ROWS, TILE_COLUMNS)) return;

  const Product product = PRODUCT_OF(tile.product);
  Factors factors = {{product.a + tile.row * p.a.row, A_ALONG_DEPTH ? p.a.row : p.a.column, product.depth,
                      min(p.rows - tile.row, (long)TILE_ROWS)},
                     {product.b + tile.column * p.b.column, B_ALONG_DEPTH ? p.b.column : p.b.row, product.depth,
                      min(p.columns - tile.column, (long)TILE_COLUMNS)}};
  Sums sums;
  local Value* block = multiply_tile(&sums, &factors, product.depth, stages);
  store_sums(&p, &product, tile.row + WARP_ROW, tile.column + WARP_COLUMN, &sums, block);
}
