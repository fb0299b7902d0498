// Entry points that make and describe images.
#include <algorithm>

#include "driver/api/entry.hpp"
#include "driver/api/info.hpp"
#include "driver/api/lists.hpp"
#include "driver/api/memory_checks.hpp"
#include "driver/core/image_format.hpp"

using namespace treadle;
using namespace treadle::driver;

namespace {

bool isImageType(cl_mem_object_type type) {
  return type >= CL_MEM_OBJECT_IMAGE2D && type <= CL_MEM_OBJECT_IMAGE1D_BUFFER;
}

bool contains(const std::vector<cl_image_format>& formats, const cl_image_format& format) {
  return std::ranges::any_of(formats, [&](const cl_image_format& each) { return sameFormat(each, format); });
}

abi::Size3 maxExtent(const ImageLimits& limits, cl_mem_object_type type) {
  if (type == CL_MEM_OBJECT_IMAGE1D_BUFFER) return {limits.maxBufferPixels, 1, 1};
  if (type == CL_MEM_OBJECT_IMAGE3D) return {limits.max3dExtent, limits.max3dExtent, limits.max3dExtent};
  return {limits.max2dExtent, limits.max2dExtent, limits.maxLayers};
}

void checkExtent(const Context& context, const ImageLayout& layout) {
  const auto fits = [&](const Device* device) {
    const abi::Size3 limit = maxExtent(device->properties().images, layout.type);
    return std::ranges::equal(layout.extent, limit, [](auto size, auto most) { return size >= 1 && size <= most; });
  };
  require(std::ranges::any_of(context.devices(), fits), CL_INVALID_IMAGE_SIZE,
          "an image of {} x {} x {} pixels is empty, or beyond the limits of every device", layout.extent[0],
          layout.extent[1], layout.extent[2]);
}

/// `hasPixels` is true if they come from a host pointer or a buffer. `invalid` is the error for a bad pitch.
void setPitches(ImageLayout& layout, const cl_image_desc& description, bool hasPixels, cl_int invalid) {
  const size_t rowPitch = description.image_row_pitch;
  const size_t slicePitch = layout.hasSlices() ? description.image_slice_pitch : 0;
  require(hasPixels || (rowPitch == 0 && slicePitch == 0), invalid, "there are pitches but no host pointer");

  const size_t rowBytes = layout.extent[0] * layout.pixelBytes;
  layout.rowPitch = rowPitch != 0 ? rowPitch : rowBytes;
  require(layout.rowPitch >= rowBytes && layout.rowPitch % layout.pixelBytes == 0, invalid,
          "the row pitch, {}, is not a whole number of pixels that holds a row of {} bytes", rowPitch, rowBytes);
  const size_t sliceBytes = boxEnd({.rowPitch = layout.rowPitch}, {layout.rowPitch, layout.extent[1], 1}, invalid);
  layout.slicePitch = slicePitch != 0 ? slicePitch : sliceBytes;
  require(layout.slicePitch >= sliceBytes && layout.slicePitch % layout.rowPitch == 0, invalid,
          "the slice pitch, {}, is not a whole number of rows that holds a slice of {} bytes", slicePitch, sliceBytes);
  boxEnd({.slicePitch = layout.slicePitch}, {layout.slicePitch, 1, layout.extent[2]}, invalid);
}

/// All but the pitches.
ImageLayout checkShape(const Context& context, const cl_image_format* format, const cl_image_desc* description) {
  require(format != nullptr, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, "the format is null");
  ImageLayout layout{.format = *format, .pixelBytes = pixelBytes(*format)};
  require(layout.pixelBytes != 0, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
          "the channel order {:#x} and the channel type {:#x} are no format", format->image_channel_order,
          format->image_channel_data_type);

  require(description != nullptr, CL_INVALID_IMAGE_DESCRIPTOR, "the description is null");
  layout.type = description->image_type;
  require(isImageType(layout.type), CL_INVALID_IMAGE_DESCRIPTOR, "{:#x} is not a type of image", layout.type);
  require(description->num_mip_levels == 0 && description->num_samples == 0, CL_INVALID_IMAGE_DESCRIPTOR,
          "mipmaps and multisampling are not supported");
  require(layout.type == CL_MEM_OBJECT_IMAGE2D ||
              (description->buffer != nullptr) == (layout.type == CL_MEM_OBJECT_IMAGE1D_BUFFER),
          CL_INVALID_IMAGE_DESCRIPTOR,
          "a 1-D buffer image needs a memory object, a 2-D image may have one, and no other does");

  layout.extent[0] = description->image_width;
  if (layout.hasHeight()) layout.extent[1] = description->image_height;
  if (layout.hasSlices())
    layout.extent[2] = layout.isArray() ? description->image_array_size : description->image_depth;
  checkExtent(context, layout);
  return layout;
}

void requireSupport(const Context& context, const ImageLayout& layout) {
  const cl_image_format& format = layout.format;
  const auto supports = [&](const Device* device) { return contains(device->properties().imageFormats, format); };
  require(suits(format, layout.type) && std::ranges::any_of(context.devices(), supports), CL_IMAGE_FORMAT_NOT_SUPPORTED,
          "no device supports the channel order {:#x} with the channel type {:#x} in this type of image",
          format.image_channel_order, format.image_channel_data_type);
}

ImageLayout layOutInBuffer(const MemoryObject& buffer, ImageLayout layout, const cl_image_desc& description) {
  if (layout.type == CL_MEM_OBJECT_IMAGE1D_BUFFER) {
    layout = layout.packed();
  } else {
    setPitches(layout, description, /*hasPixels=*/true, CL_INVALID_IMAGE_DESCRIPTOR);
  }
  require(layout.slicePitch <= buffer.size(), CL_INVALID_IMAGE_SIZE, "the image takes {} bytes, but the buffer has {}",
          layout.slicePitch, buffer.size());
  return layout;
}

/// The pitches are the original's, which need not be those that it was described with.
ImageLayout layOutInImage(const ImageLayout& original, const ImageLayout& shape) {
  require(shape.type == CL_MEM_OBJECT_IMAGE2D && original.type == shape.type && original.extent == shape.extent,
          CL_INVALID_IMAGE_DESCRIPTOR, "an image and the image that it is made from must be 2-D, and of one size");
  require(canView(shape.format, original.format), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
          "an image of an image can only turn linear color into sRGB, sRGB into linear color, or CL_R into CL_DEPTH");
  ImageLayout layout = original;
  layout.format = shape.format;
  return layout;
}

cl_mem createView(const Context& context, const cl_image_desc& description, MemoryOptions options,
                  const ImageLayout& shape) {
  auto& parent = lookUp<MemoryObject>(description.buffer, CL_INVALID_IMAGE_DESCRIPTOR);
  require(&parent.context() == &context, CL_INVALID_IMAGE_DESCRIPTOR, "the memory object belongs to another context");
  options.flags = inheritFlags(parent, options.flags);
  require(options.hostPointer == nullptr, CL_INVALID_HOST_PTR, "an image of a memory object takes no host pointer");
  requireSupport(context, shape);
  const ImageLayout layout = parent.isBuffer() ? layOutInBuffer(parent, shape, description)
                                               : layOutInImage(static_cast<const Image&>(parent).layout(), shape);
  return publish(makeRef<Image>(parent, std::move(options), layout));
}

/// The buffer that holds the image's pixels, or null.
cl_mem bufferOf(const Image& image) {
  MemoryObject* source = image.parent();
  while (source != nullptr && !source->isBuffer()) source = source->parent();
  return source == nullptr ? nullptr : source->handle();
}

/// OpenCL 1.1 had no descriptors, and so another error for a bad pitch.
cl_mem createImage(cl_context handle, const cl_mem_properties* list, cl_mem_flags flags, const cl_image_format* format,
                   const cl_image_desc* description, void* hostPointer,
                   cl_int invalidPitch = CL_INVALID_IMAGE_DESCRIPTOR) {
  auto& context = lookUp<Context>(handle);
  MemoryOptions options{.flags = flags, .hostPointer = hostPointer, .properties = checkMemoryProperties(list)};
  checkMemoryFlags(flags);
  ImageLayout layout = checkShape(context, format, description);
  if (description->buffer != nullptr) return createView(context, *description, std::move(options), layout);

  checkHostPointer(flags, hostPointer);
  setPitches(layout, *description, hostPointer != nullptr, invalidPitch);
  requireSupport(context, layout);
  const size_t bytes = layout.packed().slicePitch * layout.extent[2];
  require(bytes <= context.maxAllocationBytes(), CL_MEM_OBJECT_ALLOCATION_FAILURE,
          "the image takes {} bytes, but an allocation has at most {}", bytes, context.maxAllocationBytes());
  return publish(makeRef<Image>(context, options, layout));
}

}  // namespace

