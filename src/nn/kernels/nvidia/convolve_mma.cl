// A convolution as a product on NVIDIA's tensor cores: a row for each pixel of the result, a column for each output,
// and the channels of all taps as the depth. The rows are gathered from the input, with zeros for its padding.
//   x_steps, extents, places, strides, before   along the batch, if they have four, and three axes
//   taps, tap_steps, dilations                  likewise
//   X_LANES                                     so many channels are contiguous, and aligned
//   HAS_TAPS, IS_PADDED
typedef INPUT Input;
typedef float Value;

#include "blas/kernels/nvidia/slices.cl"

// Where its first tap lies, and a bit for each of the taps along each axis that lies outside the input.
typedef struct __attribute__((aligned(8))) {
  int at;
  uint outside;
} Pixel;

typedef struct {
  global const Input* input;
  local const Pixel* pixels;
  uint channels;
  int channel_step;
  uint4 taps;
  int4 tap_steps;
  Factor filters;
} Factors;

INLINE void start_slices(const Factors* f, local Input* a, local Input* b, long first) {
  const uint copies = TILE_DEPTH / X_LANES;
  const uint own_row = (uint)get_local_id(0) / copies, own_place = (uint)get_local_id(0) % copies * X_LANES;
  uint channel = (uint)first + own_place;
  const bool exists = channel < (uint)f->filters.depth;
  uint across = 0, down = 0, deep = 0;
  if (HAS_TAPS) {
    across = channel / f->channels;
    channel -= across * f->channels;
    down = across / f->taps.s2;
    across -= down * f->taps.s2;
    deep = carry(&down, f->taps.s1);
  }
  const int at = channel * f->channel_step + across * f->tap_steps.s2 + down * f->tap_steps.s1 + deep * f->tap_steps.s0;
  const uint tap = IS_PADDED ? 1 << across | 1 << (f->taps.s2 + down) | 1 << (f->taps.s2 + f->taps.s1 + deep) : 0;
  const int pitch = PITCH(TILE_ROWS, TILE_DEPTH, true);
  UNROLLED for (uint row = 0; row < TILE_ROWS; row += ITEMS / copies) {
    const Pixel pixel = f->pixels[row + own_row];
    start_copy_if(exists && (pixel.outside & tap) == 0, a + (row + own_row) * pitch + own_place,
                  f->input + (int)((uint)pixel.at + at), X_LANES * INPUT_BYTES);
  }
  start_slice(b, &f->filters, first, TILE_COLUMNS, TILE_DEPTH, false);
}

#include "blas/kernels/nvidia/pipeline.cl"

INLINE uint taps_outside(int first, int count, int dilation, uint extent) {
  uint bits = 0;
  NOT_UNROLLED for (int tap = 0; tap < count; ++tap) bits |= (uint)((uint)(first + tap * dilation) >= extent) << tap;
  return bits;
}

INLINE Pixel pixel_of(uint row, PARAMETERS) {
  uint y = carry(&row, places.s2);
  uint z = carry(&y, places.s1);
  const uint image = carry(&z, places.s0);
  const int4 first = (int4)(z, y, row, 0) * convert_int4(strides) - convert_int4(before);
  Pixel pixel = {image * x_steps.s0 + first.s0 * x_steps.s1 + first.s1 * x_steps.s2 + first.s2 * x_steps.s3, 0};
  if (IS_PADDED) {
    pixel.outside = taps_outside(first.s2, taps.s2, dilations.s2, extents.s2) |
                    taps_outside(first.s1, taps.s1, dilations.s1, extents.s1) << taps.s2 |
                    taps_outside(first.s0, taps.s0, dilations.s0, extents.s0) << (taps.s2 + taps.s1);
  }
  return pixel;
}

typedef uint Rows;

INLINE uint row_at(const Rows* first, uint place, PARAMETERS) {
  return *first + place < (uint)rows ? *first + place : UINT_MAX;
}

#include "nn/kernels/nvidia/finish_sums.cl"

KERNEL void convolve_mma(PARAMETERS) {
  local Input stages[LOCAL_INPUTS] __attribute__((aligned(128)));
  local Pixel pixels[TILE_ROWS];
  uint column = get_group_id(0);
  uint row = carry(&column, column_tiles);
  const uint group = carry(&row, row_tiles);
  row *= TILE_ROWS;
  column *= TILE_COLUMNS;
  for (uint i = get_local_id(0); i < TILE_ROWS; i += ITEMS)
    pixels[i] = pixel_of(min(row + i, (uint)rows - 1), ARGUMENTS);
  barrier(CLK_LOCAL_MEM_FENCE);

  // A tile may span panels. A work-item always copies the same columns, and so sees only their panel.
  const uint own_place = (uint)get_local_id(0) % (TILE_COLUMNS / COPY_LANES) * COPY_LANES;
  const uint own_panel = (column + own_place) / WIDTH;
  Factors factors = {x_memory + x_offset + group * channels * channel_step,
                     pixels,
                     channels,
                     channel_step,
                     convert_uint4(taps),
                     convert_int4(tap_steps),
                     {weights + ((group * panels + own_panel) * depth - own_panel) * WIDTH + column, WIDTH, depth,
                      min((uint)panels * WIDTH - column, (uint)TILE_COLUMNS)}};
  Sums sums;
  local Value* block = multiply_tile(&sums, &factors, depth, stages);
  finish_sums(&sums, &row, WARP_ROW, column + WARP_COLUMN, group * outputs, block, ARGUMENTS);
}
