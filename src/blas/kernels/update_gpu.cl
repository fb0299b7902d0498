// A group updates one tile.
#include "blas/kernels/group_tiles.cl"
#include "blas/kernels/update.cl"

// The loads of so many lines go out together.
#define LINES_AT_ONCE 4

INLINE void update_share(UPDATE_PARAMETERS, const Tile* tile, const bool full) {
  Value along[POSITIONS_EACH][TERMS];
#pragma unroll
  for (int j = 0; j < POSITIONS_EACH; ++j) {
    const long position = tile->begin + own_position(j);
#pragma unroll
    for (int term = 0; term < TERMS; ++term)
      along[j][term] =
          conjugate_if(given.conjugates_along, ALONG(term)[full ? position : min(position, tile->end - 1)]);
  }

#pragma unroll 1
  for (int first = 0; first < LINES_EACH; first += LINES_AT_ONCE) {
    Stretch stretches[LINES_AT_ONCE];
    Value down[LINES_AT_ONCE][TERMS];
    Output old[LINES_AT_ONCE][POSITIONS_EACH];
#pragma unroll
    for (int i = 0; i < LINES_AT_ONCE; ++i) {
      const long line = tile->first_line + own_line(first + i);
      stretches[i] = full ? full_stretch(&a, tile, line) : stretch_of(&a, tile, line);
#pragma unroll
      for (int term = 0; term < TERMS; ++term) down[i][term] = DOWN(term, full ? line : min(line, tile->end_line - 1));
#pragma unroll
      for (int j = 0; j < POSITIONS_EACH; ++j) {
        const int position = own_position(j);
        old[i][j] = has(stretches[i], position) ? elements[place_in(&a, stretches[i], position)] : (Output)(0);
      }
    }
#pragma unroll
    for (int i = 0; i < LINES_AT_ONCE; ++i) {
      const long diagonal = tile->first_line + own_line(first + i) - tile->begin;
#pragma unroll
      for (int j = 0; j < POSITIONS_EACH; ++j) {
        const int position = own_position(j);
        Value value = from_output(old[i][j]);
#pragma unroll
        for (int term = 0; term < TERMS; ++term) value = fused(down[i][term], along[j][term], value);
        if (given.has_real_diagonal && position == diagonal) value = from_real(real(value));
        if (has(stretches[i], position)) elements[place_in(&a, stretches[i], position)] = to_output(value);
      }
    }
  }
}

IN_TILES kernel void update(UPDATE_PARAMETERS) {
  const Tile tile = own_tile(&a, given.across);
  if (is_full(&a, &tile)) {
    update_share(a, given, elements, u, v, alpha, second_alpha, &tile, true);
  } else if (tile.begin < tile.end) {
    update_share(a, given, elements, u, v, alpha, second_alpha, &tile, false);
  }
}