cl_mem clCreateImage(cl_context context, cl_mem_flags flags, const cl_image_format* format,
                     const cl_image_desc* description, void* hostPointer, cl_int* errorCode) {
  return guardCreate(context, errorCode,
                     [&] { return createImage(context, nullptr, flags, format, description, hostPointer); });
}

cl_mem clCreateImageWithProperties(cl_context context, const cl_mem_properties* list, cl_mem_flags flags,
                                   const cl_image_format* format, const cl_image_desc* description, void* hostPointer,
                                   cl_int* errorCode) {
  return guardCreate(context, errorCode,
                     [&] { return createImage(context, list, flags, format, description, hostPointer); });
}

cl_mem clCreateImage2D(cl_context context, cl_mem_flags flags, const cl_image_format* format, size_t width,
                       size_t height, size_t rowPitch, void* hostPointer, cl_int* errorCode) {
  return guardCreate(context, errorCode, [&] {
    const cl_image_desc description{
        .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = width, .image_height = height, .image_row_pitch = rowPitch};
    return createImage(context, nullptr, flags, format, &description, hostPointer, CL_INVALID_IMAGE_SIZE);
  });
}

cl_mem clCreateImage3D(cl_context context, cl_mem_flags flags, const cl_image_format* format, size_t width,
                       size_t height, size_t depth, size_t rowPitch, size_t slicePitch, void* hostPointer,
                       cl_int* errorCode) {
  return guardCreate(context, errorCode, [&] {
    const cl_image_desc description{.image_type = CL_MEM_OBJECT_IMAGE3D,
                                    .image_width = width,
                                    .image_height = height,
                                    .image_depth = depth,
                                    .image_row_pitch = rowPitch,
                                    .image_slice_pitch = slicePitch};
    return createImage(context, nullptr, flags, format, &description, hostPointer, CL_INVALID_IMAGE_SIZE);
  });
}

