// Transposes square matrices of runs in place. A work-item exchanges one word of a run with that of its mirror image.
// Each row takes the half of the columns that follow its diagonal, round the end. So every pair is met, and all
// work-items have one.
//   WORD
#include "compute/kernels/grid.cl"

IN_GRID kernel void swap_runs(Grid grid, long pitch, global WORD* data) {
  const Point point = own_point(&grid);
  if (!point.exists) return;
  const Index run = grid.loops[0].extent;
  const Index side = grid.loops[2].extent;
  const Index distance = point.offsets[1];
  const Index row = point.offsets[2];
  const bool wraps = row + distance >= side;
  // Those that lie opposite are met from both ends.
  if (wraps && 2 * distance == side) return;
  const Index column = row + distance - (wraps ? side : 0);

  global WORD* own = data + point.offsets[0] + row * (Index)pitch + column * run;
  global WORD* image = data + point.offsets[0] + column * (Index)pitch + row * run;
  const WORD held = *own;
  *own = *image;
  *image = held;
}
