// Gives the results of window.cl, whose definitions it takes, but reads each row once on its way down: a row joins the
// totals of all the windows that have it. STEP_Y is 1.
#include "image/kernels/neighbours.cl"

typedef TOTAL Total;

typedef struct {
  // Of the window whose row with this number came last.
  Total totals[DOWN][CHANNELS];
} Windows;

INLINE void push_row(Windows* windows, const Neighbours* near, TAP_SPACE const Total* taps, int row) {
  FOR_CHANNELS(c) {
    Total values[ACROSS];
    FOR_ACROSS(dx) values[dx] = neighbour(near, row, dx, c);
    UNROLLED for (int dy = DOWN - 1; dy >= 0; --dy) {
      Total total = dy == 0 ? NEUTRAL : windows->totals[dy - 1][c];
      FOR_ACROSS(dx) {
        const Total tap = taps[dy * ACROSS + dx];
        const Total value = values[dx];
        if (!HAS_ZEROS || tap != 0) total = FOLD;
      }
      windows->totals[dy][c] = total;
    }
  }
}

INLINE void start_windows(Windows* windows, const Neighbours* near, TAP_SPACE const Total* taps, int top) {
  UNROLLED for (int dy = 0; dy < DOWN; ++dy) { FOR_CHANNELS(c) windows->totals[dy][c] = 0; }
  FOR_FIRST_ROWS(dy, DOWN - 1) push_row(windows, near, taps, row_of(near, top, dy));
}

INLINE void slide(Windows* windows, const Neighbours* near, TAP_SPACE const Total* taps, int y, Total* totals) {
  push_row(windows, near, taps, row_of(near, y, DOWN - 1));
  FOR_CHANNELS(c) totals[c] = windows->totals[DOWN - 1][c];
}
