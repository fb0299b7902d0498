// Cuts the lines into blocks, and the positions that a block has into tiles. Each block has room for `across` tiles.
//   TILE_LINES, TILE_LENGTH, TILE_ALIGNMENT
#include "blas/kernels/lines.cl"

long begin_of_block(const Lines* a, long block) { return begin_of(a, block * TILE_LINES) & -TILE_ALIGNMENT; }
long end_of_block(const Lines* a, long block) { return end_of(a, min((block + 1) * TILE_LINES, a->count) - 1); }

typedef struct {
  long number_in_block;
  long first_line, end_line;
  long begin, end;
} Tile;

// It is empty if the block has fewer.
Tile own_tile(const Lines* a, long across) {
  const long block = (uint)get_group_id(0) / (uint)across;
  Tile tile;
  tile.number_in_block = get_group_id(0) - block * across;
  tile.first_line = block * TILE_LINES;
  tile.end_line = min(tile.first_line + TILE_LINES, a->count);
  tile.begin = begin_of_block(a, block) + tile.number_in_block * TILE_LENGTH;
  tile.end = min(tile.begin + TILE_LENGTH, end_of_block(a, block));
  return tile;
}

// The part of a line that lies in the tile, counted from the tile's begin.
typedef struct {
  long start;
  int begin, end;
} Stretch;

// Whether all of its lines have all of its positions.
bool is_full(const Lines* a, const Tile* tile) {
  const long last_line = tile->first_line + TILE_LINES - 1;
  return last_line < a->count && begin_of(a, last_line) <= tile->begin &&
         end_of(a, tile->first_line) >= tile->begin + TILE_LENGTH;
}

Stretch full_stretch(const Lines* a, const Tile* tile, long line) {
  const Stretch stretch = {start_of(a, line) + tile->begin * a->step, 0, TILE_LENGTH};
  return stretch;
}

Stretch stretch_of(const Lines* a, const Tile* tile, long line) {
  Stretch stretch = full_stretch(a, tile, line);
  stretch.end = 0;
  if (line < tile->end_line) {
    stretch.begin = clamp(begin_of(a, line), tile->begin, tile->end) - tile->begin;
    stretch.end = clamp(end_of(a, line), tile->begin, tile->end) - tile->begin;
  }
  return stretch;
}
