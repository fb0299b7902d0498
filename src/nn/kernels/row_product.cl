// One row times the weights, whose reading and decoding take all of the time. A group has a strip of a panel's outputs,
// VECTORS for each of its LANES, and its SLICES take turns along the channels.
//   WIDTH            of a panel
//   STEP, steps      so many channels are taken at once. They are whole words, and share a scale
//   STEPS_OF_BLOCK
//   HAS_TERNARY      one instruction does both an AND and an OR
//   IS_ON_GPU        a work-item's outputs are neighbours, and it reads them and x in fours
#include "nn/kernels/codes.cl"
#include "nn/kernels/fours.cl"

#define STRIP (VECTORS * LANES)
#define WORDS_AHEAD 1024
#define WORDS (STEP / IN_WORD)
#define EACH_VECTOR UNROLLED for (int v = 0; v < VECTORS; ++v)

// A word of codes travels as the float that has its bits.
#if IS_ON_GPU
#define COLUMN(v) (4 * get_local_id(0) + (v))
#define LOAD(array, at, into) vstore4(FOUR_OF(array, (at) + COLUMN(0)), 0, into)
#else
#define COLUMN(v) ((v) * LANES + get_local_id(0))
#define LOAD(array, at, into) EACH_VECTOR into[v] = as_float(array((at) + COLUMN(v)))
#endif

// Less the middle code, so that sums of both signs do not cancel. A conversion is slower than making the code the whole
// part of a float's mantissa, and subtracting the rest.
INLINE float decode(float word, int index, uint exponents) {
#if BITS
  const int shift = index * BITS % 16;
  const uint codes = as_uint(word) >> (index * BITS - shift);
  const uint mask = LAST_CODE << shift;
  const uint power = (127 + 23 - shift) << 23;
  // The second OR serves several codes. `exponents` is no constant, or the compiler would make it the first.
  const uint bits = HAS_TERNARY ? (codes & mask) | power : (codes | exponents) & (mask | power);
  return as_float(bits) - (as_float(power) + MIDDLE_CODE);
#else
  return word;
#endif
}

INLINE float x_at(long first, int next, PARAMETERS) {
#if IS_ON_GPU
  float four[4];
  vstore4(FOUR_OF(x, first + next / 4 * 4), 0, four);
  return four[next % 4];
#else
  return x(first + next);
#endif
}

// The strip starts at `across` in the panel.
INLINE void add_step(long panel, long across, uint step, float sums[VECTORS], PARAMETERS) {
  float words[WORDS][VECTORS];
  UNROLLED for (int w = 0; w < WORDS; ++w) {
    const long at = ((panel * steps + step) * WORDS + w) * WIDTH + across;
    LOAD(weights, at, words[w]);
    if (!IS_ON_GPU) prefetch_line(weights_memory + weights_offset + at + WORDS_AHEAD);
  }
  float scale[VECTORS];
  EACH_VECTOR scale[v] = 1;
#if BITS
  const long of_block = (panel * blocks + step / STEPS_OF_BLOCK) * WIDTH + across;
  LOAD(scales, of_block, scale);
#endif

  // Two sums for each output, so that fewer additions wait for each other.
  float parts[2][VECTORS] = {{0}};
  float all_x[2] = {0};
  UNROLLED for (int i = 0; i < STEP; ++i) {
    const float value = x_at((long)step * STEP, i, ARGUMENTS);
    EACH_VECTOR parts[i % 2][v] += value * decode(words[i / IN_WORD][v], i % IN_WORD, as_uint(infinity));
    all_x[i % 2] += value;
  }
  EACH_VECTOR sums[v] += (parts[0][v] + parts[1][v]) * scale[v];
#if HAS_OFFSETS
  float offset[VECTORS];
  LOAD(offsets, of_block, offset);
  EACH_VECTOR sums[v] += (all_x[0] + all_x[1]) * (offset[v] + MIDDLE_CODE * scale[v]);
#endif
}

KERNEL void multiply_row(PARAMETERS) {
  const long first_output = get_group_id(0) * STRIP;
  float sums[VECTORS] = {0};
  NOT_UNROLLED for (uint step = SLICES == 1 ? 0 : get_local_id(1); step < (uint)steps; step += SLICES) {
    add_step(first_output / WIDTH, first_output % WIDTH, step, sums, ARGUMENTS);
  }

  local float shares[SLICES][STRIP];
  EACH_VECTOR shares[get_local_id(1)][COLUMN(v)] = sums[v];
  barrier(CLK_LOCAL_MEM_FENCE);
  const Row row = locate(0, ARGUMENTS);
  NOT_UNROLLED for (int done = 0; done < STRIP; done += SLICES * LANES) {
    const int column = done + get_local_id(1) * LANES + get_local_id(0);
    if (column < STRIP && first_output + column < outputs) {
      float sum = 0;
      UNROLLED for (int slice = 0; slice < SLICES; ++slice) sum += shares[slice][column];
      finish(row, first_output + column, sum, ARGUMENTS);
    }
  }
}
