// What the forms of GEMM for GPUs share: which tile of C a group takes, and how it stores the sums.
//   TILE_ROWS, TILE_COLUMNS
//   RUN, RUN_LANES   so many outputs are stored at once where C allows that
#include "blas/kernels/gemm.cl"

// Tiles that run together share rows and columns.
#define BAND 8

typedef struct {
  long row, column;
  uint product;
} Tile;

INLINE Tile tile_of(const Problem* p, uint number) {
  const uint tiles = p->row_tiles * p->column_tiles;
  const uint product = number / tiles;
  const uint tile = number - product * tiles;
  const uint top = tile / (BAND * (uint)p->column_tiles) * BAND;
  const uint height = min((uint)BAND, (uint)p->row_tiles - top);
  const uint in_band = tile - top * (uint)p->column_tiles;
  const Tile result = {(long)(top + in_band % height) * TILE_ROWS, (long)(in_band / height) * TILE_COLUMNS, product};
  return result;
}

typedef union {
  RUN bits;
  Output at[RUN_LANES];
} Run;

// Whether all of a block of C is wanted, and may be stored in runs.
INLINE bool is_in_runs(const Problem* p, const Product* product, long row, long column, long rows, long columns) {
  const bool is_aligned = p->c.column == 1 && p->c.row % RUN_LANES == 0 && (size_t)product->c % sizeof(Run) == 0;
  return is_aligned && row + rows <= p->rows && column + columns <= p->columns &&
         lies_within(p, row, column, rows, columns);
}

INLINE void store_run(const Problem* p, const Product* product, long row, long column, const Value* sums) {
  global RUN* own = (global RUN*)(product->c + row * p->c.row + column);
  Value values[RUN_LANES];
#pragma unroll
  for (int i = 0; i < RUN_LANES; ++i) values[i] = scaled(product->alpha, sums[i]);
  Run run;
  if (!is_zero(product->beta)) {
    run.bits = *own;
#pragma unroll
    for (int i = 0; i < RUN_LANES; ++i) values[i] = add(values[i], scaled(product->beta, from_output(run.at[i])));
  }
#pragma unroll
  for (int i = 0; i < RUN_LANES; ++i) run.at[i] = to_output(finished(p, product, row, column + i, values[i]));
  *own = run.bits;
}
