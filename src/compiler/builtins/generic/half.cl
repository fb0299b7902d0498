// vload_half, vstore_half and their relatives.

#if WIDTH == 1
#define LOAD_HALVES(p) *(p)
#define STORE_HALVES(halves, p) *(p) = halves
#else
#define LOAD_HALVES(p) VECTOR(vload)(0, p)
#define STORE_HALVES(halves, p) VECTOR(vstore)(halves, 0, p)
#endif

#define LOAD(space, name, stride)                                \
  BUILTIN T VECTOR(name)(size_t offset, const space half* p) {   \
    return CAST(T, LOAD_HALVES(p + (ptrdiff_t)offset * stride)); \
  }

#define STORE_WITH_MODE(space, name, stride, mode)                             \
  BUILTIN void CONCAT(VECTOR(name), mode)(T x, size_t offset, space half* p) { \
    STORE_HALVES(CONVERT(half, mode)(x), p + (ptrdiff_t)offset * stride);      \
  }

#define STORE(space, name, stride)           \
  STORE_WITH_MODE(space, name, stride, )     \
  STORE_WITH_MODE(space, name, stride, _rte) \
  STORE_WITH_MODE(space, name, stride, _rtz) \
  STORE_WITH_MODE(space, name, stride, _rtp) \
  STORE_WITH_MODE(space, name, stride, _rtn)

// In the aligned forms, a vector of three takes the room of four.
#if BITS == 32
#if WIDTH > 1
BUILTIN VECTOR(half) VECTOR(vload)(size_t offset, const GENERIC half* p);
BUILTIN void VECTOR(vstore)(VECTOR(half) data, size_t offset, GENERIC half* p);
#endif

EACH_SPACE(LOAD, vload_half, WIDTH)
EACH_SPACE(LOAD, vloada_half, vec_step(T))
#endif
EACH_WRITABLE_SPACE(STORE, vstore_half, WIDTH)
EACH_WRITABLE_SPACE(STORE, vstorea_half, vec_step(T))

#undef LOAD_HALVES
#undef STORE_HALVES