cl_int clGetSupportedImageFormats(cl_context handle, cl_mem_flags flags, cl_mem_object_type type, cl_uint capacity,
                                  cl_image_format* formats, cl_uint* count) {
  return guard(handle, [&] {
    const Context& context = lookUp<Context>(handle);
    checkMemoryFlags(flags & ~cl_mem_flags{CL_MEM_KERNEL_READ_AND_WRITE});
    require(isImageType(type), CL_INVALID_VALUE, "{:#x} is not a type of image", type);
    std::vector<cl_image_format> supported;
    for (const Device* device : context.devices()) {
      for (const cl_image_format& format : device->properties().imageFormats) {
        if (suits(format, type) && !contains(supported, format)) supported.push_back(format);
      }
    }
    returnList(supported, capacity, formats, count);
  });
}

cl_int clGetImageInfo(cl_mem handle, cl_image_info name, size_t capacity, void* answer, size_t* answerSize) {
  return guard(handle, [&] {
    const Image& image = lookUpImage(handle);
    const ImageLayout& layout = image.layout();
    const InfoWriter info(capacity, answer, answerSize);
    switch (name) {
      case CL_IMAGE_FORMAT:
        return info.value<cl_image_format>(layout.format);
      case CL_IMAGE_ELEMENT_SIZE:
        return info.value<size_t>(layout.pixelBytes);
      case CL_IMAGE_ROW_PITCH:
        return info.value<size_t>(layout.rowPitch);
      case CL_IMAGE_SLICE_PITCH:
        return info.value<size_t>(layout.hasSlices() ? layout.slicePitch : 0);
      case CL_IMAGE_WIDTH:
        return info.value<size_t>(layout.extent[0]);
      case CL_IMAGE_HEIGHT:
        return info.value<size_t>(layout.hasHeight() ? layout.extent[1] : 0);
      case CL_IMAGE_DEPTH:
        return info.value<size_t>(layout.type == CL_MEM_OBJECT_IMAGE3D ? layout.extent[2] : 0);
      case CL_IMAGE_ARRAY_SIZE:
        return info.value<size_t>(layout.isArray() ? layout.extent[2] : 0);
      case CL_IMAGE_BUFFER:
        return info.value<cl_mem>(bufferOf(image));
      case CL_IMAGE_NUM_MIP_LEVELS:
      case CL_IMAGE_NUM_SAMPLES:
        return info.value<cl_uint>(0);
      default:
        InfoWriter::unknown(name);
    }
  });
}
