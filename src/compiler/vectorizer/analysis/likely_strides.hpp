// The stride that a varying value probably has, and the reason, from which a test can be made. A wrong guess costs
// time only.
#pragma once

#include "compiler/vectorizer/analysis/shapes.hpp"

namespace treadle::compiler {

struct LikelyStride {
  enum class Because : std::uint8_t {
    Proven,      ///< It is linear.
    Arithmetic,  ///< It is linear if its operands are.
    NoWrap,      ///< An extension, or a right shift that divides the stride.
    Unclamped,   ///< A minimum or maximum that leaves `moving` as it is.
    Remainder,   ///< `moving` stays between two multiples of the divisor.
    LowBits,     ///< As Remainder, with a mask of low bits.
    Quotient,    ///< A monotonic function that is equal in the first and last lanes.
    HighBits,    ///< An `or` or `xor` that leaves the bits in which lanes differ.
    Selected,    ///< A select that takes `moving` in all lanes.
    Observed,    ///< Only the vector itself can tell.
  };

  Because because = Because::Proven;
  std::int64_t stride = 0;
  unsigned moving = 0;  ///< The operand that has the stride.
};

class LikelyStrides {
 public:
  LikelyStrides(const Shapes& shapes, unsigned columns) : shapes_(shapes), columns_(columns) {}

  std::optional<LikelyStride> of(const llvm::Value* value);

 private:
  Shape likelyShape(const llvm::Value* value);
  std::optional<LikelyStride> guess(const llvm::Instruction& instruction);
  std::optional<LikelyStride> guessWithUniform(const llvm::Instruction& instruction, unsigned moving);
  std::optional<LikelyStride> guessSelect(const llvm::SelectInst& select);
  std::optional<LikelyStride> guessPhi(const llvm::PHINode& phi);

  const Shapes& shapes_;
  unsigned columns_;
  unsigned depth_ = 0;
  llvm::DenseMap<const llvm::Value*, std::optional<LikelyStride>> guesses_;
};

}  // namespace treadle::compiler
