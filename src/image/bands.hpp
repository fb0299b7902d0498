// Sums down the columns of an image, for each band of rows.
#pragma once

#include <string>
#include <vector>

#include "image/node.hpp"

namespace treadle::image {

/// The most that a band of an integral or of moments has.
inline constexpr int kBandRows = 64;

/// Of the shape (formulas, images, bands, width, channels). The formulas are as for `map`.
Array sumBands(const Chain& x, int rows, DType type, const std::vector<std::string>& formulas);

}  // namespace treadle::image
