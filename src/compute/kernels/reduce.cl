// Reduces one axis. The outermost loop of the grid cuts it into parts of `span` elements, each with a result of its
// own. It comes after values.cl; fold.hpp describes TOTAL, LIFT, COMBINE, ABSORB and NEUTRAL.
//   INPUT, OUTPUT   the types in memory
//   IS_FIRST        otherwise the inputs are totals
//   DECODE(x)       from an input to a value
//   RESULT          from a total to an output
//   LANES           WIDTH if a row of the group shares a part, or else 1
#include "compute/kernels/caches.cl"
#include "compute/kernels/grid.cl"

typedef TOTAL Total;

// So many loads go out together, also if absorbing has a branch. A CPU would get them in any order, and then fail to
// foresee the next.
#ifdef IS_FOR_CPU
#define AT_ONCE 1
#define BYTES_AHEAD (LANES > 1 ? 4096 : 0)
#else
#define AT_ONCE 4
#define BYTES_AHEAD 0
#endif

// A CPU alone does not fetch far enough ahead, unless absorbing takes only a few instructions.
void prefetch_after(global const INPUT* lanes) {
#pragma unroll
  for (int byte = 0; byte < LANES * (int)sizeof(INPUT); byte += LINE) {
    prefetch_line((global const uchar*)lanes + BYTES_AHEAD + byte);
  }
}

Total total_of(global const INPUT* x, global const INPUT* y, long index) {
#if IS_FIRST
  const Value a = DECODE(*x);
  const Value b = DECODE(*y);
  return LIFT;
#else
  return *x;
#endif
}

Total absorb(Total total, INPUT x, INPUT y, long index) {
#if IS_FIRST
  const Value a = DECODE(x);
  const Value b = DECODE(y);
  return ABSORB;
#else
  return COMBINE(total, x);
#endif
}

IN_GRID kernel void reduce(Grid grid, global const INPUT* x, global const INPUT* y, global OUTPUT* out, long length,
                           long2 strides, long span, long count) {
  const Point point = own_point(&grid);
  const int lane = LANES == 1 ? 0 : get_local_id(0);
  const Index x_step = LANES > 1 && UNIT_STRIDES & 1 ? 1 : strides.x;
  const Index y_step = LANES > 1 && UNIT_STRIDES & 2 ? 1 : strides.y;

  const union {
    ulong words[2];
    Total total;
  } nothing = {{0, 0}};
  Total total = nothing.total;
  if (point.exists) {
    const long start = point.outermost * span;
    const Index own = min(span, length - start);
    x += point.offsets[0];
    y += point.offsets[1];
    const Total first = total_of(x - lane * x_step, y - lane * y_step, start);
    total = NEUTRAL;
    Index done = 0;
    for (; done + AT_ONCE * LANES <= own; done += AT_ONCE * LANES) {
      if (BYTES_AHEAD != 0 && (UNIT_STRIDES & 1) != 0) prefetch_after(x - lane + done);
      if (BYTES_AHEAD != 0 && (UNIT_STRIDES & 2) != 0) prefetch_after(y - lane + done);
      INPUT xs[AT_ONCE], ys[AT_ONCE];
#pragma unroll
      for (int i = 0; i < AT_ONCE; ++i) {
        xs[i] = x[(done + i * LANES) * x_step];
        ys[i] = y[(done + i * LANES) * y_step];
      }
#pragma unroll
      for (int i = 0; i < AT_ONCE; ++i) total = absorb(total, xs[i], ys[i], start + done + i * LANES + lane);
    }
#pragma unroll 1
    for (; done < own; done += LANES) {
      if (done + lane < own) total = absorb(total, x[done * x_step], y[done * y_step], start + done + lane);
    }
  }

#if LANES > 1
  local Total totals[HEIGHT][LANES];
  local Total* row = totals[get_local_id(1)];
  for (int distance = LANES / 2; distance > 0; distance /= 2) {
    if (lane >= distance && lane < 2 * distance) row[lane] = total;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lane < distance) total = COMBINE(total, row[lane + distance]);
  }
#endif
  if (point.exists && lane == 0) out[point.offsets[2]] = RESULT;
}
