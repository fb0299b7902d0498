// The convolution on Hopper's tensor cores.
#pragma once

#include "nn/layers/convolution_mma.hpp"

namespace treadle::nn {

/// For what suits convolutionOnTensorCores, with channels in aligned words. Null where that is the faster, or no
/// tensor map describes the window.
std::shared_ptr<const Head> convolutionOnHopper(const Array& x, const std::shared_ptr<Weights>& weights,
                                                const Window& window, const Dims& order);

}  // namespace treadle::nn
