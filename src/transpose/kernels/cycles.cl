// Permutes runs in place. A work-item carries one word of a run along one segment of a cycle.
//   WORD, AXES
//   SAVES   it only saves what each open segment needs last, since another segment will overwrite that
#include "compute/kernels/grid.cl"

// So many loads are in flight for each work-item.
#define DEPTH 4

// The same as in cycle_table.hpp.
typedef struct {
  uint slots, axis_count;
  uint source_rotation, target_rotation;
  struct {
    uint extent, stride;
  } axes[16];
} SlotMap;

typedef struct {
  uint head, end;
} Segment;

uint wrapped(const SlotMap* map, uint place) { return min(place, place - map->slots); }

uint source_of(const SlotMap* map, uint slot) {
  uint index = wrapped(map, slot + map->target_rotation);
  uint source = 0;
#pragma unroll
  for (int axis = 0; axis < AXES; ++axis) {
    const uint rest = axis == AXES - 1 ? 0 : index / map->axes[axis].extent;
    source += (index - rest * map->axes[axis].extent) * map->axes[axis].stride;
    index = rest;
  }
  return wrapped(map, source + map->slots - map->source_rotation);
}

IN_GRID kernel void follow_cycles(Grid grid, SlotMap map, global const Segment* segments, uint open, global WORD* data,
                                  global WORD* saved) {
  const Point point = own_point(&grid);
  if (!point.exists) return;
  const Index run = grid.loops[0].extent;
  const Index word = point.offsets[0];
  const uint number = point.outermost;

#if SAVES
  saved[point.offsets[1]] = data[word + (Index)segments[number].end * run];
#else
  const Segment segment = segments[number];
  const WORD last = number < open ? saved[point.offsets[1]] : data[word + (Index)segment.end * run];
  for (uint slot = segment.head;;) {
    uint sources[DEPTH];
    WORD words[DEPTH];
#pragma unroll
    for (int i = 0; i < DEPTH; ++i) {
      sources[i] =
          i > 0 && sources[i - 1] == segment.end ? segment.end : source_of(&map, i > 0 ? sources[i - 1] : slot);
      words[i] = sources[i] == segment.end ? last : data[word + (Index)sources[i] * run];
    }
#pragma unroll
    for (int i = 0; i < DEPTH; ++i) {
      data[word + (Index)slot * run] = words[i];
      if (sources[i] == segment.end) return;
      slot = sources[i];
    }
  }
#endif
}
