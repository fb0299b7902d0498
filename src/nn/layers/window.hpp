// How the taps of a convolution or a pool lie on the spatial axes, which follow those of the batch and the channels.
#pragma once

#include "nn/tensor/tensor.hpp"

namespace treadle::nn {

struct Window {
  Dims taps;
  Dims strides;
  Dims dilations;
  Dims before;  ///< Padding.
  Dims after;
  Dims places;  ///< The extents of the result. A last window may reach past the padding.

  [[nodiscard]] std::int64_t span(std::size_t axis) const { return ((taps[axis] - 1) * dilations[axis]) + 1; }
  /// The extent that all its places cover, padding too.
  [[nodiscard]] std::int64_t reach(std::size_t axis) const { return ((places[axis] - 1) * strides[axis]) + span(axis); }
  /// With more axes of one element in front. Throws if it has none, or more than three.
  [[nodiscard]] Window inThreeAxes() const;
};

/// Of (batch, channels, spatial axes), when the channels are innermost.
Dims channelsLastOrder(std::int64_t rank);

/// As (batch, three spatial axes, channels).
Tensor withChannelsLast(const Tensor& x);
/// Likewise, with contiguous channels. It copies if it must.
Array channelsLast(const Tensor& x);

}  // namespace treadle::nn
