// Exchanges two axes of one extent, in place. Runs then change places in pairs, and need no table of cycles.
#pragma once

#include "transpose/permutation.hpp"
#include "treadle/array.hpp"

namespace treadle::transposition {

/// `data` is a row of elements.
void swapRuns(const Permutation& swap, const Array& data);

}  // namespace treadle::transposition
