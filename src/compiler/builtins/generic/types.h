// The vocabulary of a template: a file that the build includes once for each element type and width.
//
//   SCALAR  the element type      BITS   its size                   KIND  SIGNED, UNSIGNED or FLOATING
//   WIDTH   1, 2, 3, 4, 8 or 16   N      the same, but empty for 1
#pragma once

#include "compiler/builtins/overloads.h"

#define SIGNED 1
#define UNSIGNED 2
#define FLOATING 3

#define INT_8 char
#define INT_16 short
#define INT_32 int
#define INT_64 long

/// The type of the current width with these elements.
#define VECTOR(element) CONCAT(element, N)

/// The template's type, and the signed and unsigned integer types of its size and width.
#define T VECTOR(SCALAR)
#define S VECTOR(CONCAT(INT_, BITS))
#define U CONCAT(u, S)

/// Reinterprets bits.
#define AS(type, x) __builtin_astype(x, type)

/// Converts as a cast converts scalars, at any width.
#define CAST(type, x) CONCAT(CAST_, WIDTH)(x, type)
#define CAST_1(x, type) ((type)(x))
#define CAST_2 __builtin_convertvector
#define CAST_3 __builtin_convertvector
#define CAST_4 __builtin_convertvector
#define CAST_8 __builtin_convertvector
#define CAST_16 __builtin_convertvector

/// The name of a conversion at the current width: CONVERT(int, _sat)(x).
#define CONVERT(element, suffix) CONCAT(CONCAT(convert_, VECTOR(element)), suffix)

/// The limits of an integer type.
#define IS_SIGNED(type) ((type)(-1) < (type)1)
#define DIGITS(type) (8 * (int)sizeof(type) - IS_SIGNED(type))
#define HIGHEST(type) ((type)(ULONG_MAX >> (64 - DIGITS(type))))
#define LOWEST(type) ((type)~HIGHEST(type))

/// Of the template's floating-point type: a constant rounded to it, and a limit such as MIN or EPSILON.
#define REAL(constant) ((SCALAR)(constant))
#define LIMIT(name) CONCAT(CONCAT(LIMIT_, SCALAR), name)
#define LIMIT_half HALF_
#define LIMIT_float FLT_
#define LIMIT_double DBL_
