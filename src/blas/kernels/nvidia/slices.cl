// Slices of a factor in local memory, and the copies that bring them there while a warp goes on. A slice has so many
// sides, which are rows of the left factor or columns of the right one, and a depth: both are powers of two.
//   ITEMS, INPUT_BYTES
//   COPY_BYTES   4, 8 or 16: the alignment of every line of the factors
#include "blas/kernels/nvidia/warp.cl"

// A line is what is contiguous in the factor. Its padding spreads a fragment over the banks; gemm/mma.cpp has the same.
#define PADDING(along_depth) (INPUT_BYTES == 2 ? 8 : (along_depth) ? 4 : 32 / INPUT_BYTES)
#define PITCH(sides, depth, along_depth) (((along_depth) ? (depth) : (sides)) + PADDING(along_depth))
#define SLICE(sides, depth, along_depth) (((along_depth) ? (sides) : (depth)) * PITCH(sides, depth, along_depth))

#define COPY_LANES (COPY_BYTES / INPUT_BYTES)

// Only whole words can pass by the first cache.
#define COPY_ASYNC(cache, bytes, limit) "cp.async." cache ".shared.global.L2::128B [%0], [%1], " #bytes ", " limit ";"
#define START_COPY(bytes, before, limit, after, operand)                                                         \
  if (bytes == 16) {                                                                                             \
    asm volatile(before COPY_ASYNC("cg", 16, limit) after ::"r"(address_of(to)), "l"(from), operand : "memory"); \
  } else if (bytes == 8) {                                                                                       \
    asm volatile(before COPY_ASYNC("ca", 8, limit) after ::"r"(address_of(to)), "l"(from), operand : "memory");  \
  } else {                                                                                                       \
    asm volatile(before COPY_ASYNC("ca", 4, limit) after ::"r"(address_of(to)), "l"(from), operand : "memory");  \
  }

// What these do not read becomes 0.
INLINE void start_copy_if(bool reads, local Input* to, global const Input* from, const int bytes) {
  START_COPY(bytes, "{ .reg .pred skips; setp.eq.u32 skips, %2, 0;", "skips", "}", "r"((uint)reads));
}

INLINE void start_partial_copy(uint count, local Input* to, global const Input* from) {
  START_COPY(COPY_BYTES, "", "%2", "", "r"(count * INPUT_BYTES));
}

// A matrix, from the corner of a tile on.
typedef struct {
  global const Input* corner;
  long line_stride;
  long depth;
  int sides;  // That the matrix has, of the tile's.
} Factor;

// Beyond the matrix there are zeros.
INLINE void start_slice(local Input* slice, const Factor* factor, long first, const int sides, const int depth,
                        const bool along_depth) {
  const int length = along_depth ? depth : sides, lines = along_depth ? sides : depth;
  const uint copies = length / COPY_LANES;
  const int own_line = (uint)get_local_id(0) / copies;
  const int own_place = (uint)get_local_id(0) % copies * COPY_LANES;
  if (copies * lines < ITEMS && own_line >= lines) return;
  const int depth_left = min(factor->depth - first, (long)depth);
  const int lines_left = (along_depth ? factor->sides : depth_left) - own_line;
  const int places = along_depth ? depth_left : factor->sides;
  global const Input* from =
      factor->corner + own_line * factor->line_stride + own_place + first * (along_depth ? 1 : factor->line_stride);
  slice += own_line * PITCH(sides, depth, along_depth) + own_place;
  const uint step = ITEMS / copies;
  if (places == length) {
#pragma unroll
    for (int line = 0; line < lines; line += step, from += step * factor->line_stride)
      start_copy_if(line < lines_left, slice + line * PITCH(sides, depth, along_depth), from, COPY_BYTES);
    return;
  }
  const uint count = clamp(places - own_place, 0, COPY_LANES);
#pragma unroll 1
  for (int line = 0; line < lines; line += step, from += step * factor->line_stride)
    start_partial_copy(line < lines_left ? count : 0, slice + line * PITCH(sides, depth, along_depth), from);
}

INLINE void end_batch_of_copies(void) { asm volatile("cp.async.commit_group;" ::: "memory"); }

// For all work-items' batches but their latest few.
#define AWAIT_COPIES(pending)                                        \
  asm volatile("cp.async.wait_group %0;" ::"n"(pending) : "memory"); \
  barrier(CLK_LOCAL_MEM_FENCE)
