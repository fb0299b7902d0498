// A group multiplies one tile with a vector. Its results are those of gemv_cpu.cl.
#include "blas/kernels/group_tiles.cl"

// Leaves the work-item's share of each line's dot product in `shared`, and that of each position in `sums`.
INLINE void multiply_share(const Lines* a, const Tile* tile, global const Input* elements, global const Value* x,
                           int2 conjugates, local Value* shared, Value* sums, const bool full) {
  // All loads go out before any is needed.
  Stretch lines[LINES_EACH];
  Input loaded[LINES_EACH][POSITIONS_EACH];
#pragma unroll
  for (int i = 0; i < LINES_EACH; ++i) {
    const long line = tile->first_line + own_line(i);
    lines[i] = full ? full_stretch(a, tile, line) : stretch_of(a, tile, line);
#pragma unroll
    for (int j = 0; j < POSITIONS_EACH; ++j) {
      loaded[i][j] = has(lines[i], own_position(j)) ? elements[place_in(a, lines[i], own_position(j))] : (Input)(0);
    }
  }

  Value along[POSITIONS_EACH];
#pragma unroll
  for (int j = 0; j < POSITIONS_EACH; ++j) {
    const long position = tile->begin + own_position(j);
    along[j] = DOTS ? x[full ? position : min(position, tile->end - 1)] : (Value)(0);
    sums[j] = 0;
  }
#pragma unroll
  for (int i = 0; i < LINES_EACH; ++i) {
    const long line = tile->first_line + own_line(i);
    const Value factor = AXPYS ? x[full ? line : min(line, tile->end_line - 1)] : (Value)(0);
    Value dot = 0;
#pragma unroll
    for (int j = 0; j < POSITIONS_EACH; ++j) {
      // An infinity in x must not meet a zero that is not there.
      if (!has(lines[i], own_position(j))) continue;
      dot = fused(conjugate_if(conjugates.s0, from_input(loaded[i][j])), along[j], dot);
      sums[j] = fused(conjugate_if(conjugates.s1, from_input(loaded[i][j])), factor, sums[j]);
    }
    if (DOTS) shared[own_line(i) * (ITEMS_ALONG + 1) + get_local_id(0)] = dot;
  }
}

IN_TILES kernel void gemv_tiles(Lines a, long across, global const Input* elements, global const Value* x,
                                long x_offset, global Value* dots, global Value* axpys, int conjugates_dots,
                                int conjugates_axpys) {
  // The odd pitch spreads the lines over the banks.
  local Value shared[TILE_LINES * (ITEMS_ALONG + 1)];
  const Tile tile = own_tile(&a, across);
  if (tile.begin >= tile.end) return;

  const int2 conjugates = (int2)(conjugates_dots, conjugates_axpys);
  Value sums[POSITIONS_EACH];
  if (is_full(&a, &tile)) {
    multiply_share(&a, &tile, elements, x + x_offset, conjugates, shared, sums, true);
  } else {
    multiply_share(&a, &tile, elements, x + x_offset, conjugates, shared, sums, false);
  }

  const int item = get_local_id(1) * ITEMS_ALONG + get_local_id(0);
#if DOTS
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int line = item; line < tile.end_line - tile.first_line; line += ITEMS) {
    Value dot = 0;
    for (int j = 0; j < ITEMS_ALONG; ++j) dot += shared[line * (ITEMS_ALONG + 1) + j];
    dots[tile.number_in_block * a.count + tile.first_line + line] = dot;
  }
  if (AXPYS) barrier(CLK_LOCAL_MEM_FENCE);
#endif
#if AXPYS
#pragma unroll
  for (int j = 0; j < POSITIONS_EACH; ++j) shared[get_local_id(1) * TILE_LENGTH + own_position(j)] = sums[j];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int position = item; position < TILE_LENGTH; position += ITEMS) {
    Value sum = 0;
    for (int i = 0; i < ITEMS_DOWN; ++i) sum += shared[i * TILE_LENGTH + position];
    axpys[get_group_id(0) * TILE_LENGTH + position] = sum;
  }
#endif
}
