// Widens loads, stores and atomics, choosing the cheapest form that the shape of the address allows.
#pragma once

#include "compiler/vectorizer/analysis/likely_strides.hpp"
#include "compiler/vectorizer/remarks.hpp"
#include "compiler/vectorizer/widen/wide_code.hpp"

namespace treadle::compiler {

Values widenMemoryAccess(WideCode& code, LikelyStrides& strides, Remarks& remarks,
                         const llvm::Instruction& instruction);

}  // namespace treadle::compiler
