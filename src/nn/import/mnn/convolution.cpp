// MNN's convolutions and pools.
#include <algorithm>

#include "nn/import/mnn/layer.hpp"
#include "nn/import/mnn/weights.hpp"

namespace treadle::nn::mnn {
namespace {

using compute::require;
using schema::Format;
using schema::OpType;
using schema::Padding;

/// Top, left, bottom and right.
template <typename Table>
Integers padsOf(const Table& table) {
  if (table.padding() != Padding::Explicit) return {0, 0, 0, 0};
  Integers pads = integersOf(table.pads());
  if (pads.empty()) return {table.padY(), table.padX(), table.padY(), table.padX()};
  if (pads.size() == 2) return {pads[0], 0, pads[1], 0};
  require(pads.size() == 4, "it has {} pads", pads.size());
  return pads;
}

template <typename Table>
Attributes windowOf(const Table& table) {
  Attributes attributes{{"strides", Integers{table.strideY(), table.strideX()}}};
  if (table.padding() == Padding::Same) {
    attributes.emplace("auto_pad", "SAME_UPPER");
  } else {
    attributes.emplace("pads", padsOf(table));
  }
  return attributes;
}

/// Only the run knows whether `x` has three axes or four.
template <typename Apply>
Value withFourAxes(Layer& layer, const Value& x, const Apply& apply) {
  const auto reshape = [&](const Value& value, const Value& extents, const Value& rank) {
    const Value shape = layer.add("Slice", {extents, layer.integers({0}), rank});
    return layer.add("Reshape", {value, shape}, {{"allowzero", 1}});
  };
  const Value extents = layer.add("Shape", {x});
  const Value longer = layer.add("Concat", {extents, layer.integers({1})}, {{"axis", 0}});
  const Value result = apply(reshape(x, longer, layer.integers({4})).withRank(4));
  return reshape(result, layer.add("Shape", {result}), layer.add("Shape", {extents})).withRank(std::nullopt);
}

/// Runs `apply` on the first input as an NCHW image. MNN takes three axes for an image of one column.
template <typename Apply>
Values onImage(Layer& layer, const Apply& apply) {
  const Value& input = layer.input(0);
  const bool isColumn = input.rank == 3;
  Value image = layer.convert(input, Format::NCHW);
  if (!image.rank) return {withFourAxes(layer, image, apply).withFormat(input.format)};
  if (isColumn) image = layer.add("Unsqueeze", {image, layer.integers({3})});
  Value result = apply(image.withRank(4));
  if (isColumn) result = layer.add("Squeeze", {result, layer.integers({3})}).withRank(3);
  return {layer.convert(result, input.format)};
}

void setTransposedExtents(const Layer& layer, const schema::Window& window, Attributes& attributes) {
  if (window.hasOutputShape()) {
    const Integers& shape = layer.knownIntegers(layer.inputs().size() - 1);
    require(shape.size() == 4, "its output's shape has {} axes", shape.size());
    require<Unsupported>(window.padding() == Padding::Same, "an output shape with fixed pads");
    attributes.emplace("output_shape", Integers{shape[1], shape[2]});
  } else if (window.padding() != Padding::Same && window.outputPads() != nullptr) {
    attributes.emplace("output_padding", integersOf(window.outputPads()));
  }
}

template <bool IsTransposed, bool IsDepthwise>
Values convolution(Layer& layer) {
  require(layer.parameters<schema::Convolution>().window() != nullptr, "its window is missing");
  const schema::Window& window = *layer.parameters<schema::Convolution>().window();
  const std::int64_t groups = IsDepthwise ? window.outputs() : window.groups();
  require(groups > 0, "it has {} groups", groups);
  Attributes attributes = windowOf(window);
  attributes.emplace("dilations", Integers{window.dilationY(), window.dilationX()});
  attributes.emplace("group", groups);

  return onImage(layer, [&](const Value& image) {
    Values inputs = layer.inputs();
    if (IsTransposed) setTransposedExtents(layer, window, attributes);
    if (IsTransposed && window.hasOutputShape() && inputs.size() > 1) inputs.pop_back();
    inputs.front() = image;
    if (inputs.size() == 1) {
      const Weights weights = readWeights(layer, groups, IsTransposed);
      inputs.push_back(weights.kernel);
      if (weights.bias) inputs.push_back(*weights.bias);
    }
    const Value result = layer.add(IsTransposed ? "ConvTranspose" : "Conv", inputs, attributes);
    if (window.relu6()) return layer.add("Clip", {result, layer.scalar(0), layer.scalar(6)});
    return window.relu() ? layer.add("Relu", {result}) : result;
  });
}

Values globalPool(Layer& layer, schema::PoolKind kind) {
  const Value image = layer.convert(layer.input(0), Format::NCHW);
  const Value result = layer.add(kind == schema::PoolKind::Max ? "GlobalMaxPool" : "GlobalAveragePool", {image});
  return {layer.convert(result, layer.input(0).format)};
}

Values pool(Layer& layer) {
  const auto& table = layer.parameters<schema::Pool>();
  require<Unsupported>(layer.outputCount() == 1, "with indices");
  if (table.isGlobal()) return globalPool(layer, table.kind());
  Attributes attributes = windowOf(table);
  attributes.emplace("kernel_shape", Integers{table.kernelY(), table.kernelX()});
  const bool isExplicit = table.padding() == Padding::Explicit;
  attributes.emplace("ceil_mode", isExplicit && table.roundsUp());
  const bool isMax = table.kind() == schema::PoolKind::Max;
  if (!isMax) {
    // Caffe's models, which have no list of pads, count them.
    const bool countsPads = table.count() == schema::PoolCount::Default
                                ? isExplicit && table.pads() == nullptr
                                : table.count() == schema::PoolCount::WithPadding;
    attributes.emplace("count_include_pad", countsPads);
  }
  return onImage(layer,
                 [&](const Value& image) { return layer.add(isMax ? "MaxPool" : "AveragePool", {image}, attributes); });
}

/// The converter leaves only those that are global, which have any rank.
Values pool3D(Layer& layer) {
  const auto& table = layer.parameters<schema::Pool3D>();
  require<Unsupported>(table.isGlobal(), "with a window");
  return globalPool(layer, table.kind());
}

}  // namespace

Rules convolutionRules() {
  return {
      {OpType::Convolution, convolution<false, false>},
      {OpType::ConvolutionDepthwise, convolution<false, true>},
      {OpType::Deconvolution, convolution<true, false>},
      {OpType::DeconvolutionDepthwise, convolution<true, true>},
      {OpType::Pooling, pool},
      {OpType::Pooling3D, pool3D},
  };
}

}  // namespace treadle::nn::mnn
