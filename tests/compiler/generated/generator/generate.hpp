// A seeded generator of kernels that stress the vectorizer. They are deterministic, free of races and free of
// undefined behaviour, so every correct device gives the same bytes.
#pragma once

#include <cstdint>

#include "compiler/generated/case.hpp"

namespace treadle::generated {

Case generate(std::uint64_t seed);

}  // namespace treadle::generated
