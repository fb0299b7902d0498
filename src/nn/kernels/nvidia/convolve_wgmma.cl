// A convolution of float16 in two axes on Hopper. A tile is a box of pixels, and the copy engine fetches it for each
// tap from where that tap lies, with zeros for the padding.
//   x_map, weights_map   of (channel, across, down, image), and of (output, depth, panel)
//   extents              of the result: across, down and the images
//   box_bits, boxes      likewise: the logarithms of a box's extents, and how many boxes there are
//   taps, dilations, before   across and down
typedef float Value;

#include "blas/kernels/nvidia/warpgroups.cl"

typedef struct {
  uint x, y, image;
} Rows;

// Neighbouring tiles have the same pixels.
INLINE Rows tile_of(uint number, uint* column, PARAMETERS) {
  uint x = carry(&number, column_tiles);
  uint y = carry(&x, boxes.s0);
  const uint image = carry(&y, boxes.s1);
  *column = number * TILE_COLUMNS;
  const Rows corner = {x << box_bits.s0, y << box_bits.s1, image << box_bits.s2};
  return corner;
}

INLINE uint row_at(const Rows* corner, uint place, PARAMETERS) {
  const uint line = place >> box_bits.s0, image = line >> box_bits.s1;
  const uint x = corner->x + place - (line << box_bits.s0), y = corner->y + line - (image << box_bits.s1);
  const bool exists = x < (uint)extents.s0 && y < (uint)extents.s1 && corner->image + image < (uint)extents.s2;
  return exists ? ((corner->image + image) * (uint)extents.s1 + y) * (uint)extents.s0 + x : UINT_MAX;
}

#include "nn/kernels/nvidia/finish_sums.cl"

INLINE void fetch_tap(local Ring* ring, Turn* turn, uint stages, Rows from, uint column, int first, PARAMETERS) {
  NOT_UNROLLED for (int channel = 0; channel < channels; channel += TILE_DEPTH, advance(turn)) {
    const uint filled = start_filling(ring, *turn, STAGE_BYTES);
    const uint stage = stages + turn->stage * STAGE_BYTES;
    asm volatile(
        "cp.async.bulk.tensor.4d.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1, {%2, %3, %4, %5}], "
        "[%6];"
        :
        : "r"(stage), "l"(x_map), "r"(channel), "r"(from.x), "r"(from.y), "r"(from.image), "r"(filled)
        : "memory");
    UNROLLED for (uint i = 0; i < TILE_COLUMNS / 64; ++i) {
      const uint output = column + 64 * i;
      copy_box(stage + A_BYTES + i * SQUARE_BYTES, weights_map, output % WIDTH, first + channel, output / WIDTH,
               filled);
    }
  }
}

INLINE void fetch_tiles(local Ring* ring, uint stages, PARAMETERS) {
  Turn turn = {0, 0};
  for (uint number = get_group_id(0), column; number < tiles; number += get_num_groups(0)) {
    const Rows corner = tile_of(number, &column, ARGUMENTS);
    NOT_UNROLLED for (int down = 0, first = 0; down < taps.s1; ++down) {
      NOT_UNROLLED for (int across = 0; across < taps.s0; ++across, first += channels) {
        const Rows from = {corner.x + across * dilations.s0 - before.s0, corner.y + down * dilations.s1 - before.s1,
                           corner.image};
        fetch_tap(ring, &turn, stages, from, column, first, ARGUMENTS);
      }
    }
  }
}

KERNEL void convolve_wgmma(PARAMETERS) {
  local Shared shared;
  const uint warp = open_warpgroups(&shared, x_map, weights_map);
  if (warp >= MULTIPLIERS / 32) {
    if (becomes_fetcher()) fetch_tiles(&shared.ring, stages_in(&shared), ARGUMENTS);
  } else {
    become_multiplier();
    Turn turn = {0, 0};
    for (uint number = get_group_id(0), column; number < tiles; number += get_num_groups(0)) {
      Sums sums;
      multiply_tile(&sums, taps.s0 * taps.s1 * channels, &shared, &turn, warp);
      const Rows corner = tile_of(number, &column, ARGUMENTS);
      finish_sums(&sums, &corner, WARP_ROWS * warp, column, 0, shared.blocks[warp], ARGUMENTS);
    }
  }
}
