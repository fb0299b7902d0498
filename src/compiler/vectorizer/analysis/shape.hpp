// How a value differs between the lanes that are on.
#pragma once

#include <cstdint>
#include <optional>

namespace treadle::compiler {

/// A linear value is `base + column * stride` in each row, modulo 2 to the power of its size in bits. Since nothing
/// is assumed about overflow, this holds whichever lanes are off. Only integers and pointers have a stride other than
/// 0.
struct Shape {
  bool isLinear = true;
  std::int64_t stride = 0;
  /// From one row's base to the next; absent if each row has a base of its own.
  std::optional<std::int64_t> rowStride = 0;

  static Shape uniform() { return {}; }
  static Shape strided(std::int64_t stride) { return {.stride = stride}; }
  static Shape perRow() { return {.rowStride = std::nullopt}; }
  static Shape varying() { return {.isLinear = false, .rowStride = std::nullopt}; }

  bool isUniformInRow() const { return isLinear && stride == 0; }
  bool isUniform() const { return isUniformInRow() && rowStride == 0; }
  bool isStrided() const { return isLinear && stride != 0; }

  auto operator<=>(const Shape&) const = default;
};

/// The shape of a value that is either of two, the same one in all lanes.
Shape either(const Shape& a, const Shape& b);

/// The shape of `a + factor * b` in integers of the given size.
Shape addScaled(const Shape& a, const Shape& b, std::int64_t factor, unsigned bits);

}  // namespace treadle::compiler
