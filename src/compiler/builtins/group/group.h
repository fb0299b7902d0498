// What the templates of sub-group and work-group functions share.
#pragma once

#include "compiler/builtins/generic/types.h"
#include "compiler/builtins/group/operations.h"

/// The type in which the template's elements are combined.
#define OPERAND CONCAT(OPERAND_, KIND)
#define OPERAND_1 SCALAR
#define OPERAND_2 SCALAR
#define OPERAND_3 __typeof__((SCALAR)0 + 0.0f)

#define MINIMUM (KIND == UNSIGNED ? kGroupUnsignedMin : kGroupMin)
#define MAXIMUM (KIND == UNSIGNED ? kGroupUnsignedMax : kGroupMax)

#define DECLARE_COLLECTIVES(type)                                                    \
  COLLECTIVE type __treadle_shuffle(type value, uint lane);                          \
  COLLECTIVE type __treadle_reduce(type value, uint operation);                      \
  COLLECTIVE type __treadle_reduce_clusters(type value, uint operation, uint lanes); \
  COLLECTIVE type __treadle_scan_inclusive(type value, uint operation);              \
  COLLECTIVE type __treadle_scan_exclusive(type value, uint operation);

DECLARE_COLLECTIVES(char)
DECLARE_COLLECTIVES(uchar)
DECLARE_COLLECTIVES(short)
DECLARE_COLLECTIVES(ushort)
DECLARE_COLLECTIVES(int)
DECLARE_COLLECTIVES(uint)
DECLARE_COLLECTIVES(long)
DECLARE_COLLECTIVES(ulong)
DECLARE_COLLECTIVES(float)
DECLARE_COLLECTIVES(double)

#define LANE __treadle_sub_group_lane()
#define LANE_COUNT __treadle_sub_group_width()
