// Loads and stores whose lanes are a constant distance apart, as wide accesses and shuffles. Lanes that are off touch
// no memory that could fault or that another thread could see.
#pragma once

#include "compiler/vectorizer/analysis/access.hpp"
#include "compiler/vectorizer/widen/speculation.hpp"

namespace treadle::compiler {

/// The access must suit the stride. Where the speculation fails, these gather or scatter.
Values loadStrided(WideCode& code, const Access& access, const Speculation& addresses, std::int64_t stride);
void storeStrided(WideCode& code, const Access& access, const Speculation& addresses, std::int64_t stride,
                  const Values& components);

}  // namespace treadle::compiler
