// What the specification says of image formats, whatever a device supports.
#pragma once

#include <CL/cl.h>

#include <cstddef>
#include <vector>

#include "driver/core/command.hpp"

namespace treadle::driver {

inline bool sameFormat(const cl_image_format& a, const cl_image_format& b) {
  return a.image_channel_order == b.image_channel_order && a.image_channel_data_type == b.image_channel_data_type;
}

/// Returns 0 if the specification does not allow the format.
std::size_t pixelBytes(const cl_image_format& format);

/// The allowed formats of the orders R, A, RG, RA, RGBA, BGRA, ARGB, INTENSITY and LUMINANCE whose channels are whole
/// bytes.
std::vector<cl_image_format> plainImageFormats();

/// A pixel of a plain format. `color` is four floats, ints or uints, as the channel type demands.
Pattern encodePixel(const cl_image_format& format, const void* color);

}  // namespace treadle::driver
