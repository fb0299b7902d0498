// Pixel formats: where a pixel is, and how its bits become a color and back.
#include "compiler/builtins/generic/half.h"
#include "compiler/builtins/image/image.h"

// The host's memory need not be aligned.
typedef ushort Bytes2 __attribute__((aligned(1)));
typedef uint Bytes4 __attribute__((aligned(1)));
typedef uint2 Bytes8 __attribute__((aligned(1)));
typedef uint4 Bytes16 __attribute__((aligned(1)));

HELPER uint channelCount(uint order) {
  switch (order) {
    case CLK_RGBA:
    case CLK_BGRA:
    case CLK_ARGB:
      return 4;
    case CLK_RG:
    case CLK_RA:
      return 2;
    default:
      return 1;
  }
}

HELPER uint channelSize(uint type) {
  switch (type) {
    case CLK_SNORM_INT8:
    case CLK_UNORM_INT8:
    case CLK_SIGNED_INT8:
    case CLK_UNSIGNED_INT8:
      return 1;
    case CLK_SIGNED_INT32:
    case CLK_UNSIGNED_INT32:
    case CLK_FLOAT:
      return 4;
    default:
      return 2;
  }
}

HELPER bool isSigned(uint type) {
  return type == CLK_SNORM_INT8 || type == CLK_SNORM_INT16 || type == CLK_SIGNED_INT8 || type == CLK_SIGNED_INT16 ||
         type == CLK_SIGNED_INT32;
}

HELPER bool isFloating(uint type) { return type == CLK_FLOAT || type == CLK_HALF_FLOAT; }

/// The bits of a 32-bit word that a channel leaves unused.
HELPER uint spareBits(uint type) { return 32 - 8 * channelSize(type); }

/// The highest value of an integer channel. In a normalized one it stands for 1.
HELPER uint highest(uint type) { return UINT_MAX >> (spareBits(type) + isSigned(type)); }

HELPER bool contains(Image image, int3 position) {
  const uint3 at = as_uint3(position);
  return (at.x < (uint)image->width) & (at.y < (uint)image->height) & (at.z < (uint)image->depth);
}

// Within a slice the index has 32 bits, and so a gather needs half the registers.
#define PIXEL(bytes, image, position) \
  ((global bytes*)(image->pixels +    \
                   position.z * image->slicePitch))[position.y * (int)(image->rowPitch / sizeof(bytes)) + position.x]

HELPER uint4 loadPixel(Image image, uint size, int3 position) {
  switch (size) {
    case 1:
      return (uint4)(PIXEL(uchar, image, position), 0, 0, 0);
    case 2:
      return (uint4)(PIXEL(Bytes2, image, position), 0, 0, 0);
    case 4:
      return (uint4)(PIXEL(Bytes4, image, position), 0, 0, 0);
    case 8:
      return (uint4)(PIXEL(Bytes8, image, position), 0, 0);
    default:
      return PIXEL(Bytes16, image, position);
  }
}

HELPER void storePixel(Image image, uint size, int3 position, uint4 words) {
  switch (size) {
    case 1:
      PIXEL(uchar, image, position) = words.x;
      break;
    case 2:
      PIXEL(Bytes2, image, position) = words.x;
      break;
    case 4:
      PIXEL(Bytes4, image, position) = words.x;
      break;
    case 8:
      PIXEL(Bytes8, image, position) = words.xy;
      break;
    default:
      PIXEL(Bytes16, image, position) = words;
  }
}

/// Moves each channel to the top of a word of its own.
HELPER uint4 unpack(uint type, uint4 words) {
  if (channelSize(type) == 1) return words.xxxx << (uint4)(24, 16, 8, 0);
  if (channelSize(type) == 2) return words.xxyy << (uint4)(16, 0, 16, 0);
  return words;
}

HELPER uint4 pack(uint type, uint4 channels) {
  const uint4 bits = channels & UINT_MAX >> spareBits(type);
  if (channelSize(type) == 1) return (uint4)(bits.x | bits.y << 8 | bits.z << 16 | bits.w << 24, 0, 0, 0);
  if (channelSize(type) == 2) return (uint4)(bits.x | bits.y << 16, bits.z | bits.w << 16, 0, 0);
  return bits;
}

