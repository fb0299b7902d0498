// Addresses that are strided in most vectors, though not provably in all: an index that could wrap, is clamped, or is
// taken modulo a size. One scalar test for each vector decides between a wide access and a gather.
#pragma once

#include "compiler/vectorizer/analysis/likely_strides.hpp"
#include "compiler/vectorizer/widen/wide_code.hpp"

namespace treadle::compiler {

struct Speculation {
  Values bases;            ///< One for each row.
  llvm::Value* condition;  ///< If true, the lanes that are on follow from the bases by the likely stride.
};

/// `value` must have a likely stride.
Speculation speculate(WideCode& code, LikelyStrides& strides, const llvm::Value* value);

}  // namespace treadle::compiler
