// What channel orders and channel types mean. A vector holds one answer for each channel, in the order of memory.
#pragma once

#include "compiler/builtins/overloads.h"

HELPER uint channelCount(uint order) {
  switch (order) {
    case CLK_RGBA:
    case CLK_BGRA:
    case CLK_ARGB:
    case CLK_ABGR:
    case CLK_sRGBA:
    case CLK_sBGRA:
      return 4;
    case CLK_RG:
    case CLK_RA:
      return 2;
    default:
      return 1;
  }
}

HELPER bool isSrgb(uint order) { return order == CLK_sRGBA || order == CLK_sBGRA; }

/// All channels share one element.
HELPER bool isPacked(uint type) {
  return type == CLK_UNORM_SHORT_565 || type == CLK_UNORM_SHORT_555 || type == CLK_UNORM_INT_101010 ||
         type == CLK_UNORM_INT_101010_2;
}

HELPER bool isSigned(uint type) {
  return type == CLK_SNORM_INT8 || type == CLK_SNORM_INT16 || type == CLK_SIGNED_INT8 || type == CLK_SIGNED_INT16 ||
         type == CLK_SIGNED_INT32;
}

HELPER bool isFloating(uint type) { return type == CLK_FLOAT || type == CLK_HALF_FLOAT; }

HELPER uint elementSize(uint type) {
  switch (type) {
    case CLK_SNORM_INT8:
    case CLK_UNORM_INT8:
    case CLK_SIGNED_INT8:
    case CLK_UNSIGNED_INT8:
      return 1;
    case CLK_SIGNED_INT32:
    case CLK_UNSIGNED_INT32:
    case CLK_FLOAT:
    case CLK_UNORM_INT_101010:
    case CLK_UNORM_INT_101010_2:
      return 4;
    default:
      return 2;
  }
}

HELPER uint pixelSize(uint order, uint type) { return (isPacked(type) ? 1 : channelCount(order)) * elementSize(type); }

/// A channel that the type lacks is given one bit, which is never used.
HELPER uint4 channelBits(uint type) {
  switch (type) {
    case CLK_UNORM_SHORT_565:
      return (uint4)(5, 6, 5, 1);
    case CLK_UNORM_SHORT_555:
      return (uint4)(5, 5, 5, 1);
    case CLK_UNORM_INT_101010:
      return (uint4)(10, 10, 10, 1);
    case CLK_UNORM_INT_101010_2:
      return (uint4)(10, 10, 10, 2);
    default:
      return 8 * elementSize(type);
  }
}

/// Where each channel starts, in the 32-bit word that holds it.
HELPER uint4 lowestBit(uint type) {
  switch (type) {
    case CLK_UNORM_SHORT_565:
      return (uint4)(11, 5, 0, 0);
    case CLK_UNORM_SHORT_555:
      return (uint4)(10, 5, 0, 0);
    case CLK_UNORM_INT_101010:
      return (uint4)(20, 10, 0, 0);
    case CLK_UNORM_INT_101010_2:
      return (uint4)(22, 12, 2, 0);
    default:
      return (uint4)(0, 8, 16, 24) * elementSize(type) % 32;
  }
}

/// The bits of a 32-bit word that a channel leaves unused.
HELPER uint4 spareBits(uint type) { return 32 - channelBits(type); }

/// The highest value of an integer channel. In a normalized one it stands for 1.
HELPER uint4 highest(uint type) { return (uint4)UINT_MAX >> (spareBits(type) + (uint)isSigned(type)); }

HELPER uint4 toColor(uint order, uint4 channels, uint one) {
  switch (order) {
    case CLK_R:
    case CLK_DEPTH:
      return (uint4)(channels.x, 0, 0, one);
    case CLK_A:
      return (uint4)(0, 0, 0, channels.x);
    case CLK_RG:
      return (uint4)(channels.xy, 0, one);
    case CLK_RA:
      return (uint4)(channels.x, 0, 0, channels.y);
    case CLK_RGB:
      return (uint4)(channels.xyz, one);
    case CLK_BGRA:
    case CLK_sBGRA:
      return channels.zyxw;
    case CLK_ARGB:
      return channels.yzwx;
    case CLK_ABGR:
      return channels.wzyx;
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
    case CLK_RGB:
      return (uint4)(color.xyz, 0);
    case CLK_BGRA:
    case CLK_sBGRA:
      return color.zyxw;
    case CLK_ARGB:
      return color.wxyz;
    case CLK_ABGR:
      return color.wzyx;
    default:
      return color;
  }
}
