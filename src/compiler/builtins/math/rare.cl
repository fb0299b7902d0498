#include "compiler/builtins/math/math.h"

// Not a template: all is scalar double.
#define SCALAR double
#define BITS 64
#define N
#include "compiler/builtins/math/core/all.inc"

typedef unsigned _BitInt(128) Wide;

/// The magnitude digits 2^exponent.
typedef struct {
  ulong digits;
  int exponent;
} Unpacked;

#define LEAST_EXPONENT (1 - BIAS - FRACTION_BITS)

HELPER Unpacked unpack(double x) {
  const ulong bits = TO_BITS(absolute(x));
  const int field = bits >> FRACTION_BITS;
  const int excess = field > 0 ? field - 1 : 0;
  return (Unpacked){bits - ((ulong)excess << FRACTION_BITS), LEAST_EXPONENT + excess};
}

/// digits 2^exponent, which is representable or overflows.
HELPER double pack(long digits, int exponent) { return scale((double)digits, atMost(exponent, 2000) + SCALE_SHIFTER); }

/// The 64 bits of 2 / pi that follow the first `skipped` of its table.
HELPER Wide bitsOfTwoOverPi(uint skipped) {
  const uint word = skipped / 64;
  return (ulong)(((Wide)kTwoOverPiBits[word] << 64 | kTwoOverPiBits[word + 1]) << (skipped % 64) >> 64);
}

// Payne and Hanek's reduction: of x 2 / pi only two integer bits and the fraction matter, so only 192 bits of 2 / pi
// do.
double2 __reduceHugeAngle(double x) {
  const Unpacked number = unpack(atMost(x, GREATEST));
  const uint skipped = 128 + number.exponent - 2;
  const Wide product = (number.digits * bitsOfTwoOverPi(skipped) << 64) +
                       number.digits * bitsOfTwoOverPi(skipped + 64) +
                       (number.digits * bitsOfTwoOverPi(skipped + 128) >> 64);
  const int quadrant = (product + ((Wide)1 << 125)) >> 126;

  // No double is within 2^-62 of a multiple of pi / 2, so these 126 bits hold enough significant ones.
  const Wide fraction = product << 2;
  const long mask = (1L << 42) - 1;
  const double top = (double)((long)(fraction >> 64) >> 22) * 0x1p-42;
  const double middle = (double)((long)(fraction >> 44) & mask) * 0x1p-84;
  const double bottom = (double)((long)(fraction >> 2) & mask) * 0x1p-126;
  const Pair sum = orderedSum(top, middle);
  const Pair rest = multiply((Pair){sum.high, sum.low + bottom}, (Pair){HALF_PI_1, HALF_PI_2});
  return (double2)(rest.high + rest.low + (x - x), quadrant);
}

double2 __longDivision(double x, double y) {
  if (!(x < INFINITY && y > 0)) return (double2)(NAN, 0);
  if (x < y) return (double2)(x, 0);

  const Unpacked dividend = unpack(x);
  const Unpacked divisor = unpack(y);
  ulong rest = dividend.digits;
  ulong quotient = 0;
  int remaining = dividend.exponent - divisor.exponent;
  do {
    const int step = __builtin_elementwise_min(remaining, 63 - FRACTION_BITS);
    rest <<= step;
    quotient = (quotient << step) + rest / divisor.digits;
    rest %= divisor.digits;
    remaining -= step;
  } while (remaining > 0);
  return (double2)(pack(rest, divisor.exponent), (int)(quotient % 128));
}

/// The magnitude digits 2^exponent.
typedef struct {
  Wide digits;
  int exponent;
} WideNumber;

/// The same nonzero number, with bit 126 as its leading one.
HELPER WideNumber normalized(Wide digits, int exponent) {
  const int shift = __builtin_clzg(digits) - 1;
  return (WideNumber){digits << shift, exponent - shift};
}

/// The digits of x for a greater exponent. The last is set if any set digit is lost, which is all that rounding needs.
HELPER Wide digitsAt(WideNumber x, int exponent) {
  const int shift = __builtin_elementwise_min(exponent - x.exponent, 127);
  const Wide kept = x.digits >> shift;
  return kept | (kept << shift != x.digits);
}

HELPER double roundToDouble(WideNumber x) {
  const int exponent = __builtin_elementwise_max(x.exponent + 126 - FRACTION_BITS, LEAST_EXPONENT);
  const ulong quarters = digitsAt(x, exponent - 2);
  const ulong odd = quarters >> 2 & 1;
  return pack((quarters + 1 + odd) >> 2, exponent);
}

double __integerFma(double a, double b, double c) {
  if (!isFiniteNonzero(a) || !isFiniteNonzero(b)) return a * b + c;
  if (c == 0) return a * b;
  if (!isFiniteNonzero(c)) return c + c;

  const Unpacked first = unpack(a);
  const Unpacked second = unpack(b);
  const Unpacked third = unpack(c);
  const WideNumber product = normalized((Wide)first.digits * second.digits, first.exponent + second.exponent);
  const WideNumber addend = normalized(third.digits, third.exponent);

  // One more than either, to leave room for a carry.
  const int exponent = __builtin_elementwise_max(product.exponent, addend.exponent) + 1;
  const Wide p = digitsAt(product, exponent);
  const Wide q = digitsAt(addend, exponent);
  const ulong productSign = TO_BITS(a) ^ TO_BITS(b);
  const bool opposite = (productSign ^ TO_BITS(c)) & SIGN_BIT;
  const Wide sum = !opposite ? p + q : p > q ? p - q : q - p;
  if (sum == 0) return 0;
  return flipSign(roundToDouble(normalized(sum, exponent)), p > q ? productSign : TO_BITS(c));
}
