// The atomic functions of OpenCL C 3.0 and cl_ext_float_atomics. Every scope is served by the widest one.
#include "compiler/builtins/overloads.h"

#define LIST(...) __VA_ARGS__

/// From the form that takes an order, defines the one that also takes a scope and the one that takes neither.
#define OTHER_FORMS(result, name, parameters, arguments)                                    \
  BUILTIN result name##_explicit(LIST parameters, memory_order order, memory_scope scope) { \
    return name##_explicit(LIST arguments, order);                                          \
  }                                                                                         \
  BUILTIN result name(LIST parameters) { return name##_explicit(LIST arguments, memory_order_seq_cst); }

#define OBJECT(space, type) volatile space atomic_##type* object

// A failed exchange alone writes `expected`, which other work-items may be reading.
#define COMPARE_EXCHANGE(expectedSpace, name, space, type, bits)                                                      \
  BUILTIN bool name##_explicit(OBJECT(space, type), expectedSpace type* expected, type desired, memory_order success, \
                               memory_order failure) {                                                                \
    bits found = as_##bits(*expected);                                                                                \
    const bool relaxed = success == memory_order_relaxed && failure == memory_order_relaxed;                          \
    const bool exchanged = relaxed ? EXCHANGE_IF(space bits*, as_##bits(desired), __ATOMIC_RELAXED)                   \
                                   : EXCHANGE_IF(space bits*, as_##bits(desired), __ATOMIC_SEQ_CST);                  \
    if (!exchanged) *expected = as_##type(found);                                                                     \
    return exchanged;                                                                                                 \
  }                                                                                                                   \
  BUILTIN bool name##_explicit(OBJECT(space, type), expectedSpace type* expected, type desired, memory_order success, \
                               memory_order failure, memory_scope scope) {                                            \
    return name##_explicit(object, expected, desired, success, failure);                                              \
  }                                                                                                                   \
  BUILTIN bool name(OBJECT(space, type), expectedSpace type* expected, type desired) {                                \
    return name##_explicit(object, expected, desired, memory_order_seq_cst, memory_order_seq_cst);                    \
  }

#define EXCHANGE_IF(pointer, desired, order) \
  __atomic_compare_exchange_n((pointer)object, &found, desired, false, order, order)

/// What every atomic type has. `bits` is an integer type of its size.
#define ACCESS(space, type, bits)                                                              \
  BUILTIN void atomic_init(OBJECT(space, type), type value) { *(space type*)object = value; }  \
  BUILTIN type atomic_load_explicit(OBJECT(space, type), memory_order order) {                 \
    return as_##type(__atomic_load_n((space bits*)object, order));                             \
  }                                                                                            \
  BUILTIN void atomic_store_explicit(OBJECT(space, type), type value, memory_order order) {    \
    __atomic_store_n((space bits*)object, as_##bits(value), order);                            \
  }                                                                                            \
  BUILTIN type atomic_exchange_explicit(OBJECT(space, type), type value, memory_order order) { \
    return as_##type(__atomic_exchange_n((space bits*)object, as_##bits(value), order));       \
  }                                                                                            \
  OTHER_FORMS(type, atomic_load, (OBJECT(space, type)), (object))                              \
  OTHER_FORMS(void, atomic_store, (OBJECT(space, type), type value), (object, value))          \
  OTHER_FORMS(type, atomic_exchange, (OBJECT(space, type), type value), (object, value))       \
  EACH_WRITABLE_SPACE(COMPARE_EXCHANGE, atomic_compare_exchange_strong, space, type, bits)     \
  EACH_WRITABLE_SPACE(COMPARE_EXCHANGE, atomic_compare_exchange_weak, space, type, bits)

#define FETCH(name, space, type, operand)                                                \
  BUILTIN type name##_explicit(OBJECT(space, type), operand value, memory_order order) { \
    return __##name((space type*)object, (type)value, order);                            \
  }                                                                                      \
  OTHER_FORMS(type, name, (OBJECT(space, type), operand value), (object, value))

#define ARITHMETIC(space, type, operand)        \
  FETCH(atomic_fetch_add, space, type, operand) \
  FETCH(atomic_fetch_sub, space, type, operand) \
  FETCH(atomic_fetch_min, space, type, operand) \
  FETCH(atomic_fetch_max, space, type, operand) \
  FETCH(atomic_fetch_and, space, type, operand) \
  FETCH(atomic_fetch_or, space, type, operand)  \
  FETCH(atomic_fetch_xor, space, type, operand)

#define FLOATING(space, type)                \
  FETCH(atomic_fetch_add, space, type, type) \
  FETCH(atomic_fetch_sub, space, type, type) \
  FETCH(atomic_fetch_min, space, type, type) \
  FETCH(atomic_fetch_max, space, type, type)

// Arithmetic on halves must be visible to the back end, so these are loops.
#define FETCH_HALF(name, space, result)                                               \
  BUILTIN half name##_explicit(OBJECT(space, half), half value, memory_order order) { \
    short found = __atomic_load_n((space short*)object, __ATOMIC_RELAXED);            \
    half old;                                                                         \
    do {                                                                              \
      old = as_half(found);                                                           \
    } while (!EXCHANGE_IF(space short*, as_short((half)(result)), __ATOMIC_SEQ_CST)); \
    return old;                                                                       \
  }                                                                                   \
  OTHER_FORMS(half, name, (OBJECT(space, half), half value), (object, value))

