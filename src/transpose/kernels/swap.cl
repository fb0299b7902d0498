// Transposes square matrices of runs in place. A group exchanges a square tile of runs with its mirror image, through
// local memory, so that it reads and writes whole rows of both. A long run is shared by several groups, in pieces.
//   WORD, ITEMS
//   WORDS_EACH   of one tile, for each work-item

// The same as in swap.cpp.
typedef struct {
  long start, batch_pitch, pitch, run;
  uint side, between, tile_side, tiles, piece, pieces;
} Swap;

uint take_digit(uint* number, uint base) {
  const uint digit = *number % base;
  *number /= base;
  return digit;
}

__attribute__((reqd_work_group_size(ITEMS, 1, 1))) kernel void swap_runs(Swap s, global WORD* data) {
  local WORD staged[2][ITEMS * WORDS_EACH];
  uint group = get_group_id(0);
  const long first_word = (long)take_digit(&group, s.pieces) * s.piece;
  // Each row of tiles takes the half of the columns that follow its diagonal, round the end.
  const uint distance = take_digit(&group, s.tiles / 2 + 1);
  const uint tile_row = take_digit(&group, s.tiles);
  // Those that lie opposite are met from both ends.
  if (2 * distance == s.tiles && tile_row >= distance) return;
  const uint corner[2] = {tile_row * s.tile_side, (tile_row + distance) % s.tiles * s.tile_side};
  data += s.start + first_word + take_digit(&group, s.between) * s.run * s.side;
  data += group * s.batch_pitch;

  bool exists[2][WORDS_EACH];
  long places[2][WORDS_EACH];
  WORD words[2][WORDS_EACH];
  uint mirrored[WORDS_EACH];
#pragma unroll
  for (int i = 0; i < WORDS_EACH; ++i) {
    uint row = i * ITEMS + get_local_id(0);
    const uint word = take_digit(&row, s.piece);
    const uint column = take_digit(&row, s.tile_side);
    mirrored[i] = (column * s.tile_side + row) * s.piece + word;
#pragma unroll
    for (int tile = 0; tile < 2; ++tile) {
      const uint down = corner[tile] + row;
      const uint across = corner[1 - tile] + column;
      exists[tile][i] = row < s.tile_side && first_word + word < s.run && max(down, across) < s.side;
      places[tile][i] = down * s.pitch + across * s.run + word;
      words[tile][i] = exists[tile][i] ? data[places[tile][i]] : (WORD)(0);
    }
  }
#pragma unroll
  for (int i = 0; i < 2 * WORDS_EACH; ++i) {
    if (exists[i % 2][i / 2]) staged[1 - i % 2][mirrored[i / 2]] = words[i % 2][i / 2];
  }
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#pragma unroll
  for (int i = 0; i < 2 * WORDS_EACH; ++i) {
    if (exists[i % 2][i / 2]) data[places[i % 2][i / 2]] = staged[i % 2][i / 2 * ITEMS + get_local_id(0)];
  }
}
