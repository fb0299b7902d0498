// A work-item sums one band of rows. A row of the result is the one above it, plus the running sums along the image's.
//   SOURCE, SUM   the types of the elements. Sums of integers are unsigned, and wrap around
//   CHANNELS
typedef SUM Sum;
typedef JOIN(SUM, 16) Sums;

// The elements of the whole pixels in a vector.
#define STEP (16 / CHANNELS * CHANNELS)

// Lane i of the result is lane `from` of `v`, or 0 if that is negative. `from` is an expression of i.
#define MOVED(result, v, from)                                                     \
  {                                                                                \
    Sum given[16], moved[16];                                                      \
    vstore16(v, 0, given);                                                         \
    UNROLLED for (int i = 0; i < 16; ++i) moved[i] = (from) < 0 ? 0 : given[from]; \
    result = vload16(0, moved);                                                    \
  }

// Each has `length` elements.
INLINE void integrate_row(global const SOURCE* source, global const Sum* above, global Sum* row, long length) {
  Sums before = 0;
  long done = 0;
  for (; done + 16 <= length; done += STEP) {
    Sums sums = JOIN(convert_, JOIN(SUM, 16))(vload16(0, source + done));
    Sums others;
    UNROLLED for (int distance = CHANNELS; distance < 16; distance *= 2) {
      MOVED(others, sums, i - distance)
      sums += others;
    }
    vstore16(vload16(0, above + done) + (before + sums), 0, row + done);
    MOVED(others, sums, STEP - CHANNELS + i % CHANNELS)
    before += others;
  }

  Sum along[16];
  vstore16(before, 0, along);
  for (; done < length; done += CHANNELS) {
    FOR_CHANNELS(c) {
      along[c] += source[done + c];
      row[done + c] = above[done + c] + along[c];
    }
  }
}

// The pixels of `source` are dense. `tops` and `out` are contiguous, and `tops` has a row for each band: the one above
// it. The first band has zeros above it.
__attribute__((reqd_work_group_size(1, 1, 1))) kernel void integrate(global const SOURCE* source, Placement batch,
                                                                     global const Sum* tops, global Sum* out, int bands,
                                                                     int band_rows) {
  const int image = get_group_id(0) / bands;
  const int band = get_group_id(0) % bands;
  const long pitch = (batch.width + 1) * CHANNELS;
  source += start_of(batch, image);
  out += image * (batch.height + 1L) * pitch;
  global const Sum* above = band == 0 ? out : tops + (image * (bands + 1L) + band) * pitch;
  for (int index = 0; band == 0 && index < pitch; ++index) out[index] = 0;

  for (int y = band * band_rows; y < min((band + 1) * band_rows, batch.height); ++y) {
    global Sum* row = out + (y + 1) * pitch;
    FOR_CHANNELS(c) row[c] = 0;
    integrate_row(source + y * batch.row, above + CHANNELS, row + CHANNELS, pitch - CHANNELS);
    above = row;
  }
}
