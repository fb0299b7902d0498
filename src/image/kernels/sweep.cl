// Gives each work-item a piece of a column, and runs the code of a chain for each of its pixels.
//   WIDTH, HEIGHT                            of a group
//   ROWS                                     of a piece
//   UNROLLED_ROWS                            so that the loads of so many go out together
//   AT_EDGES                                 whether the columns may have a gap
//   TYPES, PARAMETERS, BEFORE, EACH, AFTER   the code
typedef struct {
  int groups_across;
  int groups_down;
  int last_start;
  int count;
  int rows;
  int first;
  int gap_at;
  int gap;
} Columns;

TYPES

__attribute__((reqd_work_group_size(WIDTH, HEIGHT, 1))) kernel void sweep(Columns columns PARAMETERS) {
  const uint group = get_group_id(0);
  const uint line = group / columns.groups_across;
  const int image = line / columns.groups_down;
  const Offset index =
      min((int)(group - line * columns.groups_across) * WIDTH, columns.last_start) + (Offset)get_local_id(0);
  const int band = (int)(line - image * columns.groups_down) * HEIGHT + (HEIGHT == 1 ? 0 : (int)get_local_id(1));
  const int top = band * ROWS;
  if (top >= columns.rows || (int)index >= columns.count) return;

  const Offset column = columns.first + index + (AT_EDGES && (int)index >= columns.gap_at ? columns.gap : 0);
  const int x = column;
  const int bottom = ROWS == 1 ? top + 1 : min(top + ROWS, columns.rows);
  BEFORE
#if UNROLLED_ROWS > 1
#pragma unroll UNROLLED_ROWS
#endif
  for (int y = top; y < bottom; ++y) {
    EACH
  }
  AFTER
}
