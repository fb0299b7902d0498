// vloadN and vstoreN: one access, aligned only as an element is. Programs pass negative offsets, so those
// are signed here.

#if WIDTH == 3

// Clang would access four elements for a vector of three.
#define LOAD(space)                                                          \
  BUILTIN T vload3(size_t offset, const space SCALAR* p) {                   \
    T value;                                                                 \
    __builtin_memcpy(&value, p + (ptrdiff_t)offset * 3, 3 * sizeof(SCALAR)); \
    return value;                                                            \
  }

#define STORE(space)                                                         \
  BUILTIN void vstore3(T value, size_t offset, space SCALAR* p) {            \
    __builtin_memcpy(p + (ptrdiff_t)offset * 3, &value, 3 * sizeof(SCALAR)); \
  }

#elif WIDTH > 1

#define UNALIGNED CONCAT(Unaligned_, T)
typedef T UNALIGNED __attribute__((aligned(sizeof(SCALAR))));

#define LOAD(space)                                               \
  BUILTIN T VECTOR(vload)(size_t offset, const space SCALAR* p) { \
    return ((const space UNALIGNED*)p)[(ptrdiff_t)offset];        \
  }

#define STORE(space)                                                     \
  BUILTIN void VECTOR(vstore)(T value, size_t offset, space SCALAR* p) { \
    ((space UNALIGNED*)p)[(ptrdiff_t)offset] = value;                    \
  }

#endif

#if WIDTH > 1
EACH_SPACE(LOAD)
EACH_WRITABLE_SPACE(STORE)
#undef LOAD
#undef STORE
#endif
