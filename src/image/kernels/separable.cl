// Folds each row of a window, and then the results. On its way down, a work-item folds each row once.
//   ROW_TOTAL, TOTAL           the types of the two folds, and of their taps
//   FOLD, NEUTRAL, HAS_ZEROS   as in window.cl
//   ACROSS_SPACE, DOWN_SPACE   where the taps are
#include "image/kernels/neighbours.cl"

typedef ROW_TOTAL RowTotal;
typedef TOTAL Total;

#define NEW_ROWS (STEP_Y < DOWN ? STEP_Y : DOWN)

typedef struct {
  Total totals[DOWN][CHANNELS];
} Rows;

// The oldest row makes way.
INLINE void push_row(Rows* rows, const Neighbours* near, ACROSS_SPACE const RowTotal* taps, int row) {
  FOR_CHANNELS(c) {
    RowTotal total = NEUTRAL;
    FOR_ACROSS(dx) {
      const RowTotal tap = taps[dx];
      const RowTotal value = neighbour(near, row, dx, c);
      if (!HAS_ZEROS || tap != 0) total = FOLD;
    }
    UNROLLED for (int dy = 1; dy < DOWN; ++dy) rows->totals[dy - 1][c] = rows->totals[dy][c];
    rows->totals[DOWN - 1][c] = total;
  }
}

INLINE void start_rows(Rows* rows, const Neighbours* near, ACROSS_SPACE const RowTotal* across, int top) {
  UNROLLED for (int dy = 0; dy < DOWN; ++dy) { FOR_CHANNELS(c) rows->totals[dy][c] = 0; }
  FOR_FIRST_ROWS(dy, DOWN - NEW_ROWS) push_row(rows, near, across, row_of(near, top, dy));
}

INLINE void fold_rows(Rows* rows, const Neighbours* near, ACROSS_SPACE const RowTotal* across,
                      DOWN_SPACE const Total* down, int y, Total* totals) {
  for (int dy = DOWN - NEW_ROWS; dy < DOWN; ++dy) push_row(rows, near, across, row_of(near, y, dy));
  FOR_CHANNELS(c) {
    Total total = NEUTRAL;
    UNROLLED for (int dy = 0; dy < DOWN; ++dy) {
      const Total tap = down[dy];
      const Total value = rows->totals[dy][c];
      if (!HAS_ZEROS || tap != 0) total = FOLD;
    }
    totals[c] = total;
  }
}
