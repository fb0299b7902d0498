// What every kernel for images starts with.
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double Real;
#else
typedef float Real;
#endif

// So that constants reach into a function, and its arrays stay in registers.
#define INLINE static inline __attribute__((always_inline))
#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)
#define UNROLLED _Pragma("unroll")
#define ROLLED _Pragma("unroll 1")
#define FOR_CHANNELS(c) UNROLLED for (int c = 0; c < CHANNELS; ++c)

// Where a batch lies in its buffer. All distances are in elements.
typedef struct {
  long start;
  long image;
  int row;
  int pixel;
  int channel;
  int width;
  int height;
} Placement;

// One image, with those strides made constant that the host chose to.
typedef struct {
  int row;
  int pixel;
  int channel;
  int width;
  int height;
} Frame;

INLINE long start_of(Placement batch, int image) { return batch.start + image * batch.image; }

INLINE Frame frame_of(Placement batch, int pixel, int channel) {
  const Frame frame = {batch.row, pixel, channel, batch.width, batch.height};
  return frame;
}

INLINE int place(Frame frame, int x, int y, int channel) {
  return y * frame.row + x * frame.pixel + channel * frame.channel;
}

// The same, for a column that goes up with the work-item's id. In 64 bits, a CPU's compiler need not fear that it wraps
// around between two lanes.
typedef OFFSET Offset;

INLINE Offset place_in_line(Frame frame, Offset column, int y, int channel) {
  return (Offset)y * frame.row + column * frame.pixel + channel * frame.channel;
}

// For generated code, which has `image` and `column`.
#define OPEN(elements, frame, batch, pixel, channel) \
  elements += start_of(batch, image);                \
  const Frame frame = frame_of(batch, pixel, channel)
#define OWN(elements, frame, y, channel) elements[place_in_line(frame, column, y, channel)]

enum Border { CONSTANT, REPLICATE, REFLECT, WRAP, REFLECT_101 };

// The index that stands in for one that may be outside. It is -1 for a constant.
INLINE int within(int index, int extent, enum Border border) {
  if (border == CONSTANT) return (uint)index < (uint)extent ? index : -1;
  if (border == REPLICATE) return clamp(index, 0, extent - 1);
  if ((uint)index < (uint)extent) return index;

  const int period = border == WRAP ? extent : border == REFLECT ? 2 * extent : max(2 * extent - 2, 1);
  if (index < 0) index += period;
  if ((uint)index >= (uint)period) index %= period;
  if (index < 0) index += period;
  return index < extent ? index : period - index - (border == REFLECT);
}

// The same without branches, for an index that is less than an extent outside.
INLINE int within_near(int index, int extent, enum Border border) {
  if (border == CONSTANT || border == REPLICATE) return within(index, extent, border);
  if (border == WRAP) return index + (index < 0 ? extent : 0) - (index >= extent ? extent : 0);
  const int repeats_edge = border == REFLECT;
  return min(max(index, -index - repeats_edge), 2 * extent - 2 + repeats_edge - index);
}
