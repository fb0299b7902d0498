// The atomic_* functions of OpenCL C 1.1 and the atom_* functions of the extensions. They order no other access.
#include "compiler/builtins/overloads.h"

#define UPDATE(name, builtin, space, type) \
  BUILTIN type name(volatile space type* p, type value) { return builtin((space type*)p, value, __ATOMIC_RELAXED); }

#define ATOMICS_IN(space, prefix, type)                                                                       \
  UPDATE(prefix##_add, __atomic_fetch_add, space, type)                                                       \
  UPDATE(prefix##_sub, __atomic_fetch_sub, space, type)                                                       \
  UPDATE(prefix##_min, __atomic_fetch_min, space, type)                                                       \
  UPDATE(prefix##_max, __atomic_fetch_max, space, type)                                                       \
  UPDATE(prefix##_and, __atomic_fetch_and, space, type)                                                       \
  UPDATE(prefix##_or, __atomic_fetch_or, space, type)                                                         \
  UPDATE(prefix##_xor, __atomic_fetch_xor, space, type)                                                       \
  UPDATE(prefix##_xchg, __atomic_exchange_n, space, type)                                                     \
  BUILTIN type prefix##_inc(volatile space type* p) { return prefix##_add(p, (type)1); }                      \
  BUILTIN type prefix##_dec(volatile space type* p) { return prefix##_sub(p, (type)1); }                      \
  BUILTIN type prefix##_cmpxchg(volatile space type* p, type expected, type value) {                          \
    __atomic_compare_exchange_n((space type*)p, &expected, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED); \
    return expected;                                                                                          \
  }

#define ATOMICS(prefix, type) ATOMICS_IN(global, prefix, type) ATOMICS_IN(local, prefix, type)

ATOMICS(atomic, int)
ATOMICS(atomic, uint)
ATOMICS(atom, int)
ATOMICS(atom, uint)
ATOMICS(atom, long)
ATOMICS(atom, ulong)

#define EXCHANGE_FLOAT(space)                                            \
  BUILTIN float atomic_xchg(volatile space float* p, float value) {      \
    return as_float(atomic_xchg((volatile space int*)p, as_int(value))); \
  }

EXCHANGE_FLOAT(global)
EXCHANGE_FLOAT(local)
