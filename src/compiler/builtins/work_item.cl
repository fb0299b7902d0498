// Work-item functions.
#include "compiler/builtins/overloads.h"

// The primitives take only constants. A constant `dimension` leaves one of the three.
#define BY_DIMENSION(name, primitive, otherwise) \
  BUILTIN size_t name(uint dimension) {          \
    const size_t x = primitive(0);               \
    const size_t y = primitive(1);               \
    const size_t z = primitive(2);               \
    size_t result = otherwise;                   \
    if (dimension == 0) result = x;              \
    if (dimension == 1) result = y;              \
    if (dimension == 2) result = z;              \
    return result;                               \
  }

BY_DIMENSION(get_global_id, __treadle_global_id, 0)
BY_DIMENSION(get_global_offset, __treadle_global_offset, 0)
BY_DIMENSION(get_global_size, __treadle_global_size, 1)
BY_DIMENSION(get_group_id, __treadle_group_id, 0)
BY_DIMENSION(get_num_groups, __treadle_group_count, 1)
BY_DIMENSION(get_local_id, __treadle_local_id, 0)
BY_DIMENSION(get_local_size, __treadle_local_size, 1)
BY_DIMENSION(get_enqueued_local_size, __treadle_enqueued_local_size, 1)

BUILTIN uint get_work_dim(void) { return __treadle_work_dim(); }

BUILTIN size_t get_global_linear_id(void) {
  const size_t x = get_global_id(0) - get_global_offset(0);
  const size_t y = get_global_id(1) - get_global_offset(1);
  const size_t z = get_global_id(2) - get_global_offset(2);
  return (z * get_global_size(1) + y) * get_global_size(0) + x;
}

BUILTIN size_t get_local_linear_id(void) {
  return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
}
