// The rare paths of the math library, in integer arithmetic. Each serves float through double, which holds it exactly.
#pragma once

#define RARE __attribute__((noinline, cold, const))

/// (r, n) such that x = r + n pi / 2 modulo 2 pi and |r| <= pi / 4, for x >= 1. Infinity gives a NaN.
RARE double2 __reduceHugeAngle(double x);

/// (r, q) such that x = r + q y modulo 128 y and 0 <= r < y, for x, y >= 0. If there is none, a NaN and 0.
RARE double2 __longDivision(double x, double y);

/// a b + c, correctly rounded.
RARE double __integerFma(double a, double b, double c);
