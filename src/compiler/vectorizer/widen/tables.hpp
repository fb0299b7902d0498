// A table that fits a few of AVX-512's registers is read whole, and each lane picks its entry by a permutation.
#pragma once

#include "compiler/vectorizer/analysis/access.hpp"
#include "compiler/vectorizer/widen/wide_code.hpp"

namespace treadle::compiler {

bool suitsPermutation(const WideCode& code, const Access& access, std::uint64_t entries);

/// All of the entries can be read, and the index of each lane that is on is that of one.
llvm::Value* lookUp(WideCode& code, const Access& access, llvm::Value* table, unsigned entries, llvm::Value* indices);

}  // namespace treadle::compiler
