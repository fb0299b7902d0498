// The host's side of kernels/sweep.cl.
#pragma once

#include "image/node.hpp"

namespace treadle::image {

/// Runs the last step of a chain, which has an effect. A work-item takes `rows` rows, or without them as many as suit
/// it. `out` is what the effect overwrites, if an input could overlap that.
void sweep(const Node& node, const Array* out = nullptr, int rows = 0);

}  // namespace treadle::image
