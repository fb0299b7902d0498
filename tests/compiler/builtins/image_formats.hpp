// The image formats that the device is expected to have, from the specification's tables.
#pragma once

#include <array>

#include "compiler/builtins/reference_image.hpp"

namespace treadle::test {

inline constexpr ChannelOrder kRgba{CL_RGBA, "xyzw", "xyzw"};
inline constexpr ChannelOrder kR{CL_R, "x", "x001"};
inline constexpr ChannelOrder kSrgba{CL_sRGBA, "xyzw", "xyzw", true};
inline constexpr ChannelOrder kDepth{CL_DEPTH, "x", "x001"};

inline constexpr std::array kColorOrders{kRgba,
                                         kR,
                                         kSrgba,
                                         ChannelOrder{CL_A, "w", "000x"},
                                         ChannelOrder{CL_RG, "xy", "xy01"},
                                         ChannelOrder{CL_RA, "xw", "x00y"},
                                         ChannelOrder{CL_RGB, "xyz", "xyz1"},
                                         ChannelOrder{CL_BGRA, "zyxw", "zyxw"},
                                         ChannelOrder{CL_sBGRA, "zyxw", "zyxw", true},
                                         ChannelOrder{CL_ARGB, "wxyz", "yzwx"},
                                         ChannelOrder{CL_ABGR, "wzyx", "wzyx"},
                                         ChannelOrder{CL_INTENSITY, "x", "xxxx"},
                                         ChannelOrder{CL_LUMINANCE, "x", "xxx1"}};

inline constexpr ChannelType kUnorm8{CL_UNORM_INT8, kUchar, true};
inline constexpr ChannelType kUnorm16{CL_UNORM_INT16, kUshort, true};
inline constexpr ChannelType kSigned16{CL_SIGNED_INT16, kShort};
inline constexpr ChannelType kFloat16{CL_HALF_FLOAT, kHalf};
inline constexpr ChannelType kFloat32{CL_FLOAT, kFloat};

inline constexpr std::array kChannelTypes{kUnorm8,
                                          kUnorm16,
                                          kSigned16,
                                          kFloat16,
                                          kFloat32,
                                          ChannelType{CL_SNORM_INT8, kChar, true},
                                          ChannelType{CL_SNORM_INT16, kShort, true},
                                          ChannelType{CL_SIGNED_INT8, kChar},
                                          ChannelType{CL_SIGNED_INT32, kInt},
                                          ChannelType{CL_UNSIGNED_INT8, kUchar},
                                          ChannelType{CL_UNSIGNED_INT16, kUshort},
                                          ChannelType{CL_UNSIGNED_INT32, kUint},
                                          ChannelType{CL_UNORM_SHORT_565, kUshort, true, {5, 6, 5}},
                                          ChannelType{CL_UNORM_SHORT_555, kUshort, true, {5, 5, 5}},
                                          ChannelType{CL_UNORM_INT_101010, kUint, true, {10, 10, 10}},
                                          ChannelType{CL_UNORM_INT_101010_2, kUint, true, {10, 10, 10, 2}}};

inline bool isValid(const ChannelOrder& order, const ChannelType& type) {
  if (type.isPacked()) return order.code == (type.code == CL_UNORM_INT_101010_2 ? CL_RGBA : CL_RGB);
  if (order.srgb) return type.code == CL_UNORM_INT8;
  if (order.code == CL_BGRA || order.code == CL_ARGB || order.code == CL_ABGR) return type.storage.bits == 8;
  if (order.code == CL_INTENSITY || order.code == CL_LUMINANCE) return type.component() == kFloat;
  return order.code != CL_RGB;
}

}  // namespace treadle::test
