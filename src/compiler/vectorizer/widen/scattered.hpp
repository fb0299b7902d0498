// Gathers and scatters: accesses whose lanes have unrelated addresses.
#pragma once

#include "compiler/vectorizer/analysis/access.hpp"
#include "compiler/vectorizer/widen/wide_code.hpp"

namespace treadle::compiler {

/// What to favour. The fallback of a wide access is rarely run, and there are many.
enum class Favour : std::uint8_t { Speed, Size };

Values gather(WideCode& code, const Access& access, Favour favour);
void scatter(WideCode& code, const Access& access, const Values& components, Favour favour);

/// Null unless the load picks from a small table in local memory, or from one of the program's constants.
llvm::Value* loadFromTable(WideCode& code, const Access& access);

/// For an atomic operation whose result is not used.
void updateEachLane(WideCode& code, const llvm::AtomicRMWInst& atomic);

}  // namespace treadle::compiler
