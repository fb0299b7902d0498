// A warp's sums, as the tensor cores leave them, and their way out through local memory, a block at a time. There a
// lane finds neighbouring columns, and the code that ends a product exists once, and not for each register.
//   WARP_ROWS, WARP_COLUMNS, VALUE_BYTES
#include "blas/kernels/nvidia/warp.cl"

// Of each 16 rows by 8 columns, a lane has two neighbours in the row LANE / 4, and the two that lie 8 rows below.
typedef struct {
  Value at[WARP_ROWS / 16][WARP_COLUMNS / 8][4];
} Sums;

#define BLOCK_ROWS 16
#define BLOCK_COLUMNS (128 / VALUE_BYTES)
#define BLOCK_VALUES (BLOCK_ROWS * BLOCK_COLUMNS)
#define BLOCKS_ACROSS (WARP_COLUMNS / BLOCK_COLUMNS)
#define BLOCKS (WARP_ROWS / BLOCK_ROWS * BLOCKS_ACROSS)
#define WORD_VALUES (16 / VALUE_BYTES)

INLINE void clear(Sums* sums) {
#pragma unroll
  for (int i = 0; i < WARP_ROWS / 16; ++i) {
#pragma unroll
    for (int j = 0; j < WARP_COLUMNS / 2; ++j) sums->at[i][j / 4][j % 4] = 0;
  }
}

// Each row has its words in another order, so that neither writing nor reading meets a bank twice.
INLINE local Value* in_block(local Value* block, uint row, uint column) {
  return block + row * BLOCK_COLUMNS + (column ^ (((row & 1) * 5 | (row & 2)) * WORD_VALUES));
}

INLINE void write_pair(local Value* block, uint row, uint column, Value first, Value second) {
#if VALUE_BYTES == 4
  *(local float2*)in_block(block, row, column) = (float2)(first, second);
#elif VALUE_BYTES == 8
  *(local double2*)in_block(block, row, column) = (double2)(first, second);
#else
  *in_block(block, row, column) = first;
  *in_block(block, row, column + 1) = second;
#endif
}

// The blocks are numbered by rows. A register has no index, so there is a branch for each.
INLINE void write_block(local Value* block, const Sums* sums, int wanted) {
  warp_barrier();
#pragma unroll
  for (int number = 0; number < BLOCKS; ++number) {
    if (number != wanted) continue;
#pragma unroll
    for (int j = 0; j < BLOCK_COLUMNS / 8; ++j) {
      const Value* four = sums->at[number / BLOCKS_ACROSS][number % BLOCKS_ACROSS * (BLOCK_COLUMNS / 8) + j];
      write_pair(block, LANE / 4, 8 * j + LANE % 4 * 2, four[0], four[1]);
      write_pair(block, LANE / 4 + 8, 8 * j + LANE % 4 * 2, four[2], four[3]);
    }
    warp_barrier();
  }
}

// `column` and `count` are multiples of a word.
INLINE void read_block(Value* values, local Value* block, uint row, uint column, const int count) {
#pragma unroll
  for (int i = 0; i < count; i += WORD_VALUES) {
    const union {
      uint4 bits;
      Value at[WORD_VALUES];
    } word = {*(local const uint4*)in_block(block, row, column + i)};
#pragma unroll
    for (int lane = 0; lane < WORD_VALUES; ++lane) values[i + lane] = word.at[lane];
  }
}
