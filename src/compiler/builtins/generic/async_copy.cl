// Asynchronous copies and prefetch. The work-items share the copying and do it at once, so an event means nothing,
// and waiting for one is a barrier.

// Vectors of three are copied as vectors of four.
#if WIDTH == 3
#define ELEMENT CONCAT(SCALAR, 4)
#else
#define ELEMENT T
#endif

#define ASYNC_COPY(to, from, toStride, fromStride)                                                                    \
  BUILTIN event_t async_work_group_strided_copy(to T* destination, const from T* source, size_t count, size_t stride, \
                                                event_t event) {                                                      \
    const size_t groupSize = get_local_size(0) * get_local_size(1) * get_local_size(2);                               \
    const size_t id = get_local_linear_id();                                                                          \
    /* Every work-item makes the same number of trips, so that the loop is uniform. */                                \
    for (size_t first = 0; first < count; first += groupSize) {                                                       \
      const size_t i = first + id;                                                                                    \
      if (i < count) ((to ELEMENT*)destination)[i * toStride] = ((const from ELEMENT*)source)[i * fromStride];        \
    }                                                                                                                 \
    return event;                                                                                                     \
  }                                                                                                                   \
  BUILTIN event_t async_work_group_copy(to T* destination, const from T* source, size_t count, event_t event) {       \
    return async_work_group_strided_copy(destination, source, count, 1, event);                                       \
  }

ASYNC_COPY(local, global, 1, stride)
ASYNC_COPY(global, local, stride, 1)

// Only a hint, and one that the processor's own prefetcher does without.
BUILTIN void prefetch(const global T* p, size_t count) {}

#undef ELEMENT
