// A convolution as a product: a row for each pixel of the result, and a column for each output. LANES work-items have
// ROWS rows, and take the panels of a band one after another, with their sums in registers.
//   x, x_steps, places   the padded input; its steps between places along the batch and three axes; how many there are
//   taps, tap_steps      along three axes. Each reads `run` values `channel_step` apart, and may be several merged
//   IS_LINEAR            the rows are evenly spaced, and there is one tap
//   depth                the words of a panel, for each of its outputs
//   IS_SLICED            on a GPU: a band is one panel, and each of a group's SLICES has a part of every run
#include "nn/kernels/codes.cl"
#include "nn/kernels/fours.cl"

#define WIDTH (VECTORS * LANES)
#define EACH_ROW UNROLLED for (int r = 0; r < ROWS; ++r)
#define EACH_VECTOR UNROLLED for (int v = 0; v < VECTORS; ++v)

typedef x_t Value;

// Of a lane's sum within the panel.
#if WEIGHTS_ARE_IMAGE
#define COLUMN(v) (4 * get_local_id(0) + (v))
#else
#define COLUMN(v) ((v) * LANES + get_local_id(0))
#endif

#if X_IS_IMAGE
#define FOUR_OF_X(i) read_imagef(x_image, (int)((x_offset + (i)) >> 2))
#else
#define FOUR_OF_X(i) FOUR_OF(x, i)
#endif

INLINE long start_of(uint row, PARAMETERS) {
#if IS_LINEAR
  return row * x_steps.s3;
#else
  uint y = carry(&row, places.s2);
  uint z = carry(&y, places.s1);
  const uint image = carry(&z, places.s0);
  return image * x_steps.s0 + z * x_steps.s1 + y * x_steps.s2 + row * x_steps.s3;
#endif
}

typedef struct {
  long starts[ROWS];
  long panel;  // Among those of all groups.
  // Each tile fetches its share of the next band, which so arrives from memory while this one is used.
  global const char* ahead;
  Value scale[VECTORS];
  Value offset[VECTORS];
  Value sums[ROWS][VECTORS];
} Tile;

// Of the channel `first + next`. Those from `first` to it lie in one word.
INLINE void load_weights(Tile* tile, long tap_weights, ulong first, int next, Value w[VECTORS], PARAMETERS) {
  const long at = tap_weights + (BITS ? first / IN_WORD : first + next) * WIDTH;
#if BITS
  const uint shift = (first % IN_WORD + next) * BITS;
  EACH_VECTOR w[v] = (int)((weights(at + COLUMN(v)) >> shift) & LAST_CODE) * tile->scale[v] + tile->offset[v];
#elif WEIGHTS_ARE_IMAGE
  vstore4(read_imagef(weights_image, (int)((at >> 2) + get_local_id(0))), 0, w);
#else
  EACH_VECTOR w[v] = weights(at + COLUMN(v));
#endif
#if PREFETCHES
  prefetch_line_for_later(tile->ahead);
  tile->ahead += ahead_step;
#endif
}

// `at` is the tap's place from the start of a row, and `tap_weights` that of its weights.
INLINE void add_channels(Tile* tile, long at, long tap_weights, long first, long end, PARAMETERS) {
  Value w[VECTORS];
#if X_IN_FOURS
  for (long k = first; k < end; k += 4) {
    float fours[ROWS][4];
    EACH_ROW vstore4(FOUR_OF_X(tile->starts[r] + at + k), 0, fours[r]);
    UNROLLED for (int next = 0; next < 4; ++next) {
      load_weights(tile, tap_weights, k, next, w, ARGUMENTS);
      EACH_ROW EACH_VECTOR tile->sums[r][v] += fours[r][next] * w[v];
    }
  }
#else
  for (long k = first; k < end; ++k) {
    load_weights(tile, tap_weights, k, 0, w, ARGUMENTS);
    EACH_ROW {
      const Value value = x(tile->starts[r] + at + k * channel_step);
      EACH_VECTOR tile->sums[r][v] += value * w[v];
    }
  }
#endif
}

INLINE void add_tap(Tile* tile, long at, long tap, PARAMETERS) {
  const long tap_weights = (tile->panel * depth + tap * ((run + IN_WORD - 1) / IN_WORD)) * WIDTH;
#if IS_SLICED
  const long first = get_local_id(1) * slice_length, end = min(first + slice_length, run);
#else
  const long first = 0, end = run;
#endif
#if BITS
  for (long index = first / block; index * block < end; ++index) {
    EACH_VECTOR {
      tile->scale[v] = scales((tile->panel * blocks + index) * WIDTH + COLUMN(v));
#if HAS_OFFSETS
      tile->offset[v] = offsets((tile->panel * blocks + index) * WIDTH + COLUMN(v));
#else
      tile->offset[v] = -MIDDLE_CODE * tile->scale[v];
#endif
    }
    add_channels(tile, at, tap_weights, max(first, index * block), min(end, (index + 1) * block), ARGUMENTS);
  }
#else
  add_channels(tile, at, tap_weights, first, end, ARGUMENTS);
#endif
}

INLINE void add_taps(Tile* tile, PARAMETERS) {
#if IS_LINEAR
  add_tap(tile, 0, 0, ARGUMENTS);
#else
  for (long z = 0, tap = 0; z < taps.s0; ++z) {
    for (long y = 0; y < taps.s1; ++y) {
      for (long t = 0; t < taps.s2; ++t, ++tap)
        add_tap(tile, z * tap_steps.s0 + y * tap_steps.s1 + t * tap_steps.s2, tap, ARGUMENTS);
    }
  }
#endif
}

KERNEL void convolve(PARAMETERS) {
#if IS_SLICED
  local Value shares[SLICES][ROWS][VECTORS][LANES];
#define RESULT(slice, r, v) shares[slice][r][v][get_local_id(0)]
#else
  Value results[ROWS][VECTORS];
#define RESULT(slice, r, v) results[r][v]
#endif
  uint strip = get_group_id(0);
  uint band = carry(&strip, strips);
  const uint group = carry(&band, bands);
  const long first_row = (long)strip * ROWS;
  const long first_panel = band * band_panels;
  const long end_panel = min(first_panel + band_panels, panels);

  Tile tile;
  EACH_ROW tile.starts[r] = group * group_step + start_of(min(first_row + r, rows - 1), ARGUMENTS);
#if PREFETCHES
  tile.ahead = (global const char*)(weights_memory + (group * panels + end_panel) * depth * WIDTH) +
               strip * band_panels * depth * IN_WORD * ahead_step;
#endif

  for (long panel = first_panel; panel < end_panel; ++panel) {
    tile.panel = group * panels + panel;
    EACH_ROW EACH_VECTOR tile.sums[r][v] = 0;
    add_taps(&tile, ARGUMENTS);

    // From a copy, the formulas can be compiled for one row while the sums stay in registers.
    EACH_ROW EACH_VECTOR RESULT(get_local_id(1), r, v) = tile.sums[r][v];
#if IS_SLICED
    barrier(CLK_LOCAL_MEM_FENCE);
#endif
    NOT_UNROLLED for (long r = SLICES == 1 ? 0 : get_local_id(1); r < min((long)ROWS, rows - first_row); r += SLICES) {
      const Row row = locate(first_row + r, ARGUMENTS);
      EACH_VECTOR {
        Value sum = RESULT(0, r, v);
        for (int slice = 1; slice < SLICES; ++slice) sum += RESULT(slice, r, v);
        const long output = panel * WIDTH + COLUMN(v);
        if (IS_WHOLE || output < outputs) finish(row, group * outputs + output, sum, ARGUMENTS);
      }
    }
  }
}
