// Lays weights out as layers/weights.hpp describes. `extents` are those of the groups, panels, taps and words.
#include "nn/kernels/codes.cl"

KERNEL void pack_panels(PARAMETERS) {
  PLACE(row, column);
  uint word = row;
  uint tap = carry(&word, extents.s3);
  uint panel = carry(&tap, extents.s2);
  const uint group = carry(&panel, extents.s1);
  const long output = panel * all_columns + column;
  packed_t whole = 0;
  UNROLLED for (int part = 0; part < IN_WORD; ++part) {
    const long channel = (long)word * IN_WORD + part;
    if (output >= outputs || channel >= channels) continue;
    const source_t value = source((group * outputs + output) * strides.s0 + channel * strides.s1 + tap * strides.s2);
#if BITS
    whole |= (uint)value << (part * BITS);
#else
    whole = value;
#endif
  }
  set_packed(row * all_columns + column, whole);
}
