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

/// Whether an image of this type can have the format at all.
bool suits(const cl_image_format& format, cl_mem_object_type type);

/// Whether an image of the format `view` can be made from one of the format `original`. Both are allowed formats.
bool canView(const cl_image_format& view, const cl_image_format& original);

/// The formats that the compiler's builtin library reads and writes.
std::vector<cl_image_format> libraryImageFormats();

/// A pixel of one of those formats. `color` is four floats, ints or uints, as the channel type demands, or one depth.
Pattern encodePixel(const cl_image_format& format, const void* color);

}  // namespace treadle::driver
