// The convolution on NVIDIA's tensor cores.
#pragma once

#include <memory>

#include "nn/layers/weights.hpp"
#include "nn/layers/window.hpp"
#include "nn/tensor/data.hpp"

namespace treadle::nn {

/// For x as (batch, three spatial axes, channels), without its padding. Null if the device, the weights or the layout
/// of x do not allow it.
std::shared_ptr<const Head> convolutionOnTensorCores(const Array& x, const std::shared_ptr<Weights>& weights,
                                                     const Window& window, const Dims& order);

}  // namespace treadle::nn
