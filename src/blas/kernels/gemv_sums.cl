// Makes each element of y from the results of the tiles, or else straight from the matrix.
//   DOTS, AXPYS      as in gemv_cpu.cl
//   HAS_TILES
//   WIDTH, SHARES    a group has so many elements, and so many work-items for each
#include "blas/kernels/line_tiles.cl"

// Neighbouring work-items read neighbouring values: those of one line of the matrix, or else those for several
// elements.
#define ITEM ((uint)get_local_id(0))
#define OWN_SHARE (HAS_TILES ? ITEM / WIDTH : ITEM % SHARES)
#define OWN_ELEMENT (HAS_TILES ? ITEM % WIDTH : ITEM / SHARES)

// The same as in gemv.cpp.
typedef struct {
  long across, outputs;
  long x_offset, y_offset, y_step;
  int form, conjugates, conjugates_dots, conjugates_axpys;
} Sums;

Value sum_tiles(const Lines* a, long across, global const Value* dots, global const Value* axpys, long i) {
  const long share = SHARES == 1 ? 0 : OWN_SHARE;
  Value sum = 0;
  if (DOTS) {
    const long block = (ulong)i / TILE_LINES;
    const long length = end_of_block(a, block) - begin_of_block(a, block);
    for (long tile = share; tile * TILE_LENGTH < length; tile += SHARES) sum += dots[tile * a->count + i];
  }
  if (AXPYS && first_with(a, i) < end_with(a, i)) {
    for (long block = (ulong)first_with(a, i) / TILE_LINES + share; block * TILE_LINES < end_with(a, i);
         block += SHARES) {
      sum += axpys[block * across * TILE_LENGTH + i - begin_of_block(a, block)];
    }
  }
  return sum;
}

Value sum_elements(const Lines* a, const Sums* s, global const Input* elements, global const Value* x, long i) {
  Value sum = 0;
#if SHARES > 1
#pragma unroll 8
#endif
  for (long position = begin_of(a, i) + OWN_SHARE; DOTS && position < end_of(a, i); position += SHARES) {
    sum = fused(conjugate_if(s->conjugates_dots, from_input(elements[place_of(a, i, position)])), x[position], sum);
  }
  for (long line = first_with(a, i) + OWN_SHARE; AXPYS && line < end_with(a, i); line += SHARES) {
    sum = fused(conjugate_if(s->conjugates_axpys, from_input(elements[place_of(a, line, i)])), x[line], sum);
  }
  return sum;
}

// Unless the matrix is plain, the lines leave out its diagonal.
Value add_diagonal(const Lines* a, const Sums* s, global const Input* elements, global const Value* x, long i,
                   Value sum) {
  if (s->form == PLAIN) return sum;
  if (s->form == UNIT_DIAGONAL) return sum + x[i];
  const Value diagonal = from_input(elements[place_of(a, i, i)]);
  return s->form == HERMITIAN ? sum + real(diagonal) * x[i] : fused(conjugate_if(s->conjugates, diagonal), x[i], sum);
}

IN_GROUPS(WIDTH* SHARES)
kernel void gemv_sums(Lines a, Sums s, global const Input* elements, global const Value* x, global const Value* dots,
                      global const Value* axpys, global Output* y, Value alpha, Value beta) {
  const long i = SHARES == 1 ? get_global_id(0) : get_group_id(0) * WIDTH + OWN_ELEMENT;
  x += s.x_offset;
  Value sum = 0;
  if (i < s.outputs) sum = HAS_TILES ? sum_tiles(&a, s.across, dots, axpys, i) : sum_elements(&a, &s, elements, x, i);

#if SHARES > 1
  local Value shares[SHARES * WIDTH];
  for (uint apart = SHARES / 2; apart > 0; apart /= 2) {
    if (OWN_SHARE >= apart && OWN_SHARE < 2 * apart) shares[ITEM] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (OWN_SHARE < apart) sum += shares[ITEM + apart * (HAS_TILES ? WIDTH : 1)];
  }
  if (OWN_SHARE != 0) return;
#endif

  if (i >= s.outputs) return;
  global Output* own = y + s.y_offset + i * s.y_step;
  *own = to_output(blended(alpha, add_diagonal(&a, &s, elements, x, i, sum), beta, own));
}
