// The window of a pixel, with what stands in for the part outside the image.
//   SOURCE           the type of an element
//   CHANNELS         that one work-item sees
//   SPREAD           the channels that lie side by side as columns
//   ACROSS, DOWN     the window's size
//   STEP_X, STEP_Y   from one window to the next
//   BORDER
//   STAYS_NEAR       no window reaches a whole image past an edge
//   AT_EDGES         otherwise no window reaches past the left or the right
typedef SOURCE Source;

#if ACROSS <= 16
#define FOR_ACROSS(dx) UNROLLED for (int dx = 0; dx < ACROSS; ++dx)
#else
#define FOR_ACROSS(dx) for (int dx = 0; dx < ACROSS; ++dx)
#endif

#if ACROSS * DOWN <= (AT_EDGES ? 25 : 49)
#define FOR_DOWN(dy) UNROLLED for (int dy = 0; dy < DOWN; ++dy)
#else
#define FOR_DOWN(dy) ROLLED for (int dy = 0; dy < DOWN; ++dy)
#endif

// Those that a work-item reads before it has a whole window.
#if UNROLLED_ROWS > 1
#define FOR_FIRST_ROWS(dy, count) UNROLLED for (int dy = 0; dy < count; ++dy)
#else
#define FOR_FIRST_ROWS(dy, count) ROLLED for (int dy = 0; dy < count; ++dy)
#endif

#define KEEPS_COLUMNS (AT_EDGES && ACROSS <= 16)

typedef struct {
  global const Source* elements;
  Frame frame;
  int left;
  int above;
  Source outside[CHANNELS];
  Offset x;
  int columns[KEEPS_COLUMNS ? ACROSS : 1];
} Neighbours;

INLINE int stand_in(int index, int extent) {
  return STAYS_NEAR ? within_near(index, extent, BORDER) : within(index, extent, BORDER);
}

// A column or a row is negative if a constant stands in for it.
INLINE Offset find_column(const Neighbours* near, int dx) {
  if (!AT_EDGES) return near->x * STEP_X - (Offset)near->left * SPREAD + dx * SPREAD;
  const int x = near->x;
  return stand_in(x / SPREAD * STEP_X + dx - near->left, near->frame.width) * SPREAD + x % SPREAD;
}

INLINE int row_of(const Neighbours* near, int y, int dy) {
  return stand_in(y * STEP_Y + dy - near->above, near->frame.height);
}

INLINE void locate(Neighbours* near, Offset x) {
  near->x = x;
#if KEEPS_COLUMNS
  FOR_ACROSS(dx) near->columns[dx] = find_column(near, dx);
#endif
}

INLINE Source element_at(global const Source* pixel, Frame frame, int channel) {
#if CHANNELS > 1
  // As a vector, a pixel is taken apart once for all of its channels.
  if (frame.channel == 1) {
    const union {
      JOIN(SOURCE, CHANNELS) vector;
      Source elements[CHANNELS];
    } whole = {JOIN(vload, CHANNELS)(0, pixel)};
    return whole.elements[channel];
  }
#endif
  return pixel[channel * frame.channel];
}

INLINE Source neighbour(const Neighbours* near, int row, int dx, int channel) {
  const Offset column = KEEPS_COLUMNS ? near->columns[dx] : find_column(near, dx);
  const bool is_beside = BORDER == CONSTANT && AT_EDGES && column < 0;
  const bool is_beyond = BORDER == CONSTANT && row < 0;
  const Offset offset = place_in_line(near->frame, is_beside ? 0 : column, is_beyond ? 0 : row, 0);
  const Source inside = element_at(near->elements + offset, near->frame, channel);
  return is_beside | is_beyond ? near->outside[channel] : inside;
}
