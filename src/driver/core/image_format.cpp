#include "driver/core/image_format.hpp"

#include <CL/cl_half.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace treadle::driver {
namespace {

enum class Encoding : std::uint8_t { SignedNormal, UnsignedNormal, Signed, Unsigned, Float };

struct ChannelType {
  cl_channel_type name;
  Encoding encoding;
  std::size_t bytes;
};

constexpr auto kChannelTypes = std::to_array<ChannelType>({
    {CL_SNORM_INT8, Encoding::SignedNormal, 1},
    {CL_SNORM_INT16, Encoding::SignedNormal, 2},
    {CL_UNORM_INT8, Encoding::UnsignedNormal, 1},
    {CL_UNORM_INT16, Encoding::UnsignedNormal, 2},
    {CL_SIGNED_INT8, Encoding::Signed, 1},
    {CL_SIGNED_INT16, Encoding::Signed, 2},
    {CL_SIGNED_INT32, Encoding::Signed, 4},
    {CL_UNSIGNED_INT8, Encoding::Unsigned, 1},
    {CL_UNSIGNED_INT16, Encoding::Unsigned, 2},
    {CL_UNSIGNED_INT32, Encoding::Unsigned, 4},
    {CL_HALF_FLOAT, Encoding::Float, 2},
    {CL_FLOAT, Encoding::Float, 4},
});

bool anyType(const ChannelType& /*type*/) { return true; }
bool oneByte(const ChannelType& type) { return type.bytes == 1; }
bool notInteger(const ChannelType& type) {
  return type.encoding != Encoding::Signed && type.encoding != Encoding::Unsigned;
}
bool depthType(const ChannelType& type) { return type.name == CL_UNORM_INT16 || type.name == CL_FLOAT; }
bool srgbType(const ChannelType& type) { return type.name == CL_UNORM_INT8; }

struct ChannelOrder {
  cl_channel_order name;
  std::string_view channels;  ///< In the order of memory.
  bool (*allows)(const ChannelType&);
  bool plain;
};

constexpr auto kChannelOrders = std::to_array<ChannelOrder>({
    {CL_R, "r", anyType, true},
    {CL_A, "a", anyType, true},
    {CL_RG, "rg", anyType, true},
    {CL_RA, "ra", anyType, true},
    {CL_RGBA, "rgba", anyType, true},
    {CL_BGRA, "bgra", oneByte, true},
    {CL_ARGB, "argb", oneByte, true},
    {CL_INTENSITY, "r", notInteger, true},
    {CL_LUMINANCE, "r", notInteger, true},
    {CL_ABGR, "abgr", oneByte, false},
    {CL_Rx, "rx", anyType, false},
    {CL_RGx, "rgx", anyType, false},
    {CL_DEPTH, "r", depthType, false},
    {CL_sRGB, "rgb", srgbType, false},
    {CL_sRGBx, "rgbx", srgbType, false},
    {CL_sRGBA, "rgba", srgbType, false},
    {CL_sBGRA, "bgra", srgbType, false},
});

template <typename Row, std::size_t N>
const Row* findRow(const std::array<Row, N>& table, cl_uint name) {
  const auto row = std::ranges::find(table, name, &Row::name);
  return row == table.end() ? nullptr : &*row;
}

std::size_t packedPixelBytes(const cl_image_format& format) {
  const bool rgb = format.image_channel_order == CL_RGB || format.image_channel_order == CL_RGBx;
  switch (format.image_channel_data_type) {
    case CL_UNORM_SHORT_565:
    case CL_UNORM_SHORT_555:
      return rgb ? 2 : 0;
    case CL_UNORM_INT_101010:
      return rgb ? 4 : 0;
    case CL_UNORM_INT_101010_2:
      return format.image_channel_order == CL_RGBA ? 4 : 0;
    default:
      return 0;
  }
}

/// Rounds as a kernel's float arithmetic would, to nearest even, whatever mode the host has set.
std::int64_t scaleAndRound(float value, std::int64_t scale, std::int64_t lowest) {
  if (std::isnan(value)) return 0;
  const auto roundEven = [](double x) { return x - std::remainder(x, 1.0); };
  int exponent = 0;
  const double fraction = std::frexp(std::clamp<double>(value, -2, 2) * static_cast<double>(scale), &exponent);
  const double product = std::ldexp(roundEven(std::ldexp(fraction, CL_FLT_MANT_DIG)), exponent - CL_FLT_MANT_DIG);
  return std::clamp(static_cast<std::int64_t>(roundEven(product)), lowest, scale);
}

/// The low bytes of the result are the channel.
std::int64_t encodeChannel(const ChannelType& type, std::uint32_t bits) {
  const std::int64_t unsignedMax = (std::int64_t{1} << (8 * type.bytes)) - 1;
  const std::int64_t signedMax = unsignedMax / 2;
  const auto real = std::bit_cast<float>(bits);
  switch (type.encoding) {
    case Encoding::SignedNormal:
      return scaleAndRound(real, signedMax, -signedMax - 1);
    case Encoding::UnsignedNormal:
      return scaleAndRound(real, unsignedMax, 0);
    case Encoding::Signed:
      return std::clamp<std::int64_t>(std::bit_cast<std::int32_t>(bits), -signedMax - 1, signedMax);
    case Encoding::Unsigned:
      return std::min<std::int64_t>(bits, unsignedMax);
    case Encoding::Float:
      break;
  }
  return type.name == CL_HALF_FLOAT ? cl_half_from_float(real, CL_HALF_RTE) : bits;
}

}  // namespace

std::size_t pixelBytes(const cl_image_format& format) {
  const ChannelOrder* order = findRow(kChannelOrders, format.image_channel_order);
  const ChannelType* type = findRow(kChannelTypes, format.image_channel_data_type);
  if (type == nullptr) return packedPixelBytes(format);
  return order != nullptr && order->allows(*type) ? order->channels.size() * type->bytes : 0;
}

std::vector<cl_image_format> plainImageFormats() {
  std::vector<cl_image_format> formats;
  for (const ChannelOrder& order : kChannelOrders) {
    for (const ChannelType& type : kChannelTypes) {
      if (order.plain && order.allows(type)) formats.push_back({order.name, type.name});
    }
  }
  return formats;
}

Pattern encodePixel(const cl_image_format& format, const void* color) {
  const ChannelType& type = *findRow(kChannelTypes, format.image_channel_data_type);
  std::array<std::uint32_t, 4> components{};
  std::memcpy(components.data(), color, sizeof components);

  Pattern pixel;
  for (const char channel : findRow(kChannelOrders, format.image_channel_order)->channels) {
    const std::int64_t value = encodeChannel(type, components.at(std::string_view("rgba").find(channel)));
    std::memcpy(&pixel.bytes.at(pixel.size), &value, type.bytes);
    pixel.size += type.bytes;
  }
  return pixel;
}

}  // namespace treadle::driver
