// The last resort: a short loop that does the work for one lane after another.
#pragma once

#include "compiler/vectorizer/widen/wide_code.hpp"

namespace treadle::compiler {

/// Runs `body` for each lane that is on, lowest first, with that lane of each input. Returns what it gives, as vectors.
Values forEachLane(WideCode& code, llvm::ArrayRef<llvm::Value*> inputs, llvm::function_ref<Values(const Values&)> body);

/// Runs a scalar copy of `instruction` for each lane that is on.
Values replicate(WideCode& code, const llvm::Instruction& instruction);

}  // namespace treadle::compiler
