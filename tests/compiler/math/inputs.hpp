// The arguments on which a math function is tried.
#pragma once

#include <cstddef>
#include <vector>

#include "compiler/math/functions.hpp"

namespace treadle::test {

/// Every combination of special values, for the arguments that the function takes.
std::vector<Arguments> specialInputs(const Subject& subject);

/// Seeded draws: any bit pattern, the function's focus, and the places where implementations tend to go wrong.
std::vector<Arguments> randomInputs(const Subject& subject, std::size_t count);

}  // namespace treadle::test
