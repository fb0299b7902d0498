// A work-item updates one tile, whose lines are contiguous.
#include "blas/kernels/update.cl"
#include "blas/kernels/vectors.cl"
#include "compute/kernels/caches.cl"

#define AHEAD_BYTES 3072

IN_GROUPS(1) kernel void update(UPDATE_PARAMETERS) {
  const Tile tile = own_tile(&a, given.across);
  if (tile.begin >= tile.end) return;
  for (long line = tile.first_line; line < tile.end_line; ++line) {
    const Stretch own = stretch_of(&a, &tile, line);
    global Output* row = elements + own.start;
    Value down[TERMS];
#pragma unroll
    for (int term = 0; term < TERMS; ++term) down[term] = DOWN(term, line);

    // Stores are much slower if they straddle cache lines.
    const long begin = min(own.begin + (long)(-(size_t)(row + own.begin) / sizeof(Output) % LANES), (long)own.end);
    const long end = begin + (own.end - begin) / LANES * LANES;
    const Stretch next = stretch_of(&a, &tile, line + 1);
    const long gap = (next.start + next.begin) - (own.start + own.end);
    for (long at = begin; at < end; at += LANES) {
      const long ahead = at + AHEAD_BYTES / sizeof(Output);
      prefetch_line_for_later(row + ahead + (ahead < own.end ? 0 : gap));
      Vector sum = load_outputs(row + at);
#pragma unroll
      for (int term = 0; term < TERMS; ++term) {
        sum = fused_by(down[term],
                       conjugate_each_if(given.conjugates_along, load_values(ALONG(term) + tile.begin + at)), sum);
      }
      store_outputs(row + at, sum);
    }
    for (long rest = own.begin; rest < own.end - (end - begin); ++rest) {
      const long at = rest < begin ? rest : rest + (end - begin);
      Value sum = from_output(row[at]);
#pragma unroll
      for (int term = 0; term < TERMS; ++term) {
        sum = fused(down[term], conjugate_if(given.conjugates_along, ALONG(term)[tile.begin + at]), sum);
      }
      row[at] = to_output(sum);
    }
    if (IS_COMPLEX && given.has_real_diagonal && line >= tile.begin && line < tile.end) {
      row[line - tile.begin] = to_output(from_real(real(from_output(row[line - tile.begin]))));
    }
  }
}
