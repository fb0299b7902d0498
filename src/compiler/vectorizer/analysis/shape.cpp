#include "compiler/vectorizer/analysis/shape.hpp"

#include <llvm/Support/MathExtras.h>

namespace treadle::compiler {

Shape either(const Shape& a, const Shape& b) {
  if (!a.isLinear || !b.isLinear || a.stride != b.stride) return Shape::varying();
  return {.stride = a.stride, .rowStride = a.rowStride == b.rowStride ? a.rowStride : std::nullopt};
}

Shape addScaled(const Shape& a, const Shape& b, std::int64_t factor, unsigned bits) {
  if (!a.isLinear || !b.isLinear) return Shape::varying();
  const auto combine = [&](std::uint64_t x, std::uint64_t y) {
    return llvm::SignExtend64(x + (y * static_cast<std::uint64_t>(factor)), bits);
  };
  Shape sum{.stride = combine(a.stride, b.stride), .rowStride = std::nullopt};
  if (a.rowStride && b.rowStride) sum.rowStride = combine(*a.rowStride, *b.rowStride);
  return sum;
}

}  // namespace treadle::compiler
