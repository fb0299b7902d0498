// One row times the weights, as a language model has it for each token.
#pragma once

#include <memory>

#include "nn/layers/weights.hpp"
#include "nn/tensor/data.hpp"

namespace treadle::nn {

/// Their blocks must be whole words. On a CPU they must be quantised, since nothing else gains there.
bool suitsRowProduct(const Weights& weights);

/// Of x with the shape (batch, three spatial axes, channels), and its padding. It is null unless x is one aligned row.
std::shared_ptr<const Head> rowProduct(const Array& x, std::shared_ptr<const Weights> weights, const Dims& order);

}  // namespace treadle::nn
