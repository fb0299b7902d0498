// Products of 16-bit factors with wgmma, on Hopper. A group stays on its multiprocessor and takes one tile after
// another. One work-item has the copy engine fetch slices, also while the last tile is stored, and each 128 others
// multiply 64 rows.
//   TILE_ROWS, TILE_COLUMNS, A_ALONG_DEPTH, B_ALONG_DEPTH
//   NARROW                    "f16" or "bf16"
//   SHAPE                     of the instruction
//   SUM_NAMES, SUM_OPERANDS   its registers, as the text and the operands of inline PTX name them
#include "blas/kernels/nvidia/ring.cl"
#include "blas/kernels/nvidia/sums.cl"

#define MULTIPLIERS (2 * TILE_ROWS)
#define ITEMS (MULTIPLIERS + 128)

// A slice is made of squares of 64 lines of 128 bytes, whose words are swizzled in a pattern that repeats every 8
// lines.
#define TILE_DEPTH 64
#define LINE_BYTES 128
#define PATTERN_BYTES (8 * LINE_BYTES)
#define SQUARE_BYTES (64 * LINE_BYTES)
#define A_BYTES (TILE_ROWS * LINE_BYTES)
#define STAGE_BYTES (A_BYTES + TILE_COLUMNS * LINE_BYTES)

typedef struct __attribute__((aligned(128))) {
  uchar room[STAGES * STAGE_BYTES + PATTERN_BYTES];
  Value blocks[MULTIPLIERS / 32][BLOCK_VALUES];
  Ring ring;
} Shared;

INLINE uint stages_in(local const Shared* shared) {
  return (address_of(shared->room) + PATTERN_BYTES - 1) & -PATTERN_BYTES;
}

// Returns the warp's number, in a way that tells the assembler that all lanes have the same.
INLINE uint open_warpgroups(local Shared* shared, treadle_tensor_map a, treadle_tensor_map b) {
  if (get_local_id(0) == MULTIPLIERS)
    asm volatile("prefetch.tensormap [%0]; prefetch.tensormap [%1];" ::"l"(a), "l"(b));
  open_ring(&shared->ring, MULTIPLIERS / 32);
  uint warp;
  asm volatile("shfl.sync.idx.b32 %0, %1, 0, 31, -1;" : "=r"(warp) : "r"(WARP));
  return warp;
}

// The largest tile needs registers from those who do not multiply.
#define LENDS_REGISTERS (TILE_ROWS == 128 && TILE_COLUMNS == 256)

INLINE bool becomes_fetcher(void) {
  if (LENDS_REGISTERS) asm volatile("setmaxnreg.dec.sync.aligned.u32 56;");
  return get_local_id(0) == MULTIPLIERS;
}

INLINE void become_multiplier(void) {
  if (LENDS_REGISTERS) asm volatile("setmaxnreg.inc.sync.aligned.u32 224;");
}

// Of the 16 values of the depth that one instruction takes. See "Matrix Descriptor Format" in the PTX manual.
INLINE ulong descriptor_of(uint slice, const int step, const bool along_depth) {
  const ulong swizzled = 1UL << 62 | (ulong)(PATTERN_BYTES / 16) << 32 | (along_depth ? 1 : SQUARE_BYTES / 16) << 16;
  return swizzled | (slice % (1 << 18) / 16 + step * (along_depth ? 2 : LINE_BYTES));
}

INLINE void start_products(Sums* sums, uint a, uint b) {
  asm volatile("wgmma.fence.sync.aligned;" : SUM_OPERANDS::"memory");
#pragma unroll
  for (int step = 0; step < TILE_DEPTH / 16; ++step) {
    asm volatile("wgmma.mma_async.sync.aligned." SHAPE ".f32." NARROW "." NARROW " {" SUM_NAMES
                 "}, %[a], %[b], 1, 1, 1, %[turns_a], %[turns_b];"
                 : SUM_OPERANDS
                 : [a] "l"(descriptor_of(a, step, A_ALONG_DEPTH)), [b] "l"(descriptor_of(b, step, B_ALONG_DEPTH)),
                   [turns_a] "n"(!A_ALONG_DEPTH), [turns_b] "n"(!B_ALONG_DEPTH));
  }
  asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
}

// The products of one slice are still running when those of the next start.
INLINE void multiply_tile(Sums* sums, int depth, local Shared* shared, Turn* turn, uint warp) {
  local Ring* ring = &shared->ring;
  clear(sums);
  uint previous = 0;
#pragma unroll 1
  for (int done = 0; done < depth; done += TILE_DEPTH, advance(turn)) {
    const uint stage = stages_in(shared) + turn->stage * STAGE_BYTES;
    await_filling(ring, *turn);
    start_products(sums, stage + warp / 4 * SQUARE_BYTES, stage + A_BYTES);
    asm volatile("wgmma.wait_group.sync.aligned 1;" ::: "memory");
    leave_stage(ring, previous, done > 0 && LANE == 0);
    previous = turn->stage;
  }
  asm volatile("wgmma.wait_group.sync.aligned 0;" : SUM_OPERANDS::"memory");
  leave_stage(ring, previous, LANE == 0);
}
