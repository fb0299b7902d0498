// Where a matrix starts, in a batch of three axes.
INLINE long start_of(uint matrix, long4 steps, long4 batch) {
  uint middle = carry(&matrix, batch.s2);
  const uint outer = carry(&middle, batch.s1);
  return outer * steps.s0 + middle * steps.s1 + matrix * steps.s2;
}
