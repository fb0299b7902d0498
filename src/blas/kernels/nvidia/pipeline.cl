// A group's tile of a product with mma.sync. Of STAGES slices one is multiplied while the others are on their way, as
// the next fragments are.
//   TILE_ROWS, TILE_COLUMNS, TILE_DEPTH, STAGES, A_ALONG_DEPTH, B_ALONG_DEPTH
//   Factors, start_slices(Factors*, local Input* a, local Input* b, long first)   which is called in order of `first`
#include "blas/kernels/nvidia/fragments.cl"
#include "blas/kernels/nvidia/slices.cl"
#include "blas/kernels/nvidia/sums.cl"

#define A_SLICE SLICE(TILE_ROWS, TILE_DEPTH, A_ALONG_DEPTH)
#define STAGE (A_SLICE + SLICE(TILE_COLUMNS, TILE_DEPTH, B_ALONG_DEPTH))
// Afterwards the stages hold each warp's block of sums.
#define BLOCK_INPUTS (ITEMS / 32 * BLOCK_VALUES * VALUE_BYTES / INPUT_BYTES)
#define LOCAL_INPUTS (STAGES * STAGE > BLOCK_INPUTS ? STAGES * STAGE : BLOCK_INPUTS)

// Within the tile.
#define WARP_ROW (WARP / (TILE_COLUMNS / WARP_COLUMNS) * WARP_ROWS)
#define WARP_COLUMN (WARP % (TILE_COLUMNS / WARP_COLUMNS) * WARP_COLUMNS)

typedef struct {
  Fragment left[WARP_ROWS / 16];
  Fragment right[WARP_COLUMNS / 16];
} Step;

INLINE Fragment fragment_of(local const Input* slice, uint side, int depth, const bool is_left) {
  const bool along_depth = is_left ? A_ALONG_DEPTH : B_ALONG_DEPTH;
  const int pitch = PITCH(is_left ? TILE_ROWS : TILE_COLUMNS, TILE_DEPTH, along_depth);
  return load_fragment(slice + (along_depth ? side * pitch + depth : depth * pitch + side), pitch, along_depth,
                       is_left);
}

INLINE void load_step(Step* step, local const Input* stage, int depth) {
#pragma unroll
  for (int i = 0; i < WARP_ROWS / 16; ++i) step->left[i] = fragment_of(stage, WARP_ROW + 16 * i, depth, true);
#pragma unroll
  for (int j = 0; j < WARP_COLUMNS / 16; ++j)
    step->right[j] = fragment_of(stage + A_SLICE, WARP_COLUMN + 16 * j, depth, false);
}

INLINE void multiply_step(Sums* sums, const Step* step) {
#pragma unroll
  for (int i = 0; i < WARP_ROWS / 16; ++i) {
#pragma unroll
    for (int j = 0; j < WARP_COLUMNS / 8; ++j)
      multiply_fragments(sums->at[i][j], &step->left[i], &step->right[j / 2], j % 2);
  }
}

// Returns the warp's block.
INLINE local Value* multiply_tile(Sums* sums, Factors* factors, long depth, local Input* stages) {
#pragma unroll 1
  for (int stage = 0; stage < STAGES; ++stage) {
    local Input* slices = stages + stage * STAGE;
    if (stage * TILE_DEPTH < depth) start_slices(factors, slices, slices + A_SLICE, stage * TILE_DEPTH);
    end_batch_of_copies();
  }
  clear(sums);
  AWAIT_COPIES(STAGES - 1);
  Step steps[2];
  load_step(&steps[0], stages, 0);

  uint stage = 0;
#pragma unroll 1
  for (long ahead = STAGES * TILE_DEPTH; ahead < depth + STAGES * TILE_DEPTH; ahead += TILE_DEPTH) {
    local Input* slices = stages + stage * STAGE;
#pragma unroll
    for (int step = 1; step < TILE_DEPTH / STEP_DEPTH; ++step) {
      load_step(&steps[step % 2], slices, step * STEP_DEPTH);
      multiply_step(sums, &steps[1 - step % 2]);
    }
    // The last of an even number of steps is in registers, and so its stage is free.
    AWAIT_COPIES(STAGES - 2);
    stage = stage == STAGES - 1 ? 0 : stage + 1;
    load_step(&steps[0], stages + stage * STAGE, 0);
    multiply_step(sums, &steps[1]);
    if (ahead < depth) start_slices(factors, slices, slices + A_SLICE, ahead);
    end_batch_of_copies();
  }
  AWAIT_COPIES(0);
  return (local Value*)stages + WARP * BLOCK_VALUES;
}