HELPER uint4 toColor(uint order, uint4 channels, uint one) {
  switch (order) {
    case CLK_R:
      return (uint4)(channels.x, 0, 0, one);
    case CLK_A:
      return (uint4)(0, 0, 0, channels.x);
    case CLK_RG:
      return (uint4)(channels.xy, 0, one);
    case CLK_RA:
      return (uint4)(channels.x, 0, 0, channels.y);
    case CLK_BGRA:
      return channels.zyxw;
    case CLK_ARGB:
      return channels.yzwx;
    case CLK_INTENSITY:
      return channels.xxxx;
    case CLK_LUMINANCE:
      return (uint4)(channels.xxx, one);
    default:
      return channels;
  }
}

HELPER uint4 toChannels(uint order, uint4 color) {
  switch (order) {
    case CLK_A:
      return color.wwww;
    case CLK_RA:
      return color.xwww;
    case CLK_BGRA:
      return color.zyxw;
    case CLK_ARGB:
      return color.wxyz;
    default:
      return color;
  }
}

WORKER uint4 __integer_channels(Image image, uint order, uint type, int3 position, bool inside) {
  uint4 words = 0;
  if (inside | contains(image, position)) words = loadPixel(image, channelCount(order) * channelSize(type), position);
  const uint4 raised = unpack(type, words);
  return isSigned(type) ? as_uint4(as_int4(raised) >> spareBits(type)) : raised >> spareBits(type);
}

WORKER float4 __float_channels(Image image, uint order, uint type, int3 position, bool inside) {
  const uint4 channels = __integer_channels(image, order, type, position, inside);
  if (type == CLK_FLOAT) return as_float4(channels);
  if (type == CLK_HALF_FLOAT) return __from_half(__builtin_convertvector(channels, ushort4));
  // The two lowest values of a signed channel both stand for -1.
  return __builtin_convertvector(__builtin_elementwise_max(as_int4(channels), (int4)-highest(type)), float4);
}

WORKER uint4 __integer_color(uint order, uint4 channels) { return toColor(order, channels, 1); }

WORKER float4 __float_color(uint order, uint type, float4 channels) {
  // For each of the four divisors, the product with the rounded reciprocal is exact at 1.
  if (!isFloating(type)) channels *= 1 / (float)highest(type);
  return as_float4(toColor(order, as_uint4(channels), as_uint(1.0F)));
}

HELPER void write(Image image, uint order, uint type, int3 position, uint4 color) {
  const uint4 words = pack(type, toChannels(order, color));
  if (contains(image, position)) storePixel(image, channelCount(order) * channelSize(type), position, words);
}

HELPER uint4 encode(uint type, float4 color) {
  if (type == CLK_FLOAT) return as_uint4(color);
  if (type == CLK_HALF_FLOAT) return __builtin_convertvector(__to_nearest_half(color), uint4);

  const float top = highest(type);
  const float bottom = isSigned(type) ? -top - 1 : 0;
  float4 scaled = color * top;
  if (isSigned(type)) scaled = scaled == scaled ? scaled : 0;
  scaled = scaled > bottom ? scaled : bottom;
  scaled = scaled < top ? scaled : top;
  return as_uint4(__builtin_convertvector(__builtin_elementwise_roundeven(scaled), int4));
}

HELPER uint4 saturate(uint type, uint4 color) {
  if (!isSigned(type)) return __builtin_elementwise_min(color, (uint4)highest(type));
  const int4 top = highest(type);
  return as_uint4(__builtin_elementwise_min(__builtin_elementwise_max(as_int4(color), ~top), top));
}

WORKER void __write_floats(Image image, uint order, uint type, int3 position, float4 color) {
  write(image, order, type, position, encode(type, color));
}

WORKER void __write_integers(Image image, uint order, uint type, int3 position, uint4 color) {
  write(image, order, type, position, saturate(type, color));
}
