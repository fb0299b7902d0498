// Counts the bins that the code of a chain gives, for each tile of each image. A group takes some rows of one tile.
//   WIDTH                               of a group
//   BINS
//   IS_LOCAL                            whether a group counts in local memory first
//   TYPES, PARAMETERS, BEFORE, EACH     the code. It sets `counts`, and `bin`, which is negative for none
typedef struct {
  int tiles_across;
  int tiles_down;
  int tile_width;
  int tile_height;
  int parts;
  int part_rows;
} Tiling;

// A lone work-item takes turns among several tables, so that equal neighbours do not wait for one counter.
#define TABLES (WIDTH == 1 && BINS <= 256 ? AT_ONCE : 1)
#define AT_ONCE 4

#define FIND(result, at)      \
  {                           \
    const Offset column = at; \
    EACH result = bin;        \
  }

TYPES

INLINE void count(int bin, local int* own, global int* counts) {
  if (bin < 0) return;
  if (!IS_LOCAL) {
    atomic_inc(&counts[bin]);
  } else if (WIDTH == 1) {
    ++own[bin];
  } else {
    atomic_inc(&own[bin]);
  }
}

__attribute__((reqd_work_group_size(WIDTH, 1, 1))) kernel void histogram(Tiling tiling PARAMETERS) {
  const int lane = WIDTH == 1 ? 0 : get_local_id(0);
  const int tile = get_group_id(0) / tiling.parts;
  const int image = tile / tiling.tiles_across / tiling.tiles_down;
  const int left = tile % tiling.tiles_across * tiling.tile_width;
  const int tile_top = tile / tiling.tiles_across % tiling.tiles_down * tiling.tile_height;
  const int top = tile_top + get_group_id(0) % tiling.parts * tiling.part_rows;
  const int bottom = min(top + tiling.part_rows, tile_top + tiling.tile_height);
  BEFORE
  counts += (long)tile * BINS;

  local int own[IS_LOCAL ? TABLES * BINS : 1];
  if (IS_LOCAL) {
    for (int bin = lane; bin < TABLES * BINS; bin += WIDTH) own[bin] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  const int right = left + tiling.tile_width;
  for (int y = top; y < bottom; ++y) {
    Offset start = left + lane;
    for (; start + (AT_ONCE - 1) * WIDTH < right; start += AT_ONCE * WIDTH) {
      int bins[AT_ONCE];
      UNROLLED for (int i = 0; i < AT_ONCE; ++i) FIND(bins[i], start + i * WIDTH);
      UNROLLED for (int i = 0; i < AT_ONCE; ++i) count(bins[i], own + i % TABLES * BINS, counts);
    }
    for (; start < right; start += WIDTH) {
      int last;
      FIND(last, start);
      count(last, own, counts);
    }
  }
  if (IS_LOCAL) {
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int bin = lane; bin < BINS; bin += WIDTH) {
      int total = 0;
      for (int table = 0; table < TABLES; ++table) total += own[table * BINS + bin];
      if (total != 0) atomic_add(&counts[bin], total);
    }
  }
}
