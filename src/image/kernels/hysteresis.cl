// Marks each weak pixel that touches a strong one, or one that is so marked. From each strong pixel, a search goes
// depth first. It claims a pixel by an atomic operation, and leaves its way back there, so it needs no stack.
// The map has a rim of zeros, and `pitch` is a multiple of 4. Bytes are in the order of a little-endian word.
#include "image/kernels/edge_marks.cl"

// The neighbours are numbered by rows, with the pixel itself as 4, so that 8 less a way is the way back.
INLINE int step_of(int way, int pitch) { return (way / 3 - 1) * pitch + way % 3 - 1; }

#define OWN_WAY 4
#define WAY_BITS 9

// A bit for each neighbour that is weak and no more, and above them the way by which the pixel was reached.
INLINE uint look_around(volatile global const uchar* pixel, int pitch) {
  uint seen = 0;
  UNROLLED for (int way = 0; way < WAY_BITS; ++way) {
    const uchar mark = pixel[step_of(way, pitch)];
    seen |= way == OWN_WAY ? mark >> 4 << WAY_BITS : (mark == WEAK) << way;
  }
  return seen;
}

// A step waits for memory once: it looks around the next pixel while it claims that.
INLINE void search(volatile global uint* words, long start, int pitch) {
  volatile global const uchar* marks = (volatile global const uchar*)words;
  long place = start;
  uint seen = look_around(marks + place, pitch);
  bool has_forked = false;
  while (true) {
    const uint weak = seen % (1 << WAY_BITS);
    if (weak == 0 && (place == start || !has_forked)) return;
    has_forked |= popcount(weak) > 1;
    const int way = weak != 0 ? 31 - clz(weak) : 8 - (seen >> WAY_BITS);
    const long next = place + step_of(way, pitch);
    const int shift = next % 4 * 8;
    const uint before = weak != 0 ? atomic_or(&words[next / 4], REACHED << shift) : 0;
    const uint there = look_around(marks + next, pitch);
    if (before >> shift & REACHED) {
      seen &= ~(1 << way);
      continue;
    }
    if (weak != 0) atomic_or(&words[next / 4], (uint)way << 4 << shift);
    seen = weak != 0 ? there | way << WAY_BITS : there;
    place = next;
  }
}

// A work-item looks through `span` of the `count` words.
kernel void follow_edges(global uint* words, long count, int span, int pitch) {
  const long first = get_global_id(0) * span;
  for (long word = first; word < min(first + span, count); ++word) {
    for (uint strong = words[word] & STRONG * 0x01010101u; strong != 0; strong &= strong - 1)
      search(words, 4 * word + (31 - clz(strong & -strong)) / 8, pitch);
  }
}
