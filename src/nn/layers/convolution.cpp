#include "nn/layers/convolution.hpp"

#include "compute/require.hpp"
#include "compute/shapes.hpp"
#include "compute/types.hpp"
#include "nn/layers/convolution_kernel.hpp"
#include "nn/layers/convolution_mma.hpp"
#include "nn/layers/pooling.hpp"
#include "nn/layers/row_product.hpp"
#include "nn/layers/weights.hpp"
#include "nn/layers/winograd.hpp"
#include "nn/tensor/kernel.hpp"
#include "nn/tensor/target.hpp"
#include "nn/tensor/views.hpp"

namespace treadle::nn {
namespace {

using namespace compute;

constexpr std::int64_t kMostPlanes = 4;

/// A CPU would convert each value again for every panel.
DType storedFor(const Tensor& x) {
  return target().properties().isGpu ? x.array().dtype() : workingOf(x.array().dtype());
}

/// A view of (batch, three spatial axes, channels), with the padding that the window reads. The channels are
/// contiguous, unless they are a picture's few planes.
Array padded(const Tensor& x, const Window& window) {
  const Tensor view = withChannelsLast(x);
  Dims shape = view.shape();
  bool isInside = storedFor(x) == x.array().dtype();
  for (std::int64_t axis = 0; axis < 3; ++axis) {
    shape[axis + 1] = window.reach(axis);
    isInside = isInside && window.before[axis] == 0 && shape[axis + 1] <= view.extent(axis + 1);
  }
  const bool isPlanar = shape[4] <= kMostPlanes && view.array().strides()[4] != 1;
  if (isInside) return isPlanar ? view.array() : channelsLast(x);
  const Array result = isPlanar ? allocate(select(shape, {0, 4, 1, 2, 3}), storedFor(x)).permuted({0, 2, 3, 4, 1})
                                : allocate(shape, storedFor(x));
  padInto(view, joined(joined({0}, window.before), {0}), Tensor::scalar(0, workingOf(x.dtype())), result);
  return result;
}

std::shared_ptr<const Head> headFor(const Tensor& x, const std::shared_ptr<Weights>& weights, const Window& window,
                                    const Dims& order) {
  if (!target().usesImages() && x.size() == weights->channels && suitsRowProduct(*weights)) {
    if (auto head = rowProduct(padded(x, window), weights, order)) return head;
  }
  if (target().hasTensorCores() && weights->packed.dtype() == DType::Float16) {
    const Array source = x.extent(1) <= kMostPlanes ? withChannelsLast(x).array() : channelsLast(x);
    if (auto head = convolutionOnTensorCores(source, weights, window, order)) return head;
  }
  return convolutionKernel(padded(x, window), weights, window, order);
}

void requireMatch(const Tensor& x, std::int64_t axis, const Weights& weights) {
  require(x.dtype() == weights.dtype, "the input is {}, and the weights are {}", x.dtype(), weights.dtype);
  require(x.extent(axis) == weights.groups * weights.channels, "the input has the shape {}, and needs {} along axis {}",
          x.shape(), weights.groups * weights.channels, checkAxis(axis, x.rank()));
}

}  // namespace

Tensor convolve(const Tensor& x, const std::shared_ptr<Weights>& weights, const Window& window) {
  requireMatch(x, 1, *weights);
  require(window.taps == weights->taps, "the window has the taps {}, and the weights {}", window.taps, weights->taps);
  const Dims shape = joined({x.extent(0), weights->groups * weights->outputs}, window.places);
  if (volume(checkLayout({.shape = shape}).shape) == 0) return full(shape, 0, x.dtype());
  if (weights->isDepthwise()) return convolveDepthwise(x, weights->packed, window);
  if (suitsWinograd(x, *weights, window)) return convolveWinograd(x, *weights, window);
  return resultOf(headFor(x, weights, window.inThreeAxes(), channelsLastOrder(x.rank())), shape, x.dtype());
}

Tensor project(const Tensor& x, const std::shared_ptr<Weights>& weights) {
  requireMatch(x, -1, *weights);
  const Dims rows = part(x.shape(), 0, x.rank() - 1);
  const Dims shape = joined(rows, {weights->groups * weights->outputs});
  if (volume(shape) == 0) return full(shape, 0, x.dtype());
  const Window point = Window{{1}, {1}, {1}, {0}, {0}, {volume(rows)}}.inThreeAxes();
  const Tensor line = permute(reshape(Tensor(x.array()), {1, volume(rows), x.extent(-1)}), {0, 2, 1});
  return resultOf(headFor(line, weights, point, axesBetween(0, x.rank())), shape, x.dtype());
}

}  // namespace treadle::nn
