// An image on the host, read and written as the specification's formulas say.
#pragma once

#include <CL/cl.h>

#include <array>
#include <string_view>
#include <vector>

#include "compiler/builtins/number.hpp"

namespace treadle::test {

struct ChannelOrder {
  cl_channel_order code;
  std::string_view stored;  ///< The component that each channel in memory takes from a color, as "xyzw" name them.
  std::string_view color;   ///< The channel that each component of a color takes, or the constant '0' or '1'.
  bool srgb = false;
};

struct ChannelType {
  cl_channel_type code;
  Type storage;
  bool normalized = false;
  std::array<int, 4> fields{};  ///< If the channels share one element: the bits of each, the most significant first.

  bool isPacked() const { return fields[0] != 0; }
  /// The type of a color's components.
  Type component() const { return normalized ? kFloat : Type{storage.kind, 32}; }
};

struct SamplerState {
  bool normalized = false;
  cl_addressing_mode addressing = CL_ADDRESS_NONE;
  cl_filter_mode filter = CL_FILTER_NEAREST;
};

using Color = std::array<Number, 4>;
using Position = std::array<int, 3>;  ///< The last is z or the layer.

struct ReferenceImage {
  ChannelOrder order;
  ChannelType type;
  int dimensions;  ///< Without the layers.
  Position extent;
  std::vector<Number> elements;

  std::size_t elementsPerPixel() const { return type.isPacked() ? 1 : order.stored.size(); }
  bool contains(Position position) const;
  /// The border color outside the image.
  Color read(Position position) const;
  Color sample(SamplerState sampler, std::array<Number, 3> coordinates) const;
  void write(Position position, Color color);
};

}  // namespace treadle::test