// Clang's table gives the value this type. Calls become ambiguous, so these come after all that make one.
#define STORE_BITS(space, order) __atomic_store_n((space short*)object, *(short*)&value, order)
#define STORE_HALF(space)                                                                                              \
  BUILTIN void atomic_store(OBJECT(space, half), atomic_half value) { STORE_BITS(space, __ATOMIC_SEQ_CST); }           \
  BUILTIN void atomic_store_explicit(OBJECT(space, half), atomic_half value, memory_order order) {                     \
    STORE_BITS(space, order);                                                                                          \
  }                                                                                                                    \
  BUILTIN void atomic_store_explicit(OBJECT(space, half), atomic_half value, memory_order order, memory_scope scope) { \
    STORE_BITS(space, order);                                                                                          \
  }

#define HALF(space)                                                   \
  ACCESS(space, half, short)                                          \
  FETCH_HALF(atomic_fetch_add, space, old + value)                    \
  FETCH_HALF(atomic_fetch_sub, space, old - value)                    \
  FETCH_HALF(atomic_fetch_min, space, fmin((float)old, (float)value)) \
  FETCH_HALF(atomic_fetch_max, space, fmax((float)old, (float)value))

#define FLAG(space)                                                                         \
  BUILTIN bool atomic_flag_test_and_set_explicit(OBJECT(space, flag), memory_order order) { \
    return atomic_exchange_explicit(object, 1, order);                                      \
  }                                                                                         \
  BUILTIN void atomic_flag_clear_explicit(OBJECT(space, flag), memory_order order) {        \
    atomic_store_explicit(object, 0, order);                                                \
  }                                                                                         \
  OTHER_FORMS(bool, atomic_flag_test_and_set, (OBJECT(space, flag)), (object))              \
  OTHER_FORMS(void, atomic_flag_clear, (OBJECT(space, flag)), (object))

// The operands of mixed sign are those of atomic_intptr_t and atomic_uintptr_t.
#define ATOMICS(space)            \
  ACCESS(space, int, int)         \
  ACCESS(space, uint, int)        \
  ACCESS(space, float, int)       \
  ACCESS(space, long, long)       \
  ACCESS(space, ulong, long)      \
  ACCESS(space, double, long)     \
  ARITHMETIC(space, int, int)     \
  ARITHMETIC(space, uint, uint)   \
  ARITHMETIC(space, long, long)   \
  ARITHMETIC(space, ulong, ulong) \
  ARITHMETIC(space, long, ulong)  \
  ARITHMETIC(space, ulong, long)  \
  FLOATING(space, float)          \
  FLOATING(space, double)         \
  HALF(space)                     \
  FLAG(space)

ATOMICS(GENERIC)
ATOMICS(global)
ATOMICS(local)
STORE_HALF(GENERIC)
STORE_HALF(global)
STORE_HALF(local)
