// A group multiplies one tile of C. Slices of both factors pass through local memory, and the next is on its way while
// a work-item multiplies its rows and columns of this one in registers.
//   TILE_DEPTH            which is even
//   SIDE                  a group is a square of work-items
//   WORD, WORD_LANES      so many inputs are loaded at once; all extents and strides allow that
//   FRAGMENT, FRAGMENT_LANES   the same for values in local memory
#include "blas/kernels/gemm_tiles.cl"

#define ITEMS (SIDE * SIDE)
#define ROWS_EACH (TILE_ROWS / SIDE)
#define COLUMNS_EACH (TILE_COLUMNS / SIDE)
#define WORDS_EACH(extent) ((extent * TILE_DEPTH / WORD_LANES + ITEMS - 1) / ITEMS)
// It spreads a column of a slice over the banks.
#define PITCH(extent) (extent + FRAGMENT_LANES)

typedef union {
  WORD bits;
  Input at[WORD_LANES];
} Word;

typedef union {
  FRAGMENT bits;
  Value at[FRAGMENT_LANES];
} Fragment;

// A factor, with its rows or columns as the side.
typedef struct {
  global const Input* corner;
  long side_stride, depth_stride;
  int sides;  // That the matrix has, of the tile's.
  bool conjugates;
} Factor;

typedef struct {
  int side, depth;
} Spot;

INLINE Spot spot_of(int word, const int extent, const bool along_depth) {
  const uint first = (word * ITEMS + get_local_id(0)) * WORD_LANES;
  const Spot spot = {along_depth ? first / TILE_DEPTH : first % extent,
                     along_depth ? first % TILE_DEPTH : first / extent};
  return spot;
}

// Past the end of the depth there are zeros. Past that of a side there is a repeat, whose results are not stored.
INLINE void fetch(Word* words, const Factor* factor, long first, int depth, const int extent, const bool along_depth) {
#pragma unroll
  for (int i = 0; i < WORDS_EACH(extent); ++i) {
    const Spot spot = spot_of(i, extent, along_depth);
    const int side = min(spot.side, factor->sides - (along_depth ? 1 : WORD_LANES));
    global const Input* own = factor->corner + (along_depth ? side * factor->side_stride + spot.depth
                                                            : side + spot.depth * factor->depth_stride);
    own += along_depth ? first : first * factor->depth_stride;
    words[i].bits = spot.depth < depth ? *(global const WORD*)own : (WORD)(0);
  }
}

INLINE void stage(local Value* slice, const Word* words, const Factor* factor, const int extent,
                  const bool along_depth) {
#pragma unroll
  for (int i = 0; i < WORDS_EACH(extent); ++i) {
    const Spot spot = spot_of(i, extent, along_depth);
    if (extent * TILE_DEPTH < ITEMS * WORD_LANES && (spot.side >= extent || spot.depth >= TILE_DEPTH)) continue;
#pragma unroll
    for (int lane = 0; lane < WORD_LANES; ++lane) {
      slice[spot.depth * PITCH(extent) + spot.side + lane * (along_depth ? PITCH(extent) : 1)] =
          conjugate_if(factor->conjugates, from_input(words[i].at[lane]));
    }
  }
}

// A work-item's rows, or columns, come in fragments, and those of its neighbours lie between them.
INLINE int side_of(int item, int i) { return (i / FRAGMENT_LANES * SIDE + item) * FRAGMENT_LANES + i % FRAGMENT_LANES; }

INLINE void read_fragments(Value* values, local const Value* row, int item, const int count) {
#pragma unroll
  for (int i = 0; i < count; i += FRAGMENT_LANES) {
    const Fragment fragment = {*(local const FRAGMENT*)(row + side_of(item, i))};
#pragma unroll
    for (int lane = 0; lane < FRAGMENT_LANES; ++lane) values[i + lane] = fragment.at[lane];
  }
}

