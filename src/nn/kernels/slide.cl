// Pools and depthwise convolutions, with a lane for each channel. A group has `span` pixels of a line and `share`
// channels. It makes PIXELS at once, whose windows overlap, so that along the line TAPS, STRIDE and DILATION are known.
// With RUN_LANES, a GPU's work-item has so many channels of float16 instead, and one span.
#ifdef RUN_LANES
typedef float8 Channels;
#define X_AT(i) vloada_half8(0, (global const half*)(x_memory + x_offset + (i)))
#define WEIGHTS_AT(i) (float8)(*(global const float4*)&weights(i), *(global const float4*)&weights((i) + 4))
#else
typedef x_t Channels;
#define X_AT(i) x(i)
#define WEIGHTS_AT(i) weights(i)
#endif

#if TAPS <= 7
#define EACH_TAP UNROLLED
#else
#define EACH_TAP NOT_UNROLLED
#endif

INLINE void add_line(Channels results[PIXELS], long line, long first, long weight, PARAMETERS) {
  EACH_TAP for (long tap = 0; tap < TAPS; ++tap) {
    UNROLLED for (int pixel = 0; pixel < PIXELS; ++pixel) {
      const long place = first + (pixel * STRIDE + tap * DILATION);
      const bool is_inside = (ulong)place < extents.s2;
      const Channels near = X_AT(line + (is_inside ? place : 0) * steps.s3);
      const Channels value = is_inside ? near : (Channels)(NOTHING);
#if TAKES_MAXIMA
      results[pixel] = MOST(results[pixel], value);
#elif defined(weights)
      results[pixel] += value * WEIGHTS_AT(weight + tap * channels);
#else
      results[pixel] += value;
#endif
    }
  }
}

// The image, and the places along the first two axes.
INLINE uint3 locate_line(uint y, PARAMETERS) {
  uint z = carry(&y, places.s1);
  const uint image = carry(&z, places.s0);
  return (uint3)(image, z, y);
}

INLINE void add_window(Channels results[PIXELS], uint3 line, long first, long channel, PARAMETERS) {
  UNROLLED for (int pixel = 0; pixel < PIXELS; ++pixel) results[pixel] = NOTHING;
  for (long tz = 0; tz < taps.s0; ++tz) {
    const long from_z = line.s1 * strides.s0 + tz * dilations.s0 - before.s0;
    for (long ty = 0; ty < taps.s1 && (ulong)from_z < extents.s0; ++ty) {
      const long from_y = line.s2 * strides.s1 + ty * dilations.s1 - before.s1;
      if ((ulong)from_y >= extents.s1) continue;
      add_line(results, line.s0 * steps.s0 + from_z * steps.s1 + from_y * steps.s2 + channel,
               first * STRIDE - before.s2, (tz * taps.s1 + ty) * TAPS * channels + channel, ARGUMENTS);
    }
  }
}

#ifdef RUN_LANES

KERNEL void slide(PARAMETERS) {
  PLACE(row, item);
  uint run = item;
  uint span_index = carry(&run, (uint)channels / RUN_LANES);
  const uint line = carry(&span_index, spans);
  const long first = span_index * PIXELS;
  Channels results[PIXELS];
  add_window(results, locate_line(line, ARGUMENTS), first, run * RUN_LANES, ARGUMENTS);
  UNROLLED for (int pixel = 0; pixel < PIXELS; ++pixel) {
    float heads[RUN_LANES];
    vstore8(results[pixel], 0, heads);
    if (first + pixel < places.s2)
      finish_run(locate(line * places.s2 + first + pixel, ARGUMENTS), run * RUN_LANES, heads, ARGUMENTS);
  }
}

#else

KERNEL void slide(PARAMETERS) {
  uint share_index = get_group_id(0);
  uint span_index = carry(&share_index, shares);
  const uint line = carry(&span_index, spans);
  const uint3 located = locate_line(line, ARGUMENTS);

  const long end = min((span_index + 1) * span, places.s2);
  const long last_channel = min((share_index + 1) * share, channels);
  for (long first = span_index * span; first < end; first += PIXELS) {
    for (long vector = share_index * share; vector < last_channel; vector += LANES) {
      const long channel = vector + get_local_id(0);
      if (!IS_WHOLE && channel >= channels) continue;
      Channels results[PIXELS];
      add_window(results, located, first, channel, ARGUMENTS);
      UNROLLED for (int pixel = 0; pixel < PIXELS; ++pixel) {
        if (first + pixel < end)
          finish(locate(line * places.s2 + first + pixel, ARGUMENTS), channel, results[pixel], ARGUMENTS);
      }
    }
  }
}

#endif
