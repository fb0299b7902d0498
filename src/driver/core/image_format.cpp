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
  std::size_t bytes;  ///< Of a channel, or of all if they are packed.
  /// The bits of packed channels, from the most significant one down.
  std::array<std::uint8_t, 4> fields{};

  [[nodiscard]] bool isPacked() const { return fields[0] != 0; }
};

constexpr auto kChannelTypes = std::to_array<ChannelType>({
    {CL_SNORM_INT8, Encoding::SignedNormal, 1},
    {CL_SNORM_INT16, Encoding::SignedNormal, 2},
    {CL_UNORM_INT8, Encoding::UnsignedNormal, 1},
    {CL_UNORM_INT16, Encoding::UnsignedNormal, 2},
    {CL_UNORM_SHORT_565, Encoding::UnsignedNormal, 2, {5, 6, 5}},
    {CL_UNORM_SHORT_555, Encoding::UnsignedNormal, 2, {5, 5, 5}},
    {CL_UNORM_INT_101010, Encoding::UnsignedNormal, 4, {10, 10, 10}},
    {CL_UNORM_INT_101010_2, Encoding::UnsignedNormal, 4, {10, 10, 10, 2}},
    {CL_SIGNED_INT8, Encoding::Signed, 1},
    {CL_SIGNED_INT16, Encoding::Signed, 2},
    {CL_SIGNED_INT32, Encoding::Signed, 4},
    {CL_UNSIGNED_INT8, Encoding::Unsigned, 1},
    {CL_UNSIGNED_INT16, Encoding::Unsigned, 2},
    {CL_UNSIGNED_INT32, Encoding::Unsigned, 4},
    {CL_HALF_FLOAT, Encoding::Float, 2},
    {CL_FLOAT, Encoding::Float, 4},
});

bool unpacked(const ChannelType& type) { return !type.isPacked(); }
bool rgbType(const ChannelType& type) { return type.isPacked() && type.fields[3] == 0; }
bool rgbaType(const ChannelType& type) { return !rgbType(type); }
bool oneByte(const ChannelType& type) { return type.bytes == 1; }
bool grayType(const ChannelType& type) {
  return unpacked(type) && type.encoding != Encoding::Signed && type.encoding != Encoding::Unsigned;
}
bool depthType(const ChannelType& type) { return type.name == CL_UNORM_INT16 || type.name == CL_FLOAT; }
bool srgbType(const ChannelType& type) { return type.name == CL_UNORM_INT8; }

struct ChannelOrder {
  cl_channel_order name;
  std::string_view channels;  ///< In the order of memory.
  bool (*allows)(const ChannelType&);
  bool inLibrary;
  cl_channel_order linear = 0;  ///< The counterpart of an sRGB order.
};

constexpr auto kChannelOrders = std::to_array<ChannelOrder>({
    {CL_R, "r", unpacked, true},
    {CL_A, "a", unpacked, true},
    {CL_RG, "rg", unpacked, true},
    {CL_RA, "ra", unpacked, true},
    {CL_RGB, "rgb", rgbType, true},
    {CL_RGBA, "rgba", rgbaType, true},
    {CL_BGRA, "bgra", oneByte, true},
    {CL_ARGB, "argb", oneByte, true},
    {CL_ABGR, "abgr", oneByte, true},
    {CL_INTENSITY, "r", grayType, true},
    {CL_LUMINANCE, "r", grayType, true},
    {CL_DEPTH, "r", depthType, true},
    {CL_sRGBA, "rgba", srgbType, true, CL_RGBA},
    {CL_sBGRA, "bgra", srgbType, true, CL_BGRA},
    {CL_Rx, "rx", unpacked, false},
    {CL_RGx, "rgx", unpacked, false},
    {CL_RGBx, "rgbx", rgbType, false},
    {CL_sRGB, "rgb", srgbType, false, CL_RGB},
    {CL_sRGBx, "rgbx", srgbType, false, CL_RGBx},
});

template <typename Row, std::size_t N>
const Row* findRow(const std::array<Row, N>& table, cl_uint name) {
  const auto row = std::ranges::find(table, name, &Row::name);
  return row == table.end() ? nullptr : &*row;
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

std::int64_t encodeSrgb(float linear) {
  const double clamped = linear > 0 ? std::min<double>(linear, 1) : 0;
  return std::llround(255 * (clamped < 0.0031308 ? 12.92 * clamped : (1.055 * std::pow(clamped, 1 / 2.4)) - 0.055));
}

/// The low `width` bits of the result are the channel.
std::int64_t encodeChannel(const ChannelType& type, std::size_t width, std::uint32_t bits) {
  const std::int64_t unsignedMax = (std::int64_t{1} << width) - 1;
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

void append(Pattern& pixel, std::int64_t element, std::size_t bytes) {
  std::memcpy(&pixel.bytes.at(pixel.size), &element, bytes);
  pixel.size += bytes;
}

}  // namespace

std::size_t pixelBytes(const cl_image_format& format) {
  const ChannelOrder* order = findRow(kChannelOrders, format.image_channel_order);
  const ChannelType* type = findRow(kChannelTypes, format.image_channel_data_type);
  if (order == nullptr || type == nullptr || !order->allows(*type)) return 0;
  return type->isPacked() ? type->bytes : order->channels.size() * type->bytes;
}

bool suits(const cl_image_format& format, cl_mem_object_type type) {
  return format.image_channel_order != CL_DEPTH || type == CL_MEM_OBJECT_IMAGE2D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
}

bool canView(const cl_image_format& view, const cl_image_format& original) {
  if (view.image_channel_data_type != original.image_channel_data_type) return false;
  const ChannelOrder& to = *findRow(kChannelOrders, view.image_channel_order);
  const ChannelOrder& from = *findRow(kChannelOrders, original.image_channel_order);
  return to.linear == from.name || from.linear == to.name || (to.name == CL_DEPTH && from.name == CL_R);
}

std::vector<cl_image_format> libraryImageFormats() {
  std::vector<cl_image_format> formats;
  for (const ChannelOrder& order : kChannelOrders) {
    for (const ChannelType& type : kChannelTypes) {
      if (order.inLibrary && order.allows(type)) formats.push_back({order.name, type.name});
    }
  }
  return formats;
}

Pattern encodePixel(const cl_image_format& format, const void* color) {
  const ChannelOrder& order = *findRow(kChannelOrders, format.image_channel_order);
  const ChannelType& type = *findRow(kChannelTypes, format.image_channel_data_type);
  std::array<std::uint32_t, 4> components{};
  std::memcpy(components.data(), color, order.name == CL_DEPTH ? sizeof(cl_float) : sizeof components);

  Pattern pixel;
  std::int64_t packed = 0;
  for (const char channel : order.channels) {
    const std::size_t index = std::string_view("rgba").find(channel);
    const std::uint32_t component = components.at(index);
    if (type.isPacked()) {
      packed = (packed << type.fields.at(index)) | encodeChannel(type, type.fields.at(index), component);
    } else if (order.linear != 0 && channel != 'a') {
      append(pixel, encodeSrgb(std::bit_cast<float>(component)), type.bytes);
    } else {
      append(pixel, encodeChannel(type, 8 * type.bytes, component), type.bytes);
    }
  }
  if (type.isPacked()) append(pixel, packed, type.bytes);
  return pixel;
}

}  // namespace treadle::driver