IN_GROUPS(ITEMS) kernel void gemm(GEMM_PARAMETERS) {
  local Value a_slices[2][TILE_DEPTH * PITCH(TILE_ROWS)] __attribute__((aligned(16)));
  local Value b_slices[2][TILE_DEPTH * PITCH(TILE_COLUMNS)] __attribute__((aligned(16)));

  const Tile tile = tile_of(&p, get_group_id(0));
  const long row = tile.row, column = tile.column;
  // PoCL 3.1 miscompiles this return, and a CPU comes here only for integers, whose products are whole.
#ifndef IS_FOR_CPU
  if (!touches(&p, row, column, TILE_ROWS, TILE_COLUMNS)) return;
#endif

  const Product product = PRODUCT_OF(tile.product);
  const Factor left = {product.a + row * p.a.row, p.a.row, p.a.column, min(p.rows - row, (long)TILE_ROWS),
                       p.conjugates_a};
  const Factor right = {product.b + column * p.b.column, p.b.column, p.b.row,
                        min(p.columns - column, (long)TILE_COLUMNS), p.conjugates_b};
  // A warp is 4 rows of 8 work-items, which reads the least of local memory.
  const uint item = get_local_id(0);
  const int down = item / (4 * SIDE) * 4 + item / 8 % 4;
  const int across = item / 32 % (SIDE / 8) * 8 + item % 8;

  Value sums[ROWS_EACH][COLUMNS_EACH] = {0};
  Word a_words[WORDS_EACH(TILE_ROWS)];
  Word b_words[WORDS_EACH(TILE_COLUMNS)];
  fetch(a_words, &left, 0, min(product.depth, (long)TILE_DEPTH), TILE_ROWS, A_ALONG_DEPTH);
  fetch(b_words, &right, 0, min(product.depth, (long)TILE_DEPTH), TILE_COLUMNS, B_ALONG_DEPTH);
  stage(a_slices[0], a_words, &left, TILE_ROWS, A_ALONG_DEPTH);
  stage(b_slices[0], b_words, &right, TILE_COLUMNS, B_ALONG_DEPTH);
  barrier(CLK_LOCAL_MEM_FENCE);
  // The values of the next step are read before this one is multiplied, across the barrier too.
  Value rows[2][ROWS_EACH];
  Value columns[2][COLUMNS_EACH];
  read_fragments(rows[0], a_slices[0], down, ROWS_EACH);
  read_fragments(columns[0], b_slices[0], across, COLUMNS_EACH);
  uint turn = 0;
  for (long next = TILE_DEPTH; next < product.depth + TILE_DEPTH; next += TILE_DEPTH) {
    fetch(a_words, &left, next, min(product.depth - next, (long)TILE_DEPTH), TILE_ROWS, A_ALONG_DEPTH);
    fetch(b_words, &right, next, min(product.depth - next, (long)TILE_DEPTH), TILE_COLUMNS, B_ALONG_DEPTH);
#pragma unroll
    for (int k = 1; k <= TILE_DEPTH; ++k) {
      if (k == TILE_DEPTH) {
        turn ^= 1;
        stage(a_slices[turn], a_words, &left, TILE_ROWS, A_ALONG_DEPTH);
        stage(b_slices[turn], b_words, &right, TILE_COLUMNS, B_ALONG_DEPTH);
        barrier(CLK_LOCAL_MEM_FENCE);
      }
      read_fragments(rows[k % 2], a_slices[turn] + k % TILE_DEPTH * PITCH(TILE_ROWS), down, ROWS_EACH);
      read_fragments(columns[k % 2], b_slices[turn] + k % TILE_DEPTH * PITCH(TILE_COLUMNS), across, COLUMNS_EACH);
#pragma unroll
      for (int i = 0; i < ROWS_EACH; ++i) {
#pragma unroll
        for (int j = 0; j < COLUMNS_EACH; ++j)
          sums[i][j] = fused(rows[1 - k % 2][i], columns[1 - k % 2][j], sums[i][j]);
      }
    }
  }

  if (RUN_LANES > 1 && is_in_runs(&p, &product, row, column, TILE_ROWS, TILE_COLUMNS)) {
#pragma unroll
    for (int i = 0; i < ROWS_EACH; ++i) {
#pragma unroll
      for (int j = 0; j < COLUMNS_EACH; j += RUN_LANES)
        store_run(&p, &product, row + side_of(down, i), column + side_of(across, j), &sums[i][j]);
    }
    return;
  }
#pragma unroll
  for (int i = 0; i < ROWS_EACH; ++i) {
#pragma unroll
    for (int j = 0; j < COLUMNS_EACH; ++j) {
      if (side_of(down, i) >= left.sides || side_of(across, j) >= right.sides) continue;
      store_sum(&p, &product, row + side_of(down, i), column + side_of(across, j), sums[i][j], product.beta, true);
    }
  }
}
