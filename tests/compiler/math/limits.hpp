// std::numeric_limits, which in C++20 does not know half.
#pragma once

#include <limits>

namespace treadle::test {

using Half = _Float16;

template <typename Real>
struct Limits : std::numeric_limits<Real> {};

/// The values are floats, which the standard functions take.
// NOLINTBEGIN(readability-identifier-naming,bugprone-derived-method-shadowing-base-method): as the standard has them.
template <>
struct Limits<Half> : std::numeric_limits<float> {
  static constexpr int digits = 11;
  static constexpr int min_exponent = -13;
  static constexpr int max_exponent = 16;
  static constexpr float denorm_min() { return 0x1p-24F; }
  static constexpr float min() { return 0x1p-14F; }
  static constexpr float epsilon() { return 0x1p-10F; }
  static constexpr float max() { return 65504; }
};
// NOLINTEND(readability-identifier-naming,bugprone-derived-method-shadowing-base-method)

}  // namespace treadle::test
