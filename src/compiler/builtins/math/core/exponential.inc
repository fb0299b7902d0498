// Exponentials: the argument is reduced by a multiple n of log 2, and a polynomial's value is scaled by 2^n.

/// e^r, for |r| <= ln 2 / 2.
HELPER T reducedExp(T r) { return (POLYNOMIAL(kExp, r) * r + 1) * r + 1; }

/// 2^r, for |r| <= 1 / 2.
HELPER T reducedExp2(T r) { return POLYNOMIAL(kExp2, r) * r + 1; }

/// e^x 2^power, for a small integer `power`.
HELPER T scaledExp(T x, T power) {
  x = within(x, BY_TYPE(-104.0f, -746.0), BY_TYPE(90.0f, 711.0));
  const T shifted = x * LOG2_E_1 + (SCALE_SHIFTER + power);
  const T n = shifted - (SCALE_SHIFTER + power);
  return scale(reducedExp(x - n * SHORT_LN2_1 - n * SHORT_LN2_2), shifted);
}

/// e^x - 1, but for the sign of zero and the last bit of a subnormal.
HELPER T expMinusOne(T x) {
  x = within(x, -40, BY_TYPE(89.0f, 710.0));
  const T shifted = x * LOG2_E_1 + (SHIFTER + BIAS - 1);
  const T n = shifted - (SHIFTER + BIAS - 1);
  const T high = x - n * SHORT_LN2_1;
  const T low = n * -SHORT_LN2_2;
  const T r = high + low;
  const T reduced = high + (r * r * POLYNOMIAL(kExp, r) + low);
  // 2^n itself may overflow where the result does not.
  const T halfScale = FROM_BITS(TO_BITS(shifted) << FRACTION_BITS);
  return 2 * (halfScale * reduced + (halfScale - 0.5f));
}

/// factor 2^x. Where x.high is out of range, x.low may be anything.
HELPER T exp2Times(Pair x, T factor) {
  const T limit = BY_TYPE(200.0f, 2000.0);
  const T high = within(x.high, -limit, limit);
  const T shifted = high + SCALE_SHIFTER;
  const T r = high - (shifted - SCALE_SHIFTER);
  return scale(reducedExp2(high == x.high ? r + x.low : r) * factor, shifted);
}

HELPER T plainExp2(T x) {
  // Adding -0 changes nothing, and is optimised away.
  return exp2Times((Pair){x, -0.0f}, 1);
}
