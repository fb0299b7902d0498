// Changes two vectors together.
//   SWAPS, ROTATES   with neither, it is the modified rotation
#include "blas/kernels/elements.cl"
#include "compute/kernels/grid.cl"

bool have_same_bits(Output a, Output b) {
  const union {
    Output element;
    ushort parts[sizeof(Output) / 2];
  } first = {a}, second = {b};
  bool same = true;
#pragma unroll
  for (int i = 0; i < sizeof(Output) / 2; ++i) same &= first.parts[i] == second.parts[i];
  return same;
}

IN_GRID kernel void change_pairs(Grid grid, global Output* x, global Output* y, Part c, Value s,
                                 global const Input* parameters, long offset, long stride) {
  const Point point = own_point(&grid);
  if (!point.exists) return;
  x += point.offsets[0];
  y += point.offsets[1];
  const Output old_x = *x;
  const Output old_y = *y;
  const Value a = from_output(old_x);
  const Value b = from_output(old_y);

#if SWAPS
#ifndef IS_FOR_CPU
  // A store to a line that is still being loaded is slow. This makes both stores wait for both loads.
  if (have_same_bits(old_x, old_y)) return;
#endif
  *x = old_y;
  *y = old_x;
#elif ROTATES
  *x = to_output(c * a + scaled(s, b));
  *y = to_output(c * b - scaled(conjugate(s), a));
#else
  // The flag says which entries are implied.
  const Value flag = from_input(parameters[offset]);
  if (flag == -2) return;
  const Value h11 = flag == 0 ? 1 : from_input(parameters[offset + stride]);
  const Value h21 = flag > 0 ? -1 : from_input(parameters[offset + 2 * stride]);
  const Value h12 = flag > 0 ? 1 : from_input(parameters[offset + 3 * stride]);
  const Value h22 = flag == 0 ? 1 : from_input(parameters[offset + 4 * stride]);
  *x = to_output(h11 * a + h12 * b);
  *y = to_output(h21 * a + h22 * b);
#endif
}
