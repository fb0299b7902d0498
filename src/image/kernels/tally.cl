// Folds the values that the code of a chain gives. A group takes a part of one image, and leaves its totals to the
// host.
//   WIDTH                             of a group
//   COUNT                             of the values of a pixel
//   TOTAL, WIDE                       the types of a work-item's totals, and of a group's
//   NEUTRAL                           the total of nothing
//   BEATS                             < or >, for an extreme. Without it, the totals are sums
//   KEEPS_PLACES                      whether the row and the column where an extreme first is follow it
//   TYPES, PARAMETERS, BEFORE, EACH   the code. It sets `results`, and calls ABSORB for each value
typedef struct {
  int across;
  int down;
  int part_width;
  int part_height;
  int width;
  int height;
} Parts;

typedef TOTAL Total;
typedef WIDE Wide;

#ifdef BEATS
// A NaN never wins.
#define FOLD(total, place, value, at, counts)                                                              \
  {                                                                                                        \
    const bool wins = (counts) & ((value BEATS total) | (KEEPS_PLACES & (value == total) & (at < place))); \
    total = wins ? value : total;                                                                          \
    place = wins ? at : place;                                                                             \
  }
#else
#define FOLD(total, place, value, at, counts) total += (counts) ? value : 0;
#endif

// So many work-items fold each value of a wide group, and then one folds their results.
#define SHARES (WIDTH > 32 ? 16 : 1)

// Declares `total` and `place`. It serves arrays of both types.
#define FOLD_SHARED(totals, places, first, end, step)   \
  Wide total = NEUTRAL;                                 \
  int place = INT_MAX;                                  \
  for (int other = first; other < end; other += step) { \
    const Wide value = totals[other];                   \
    const int at = KEEPS_PLACES ? places[other] : 0;    \
    FOLD(total, place, value, at, true)                 \
  }

#define ABSORB(index, value, counts) FOLD(totals[index], places[index], value, own_place, counts)
#define FOR_VALUES(index) UNROLLED for (int index = 0; index < COUNT; ++index)
#define VISIT(start)                           \
  {                                            \
    const Offset column = (start) + lane;      \
    const int x = column;                      \
    const int own_place = y * parts.width + x; \
    EACH                                       \
  }

TYPES

__attribute__((reqd_work_group_size(WIDTH, 1, 1))) kernel void tally(Parts parts PARAMETERS) {
  const Offset lane = get_local_id(0);
  const uint part = get_group_id(0);
  const int image = part / parts.across / parts.down;
  const int left = part % parts.across * parts.part_width;
  const int top = part / parts.across % parts.down * parts.part_height;
  const int right = min(left + parts.part_width, parts.width);
  const int bottom = min(top + parts.part_height, parts.height);
  BEFORE

  Total totals[COUNT];
  int places[COUNT];
  FOR_VALUES(index) {
    totals[index] = NEUTRAL;
    places[index] = INT_MAX;
  }
#ifdef IS_FOR_CPU
  const int rest = right - (right - left) % WIDTH;
  for (int y = top; y < bottom; ++y) {
    for (Offset start = left; start < rest; start += WIDTH) VISIT(start);
    if (rest + lane < right) VISIT(rest);
  }
#else
  // Down first, so that the loads of several rows go out together.
  for (Offset start = left; start + lane < right; start += WIDTH) {
#pragma unroll 8
    for (int y = top; y < bottom; ++y) VISIT(start);
  }
#endif

  // The odd pitch spreads the values over the banks.
  local Total all_totals[COUNT][WIDTH + 1];
  local int all_places[COUNT][KEEPS_PLACES ? WIDTH + 1 : 1];
  FOR_VALUES(index) {
    all_totals[index][lane] = totals[index];
    if (KEEPS_PLACES) all_places[index][lane] = places[index];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  local Wide share_totals[COUNT * SHARES];
  local int share_places[KEEPS_PLACES ? COUNT * SHARES : 1];
  for (int share = lane; share < COUNT * SHARES; share += WIDTH) {
    FOLD_SHARED(all_totals[share / SHARES], all_places[share / SHARES], share % SHARES, WIDTH, SHARES)
    share_totals[share] = total;
    if (KEEPS_PLACES) share_places[share] = place;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int index = lane; index < COUNT; index += WIDTH) {
    FOLD_SHARED(share_totals, share_places, index * SHARES, (index + 1) * SHARES, 1)
    // A float holds a row or a column exactly, but not their product.
    global Wide* result = results + ((long)part * COUNT + index) * (KEEPS_PLACES ? 3 : 1);
    result[0] = total;
    if (KEEPS_PLACES) {
      result[1] = place == INT_MAX ? -1 : place / parts.width;
      result[2] = place % parts.width;
    }
  }
}
