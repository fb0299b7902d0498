// Sub-group operations, as shuffles of the vector.
#pragma once

#include "compiler/vectorizer/widen/wide_code.hpp"

namespace treadle::compiler {

/// A scalar if the call's result is uniform, and otherwise a vector.
llvm::Value* widenCollective(WideCode& code, const llvm::Instruction& call, Collective collective);

}  // namespace treadle::compiler
