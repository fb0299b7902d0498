// The vocabulary of the math library, whose files are templates over float and double (see generic/types.h).
//
// The back end vectorizes these functions across work-items, so they are scalar and free of branches, tables and
// loops, and use only operations that every SIMD instruction set has. What is rare goes to a cold function.
#pragma once

#include "compiler/builtins/generic/types.h"
#include "compiler/builtins/math/constants.h"
#include "compiler/builtins/math/polynomials.h"
#include "compiler/builtins/math/rare.h"

// `a * b + c` within one expression is fused where the hardware can, and must be accurate enough either way.
#pragma OPENCL FP_CONTRACT ON

#define BY_TYPE(forFloat, forDouble) CONCAT(BY_TYPE_, BITS)(forFloat, forDouble)
#define BY_TYPE_32(forFloat, forDouble) (forFloat)
#define BY_TYPE_64(forFloat, forDouble) (forDouble)

#define FRACTION_BITS BY_TYPE(23, 52)
#define BIAS BY_TYPE(127, 1023)
#define EPSILON BY_TYPE(FLT_EPSILON, DBL_EPSILON)
#define LEAST_NORMAL BY_TYPE(FLT_MIN, DBL_MIN)
#define GREATEST BY_TYPE(FLT_MAX, DBL_MAX)
#define SIGN_BIT BY_TYPE(1U << 31, 1UL << 63)
#define FRACTION_MASK BY_TYPE((1U << 23) - 1, (1UL << 52) - 1)

/// With every bit set, selecting it takes one `or`.
#define NOT_A_NUMBER AS(SCALAR, BY_TYPE(~0U, ~0UL))

/// Adding this to a small number rounds it to an integer, which is then in the low bits of the sum.
#define SHIFTER BY_TYPE(0x1.8p23f, 0x1.8p52)

#define TO_BITS(x) AS(U, (T)(x))
#define FROM_BITS(x) AS(T, (U)(x))

/// The value at x of a polynomial of polynomials.h.
#define POLYNOMIAL(name, x) horner(CONCAT(name, BITS), sizeof(CONCAT(name, BITS)) / sizeof(T), x)

/// A function too long to copy into each lane of its vector overloads.
#define OUTLINED BUILTIN __attribute__((noinline))

// Each defines a vector overload that applies the scalar one to every component.
#define UNARY_LANE(lane, name) name(x.lane)
#define UNARY_BY_LANE(name) \
  BUILTIN T name(T x) { return (T)(LANES(N, UNARY_LANE, name)); }
#define BINARY_LANE(lane, name) name(x.lane, y.lane)
#define BINARY_BY_LANE(name, Second) \
  BUILTIN T name(T x, Second y) { return (T)(LANES(N, BINARY_LANE, name)); }

/// Component i of a variable, which may be a scalar.
#define COMPONENT(Element, variable, i) ((private Element*)&(variable))[i]

// Defines name(x, pointer) for one address space, from a scalar `function` that takes a private pointer.
#define WITH_SECOND_RESULT(space, name, function, Element)                   \
  BUILTIN T name(T x, space VECTOR(Element) * pointer) {                     \
    VECTOR(Element) second = 0;                                              \
    _Pragma("unroll") for (int i = 0; i < WIDTH; ++i) {                      \
      Element element;                                                       \
      COMPONENT(SCALAR, x, i) = function(COMPONENT(SCALAR, x, i), &element); \
      COMPONENT(Element, second, i) = element;                               \
    }                                                                        \
    *pointer = second;                                                       \
    return x;                                                                \
  }
