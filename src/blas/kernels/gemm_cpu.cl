// A work-item multiplies one tile of C. A block of B stays in the second cache while the panels of A pass it, and the
// micro-kernel keeps ROWS by two vectors of sums in registers.
//   MOST_COLUMNS   of a tile
//   KEPT_ROWS      if C is narrower than the sums, they are kept here, for tiles of at most so many rows; or else 0
#include "blas/kernels/panels.cl"
#include "compute/kernels/caches.cl"

typedef struct {
  Vector at[ROWS][2];
} Sums;

INLINE void multiply_panels(Sums* out, const Value* a, const Vector* b, long depth, const int rows, const int vectors) {
  Sums sums = {0};
  // With more steps at once, their loads would push sums out of the registers.
#pragma unroll(2 / PARTS)
  for (long k = 0; LIKELY(k < depth); ++k) {
#pragma unroll
    for (int part = 0; part < PARTS; ++part) {
#pragma unroll
      for (int row = 0; row < rows; ++row) {
        const Part factor = ((const Part*)(a + A_PLACE(row, k)))[part];
#pragma unroll
        for (int i = 0; i < vectors; ++i) sums.at[row][i] += factor * b[k * B_STEP + 2 * part + i];
      }
    }
  }
#pragma unroll
  for (int row = 0; row < rows; ++row) {
#pragma unroll
    for (int i = 0; i < vectors; ++i) out->at[row][i] = sums.at[row][i];
  }
}

// Smaller forms serve the edges.
INLINE void multiply_rows(Sums* out, const Value* a, const Vector* b, long depth, int rows, const int vectors) {
  if (rows > 2 * ROW_STEP) {
    multiply_panels(out, a, b, depth, ROWS, vectors);
  } else if (rows > ROW_STEP) {
    multiply_panels(out, a, b, depth, 2 * ROW_STEP, vectors);
  } else {
    multiply_panels(out, a, b, depth, ROW_STEP, vectors);
  }
}

INLINE void multiply_any(Sums* out, const Value* a, const Vector* b, long depth, int rows, int columns) {
  if (columns > LANES) {
    multiply_rows(out, a, b, depth, rows, 2);
  } else {
    multiply_rows(out, a, b, depth, rows, 1);
  }
}

// The rows and columns of C that the micro-kernel makes at once.
typedef struct {
  long row, column;
  int rows, columns;
} Block;

INLINE void prefetch_block(const Problem* p, const Product* product, Block block) {
  global const Output* c = product->c + block.row * p->c.row + block.column * p->c.column;
  for (int row = 0; row < block.rows; ++row, c += p->c.row) {
#pragma unroll
    for (int column = 0; column < COLUMNS; column += LINE / sizeof(Output)) prefetch_line(c + column);
    prefetch_line(c + COLUMNS - 1);
  }
}

INLINE void store_block(const Problem* p, const Product* product, Block block, const Sums* sums, Value beta,
                        bool is_last) {
  const bool has_vectors = p->c.column == 1 && (!HAS_BIAS || (ulong)p->bias.column <= 1) &&
                           lies_within(p, block.row, block.column, block.rows, block.columns);
  const int whole = has_vectors ? block.columns / LANES : 0;
  for (int i = 0; i < whole; ++i) {
    const long column = block.column + i * LANES;
    global Output* c = product->c + block.row * p->c.row + column;
    for (int row = 0; row < block.rows; ++row, c += p->c.row) {
      Vector v = scaled_by(product->alpha, sums->at[row][i]);
      if (!is_zero(beta)) v += scaled_by(beta, load_outputs(c));
      if (is_last && HAS_BIAS) {
        global const Value* bias = product->bias + (block.row + row) * p->bias.row;
        v += p->bias.column == 0 ? spread(*bias) : load_values(bias + column);
      }
      store_outputs(c, is_last ? ACTIVATE(v) : v);
    }
  }
  for (int row = 0; whole * LANES < block.columns && row < block.rows; ++row) {
    for (int column = whole * LANES; column < block.columns; ++column) {
      store_sum(p, product, block.row + row, block.column + column, ((const Value*)sums->at[row])[column], beta,
                is_last);
    }
  }
}

INLINE void add_sums(Sums* sums, const Sums* earlier) {
  for (int row = 0; row < ROWS; ++row) {
    sums->at[row][0] += earlier->at[row][0];
    sums->at[row][1] += earlier->at[row][1];
  }
}

IN_GROUPS(1) kernel void gemm(GEMM_PARAMETERS) {
  const uint tiles = p.row_tiles * p.column_tiles;
  const uint tile = (uint)get_group_id(0) % tiles;
  const Product product = PRODUCT_OF((uint)get_group_id(0) / tiles);
  const long left = tile / (uint)p.row_tiles * p.tile_columns;
  const int columns = min(p.tile_columns, p.columns - left);
  const long corner = tile % (uint)p.row_tiles * p.tile_rows;
  const long top = max(corner, left - p.upper);
  const long bottom = min(min(corner + p.tile_rows, p.rows), left + columns + p.lower);
  if (top >= bottom) return;

  Vector b_panels[MOST_COLUMNS / COLUMNS * DEPTH * B_STEP];
  Value a_panels[A_PANELS * A_PANEL] __attribute__((aligned(LINE)));
  Sums kept[KEPT_ROWS / ROWS * (MOST_COLUMNS / COLUMNS) + 1];
  // Even passes, in whole vectors.
  const long passes = max((product.depth + DEPTH - 1) / DEPTH, 1L);
  const long depth_each = (product.depth + passes * LANES - 1) / (passes * LANES) * LANES;

  for (long first = 0; first == 0 || first < product.depth; first += max(depth_each, 1L)) {
    const int depth = min(depth_each, product.depth - first);
    const bool is_last = first + depth == product.depth;
    pack_b(&p, b_panels, product.b + first * p.b.row + left * p.b.column, depth, columns);

    for (long row = top, panel = 0; row < bottom; row += ROWS, ++panel) {
      if (panel % A_PANELS == 0) {
        pack_a(&p, a_panels, product.a + row * p.a.row + first * p.a.column, depth,
               min((long)A_PANELS * ROWS, bottom - row));
      }
      for (int column = 0; column < columns; column += COLUMNS) {
        const Block block = {row, left + column, min((long)ROWS, bottom - row), min(COLUMNS, columns - column)};
        if (!touches(&p, block.row, block.column, block.rows, block.columns)) continue;
        prefetch_block(&p, &product, block);
        Sums sums;
        multiply_any(&sums, a_panels + panel % A_PANELS * A_PANEL, vector_for(b_panels, column, depth), depth,
                     block.rows, block.columns);
        if (KEPT_ROWS == 0) {
          store_block(&p, &product, block, &sums, first == 0 ? product.beta : from_real(1), is_last);
          continue;
        }
        Sums* earlier = kept + panel * (MOST_COLUMNS / COLUMNS) + column / COLUMNS;
        if (first != 0) add_sums(&sums, earlier);
        if (is_last) {
          store_block(&p, &product, block, &sums, product.beta, true);
        } else {
          *earlier = sums;
        }
      }
    }
  }
}
