// Scales each axis alone. On its way down, a work-item weighs each row of the source once.
//   METHOD
//   ONE      the sum of the weights, in WORK
#include "image/kernels/sampler.cl"

enum Method { NEAREST, LINEAR, CUBIC, ENLARGED_AREA, PYRAMID };

typedef struct {
  int first;
  Work weights[TAPS];
} Taps;

// `scale` is the source's pixels for each of the result's, and `zoom` is its inverse.
INLINE Taps taps_at(int index, Real scale, Real zoom, int extent, bool is_across) {
  Taps taps;
  float fraction = 0;
  if (METHOD == NEAREST) {
    taps.first = min(floor(index * scale), (Real)(extent - 1));
  } else if (METHOD == ENLARGED_AREA) {
    taps.first = floor(index * scale);
    fraction = max((float)(index + 1 - (taps.first + 1) * zoom), 0.0f);
    fraction -= floor(fraction);
  } else {
    const float centre = (index + (Real)0.5f) * scale - (Real)0.5f;
    taps.first = (int)floor(centre) - (TAPS - 1) / 2;
    fraction = centre - floor(centre);
  }
  if (TAPS == 2 && is_across && (taps.first < 0 || taps.first >= extent - 1)) fraction = taps.first < 0;

  float weights[TAPS];
  interpolate(fraction, weights);
  FOR_TAPS(t) taps.weights[t] = ONE == 1 ? weights[t] : rint(weights[t] * ONE);
#if TAPS == 3
  // Before the start, the pyramid has a mirror, and after the end a copy.
  taps.first = index / 2 - 1;
  taps.weights[0] = index % 2 == 0 && index != 0;
  taps.weights[1] = index % 2 == 0 ? 6 : 4;
  taps.weights[2] = 8 - taps.weights[0] - taps.weights[1];
#endif
  return taps;
}

// The same sum, by a run that lies within the row.
INLINE Taps moved_inside(Taps taps, int extent) {
  Taps moved;
  moved.first = max(min(taps.first, extent - TAPS), 0);
  FOR_TAPS(to) {
    moved.weights[to] = 0;
    FOR_TAPS(t) moved.weights[to] += clamp(taps.first + t, 0, extent - 1) == moved.first + to ? taps.weights[t] : 0;
    if (ONE != 1) moved.weights[to] = (short)moved.weights[to];
  }
  return moved;
}

typedef struct {
  Taps across;
  int next_row;
  Work rows[TAPS][CHANNELS];
} Resizer;

INLINE void start_resizing(Resizer* resizer, const Picture* picture, int x, Real scale, Real zoom) {
  resizer->across = moved_inside(taps_at(x, scale, zoom, picture->frame.width, true), picture->frame.width);
  resizer->next_row = INT_MIN;
  FOR_TAPS(t) { FOR_CHANNELS(c) resizer->rows[t][c] = 0; }
}

INLINE void sample(Resizer* resizer, const Picture* picture, int y, Real scale, Real zoom, Work* sums) {
  const Taps down = taps_at(y, scale, zoom, picture->frame.height, false);
  ROLLED for (int row = max(resizer->next_row, down.first); row < down.first + TAPS; ++row) {
    UNROLLED for (int t = 1; t < TAPS; ++t) { FOR_CHANNELS(c) resizer->rows[t - 1][c] = resizer->rows[t][c]; }
    weigh_run(picture, resizer->across.first, clamp(row, 0, picture->frame.height - 1), resizer->across.weights,
              resizer->rows[TAPS - 1]);
  }
  resizer->next_row = down.first + TAPS;

  FOR_CHANNELS(c) {
#if ONE != 1
    // OpenCV keeps the high halves of products of 16 bits.
    int total = 2;
    FOR_TAPS(t) total += (short)down.weights[t] * (resizer->rows[t][c] >> 4 & SHRT_MAX) >> 16;
    sums[c] = total >> 2;
#else
    sums[c] = TAPS == 1 ? resizer->rows[0][c] : down.weights[0] * resizer->rows[0][c];
    UNROLLED for (int t = 1; t < TAPS; ++t) sums[c] += down.weights[t] * resizer->rows[t][c];
#endif
  }
}
