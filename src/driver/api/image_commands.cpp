// Entry points that read, write, copy, fill and map images.
#include "driver/api/image_commands.hpp"

#include <utility>

#include "driver/api/entry.hpp"
#include "driver/api/memory_checks.hpp"
#include "driver/core/image_format.hpp"

using namespace treadle;
using namespace treadle::driver;

namespace {

struct Box {
  Place place;
  abi::Size3 region;  ///< In bytes, rows and slices.
};

Box imageBox(Image& image, const size_t* apiOrigin, const size_t* apiRegion) {
  const ImageLayout& layout = image.layout();
  abi::Size3 origin = checkOrigin(apiOrigin);
  abi::Size3 region = checkRegion(apiRegion);
  if (layout.type == CL_MEM_OBJECT_IMAGE1D_ARRAY) {
    std::swap(origin[1], origin[2]);
    std::swap(region[1], region[2]);
  }
  for (size_t axis = 0; axis < origin.size(); ++axis) {
    require(origin[axis] < layout.extent[axis] && region[axis] <= layout.extent[axis] - origin[axis], CL_INVALID_VALUE,
            "{} pixels from {} on do not fit the image's extent of {}", region[axis], origin[axis],
            layout.extent[axis]);
  }
  origin[0] *= layout.pixelBytes;
  region[0] *= layout.pixelBytes;
  return {
      .place = {.memory = Ref(image), .origin = origin, .rowPitch = layout.rowPitch, .slicePitch = layout.slicePitch},
      .region = region};
}

Place pitchedHostPlace(const Image& image, const void* pointer, const abi::Size3& region, size_t rowPitch,
                       size_t slicePitch) {
  Place place = hostPlace(pointer);
  place.rowPitch = rowPitch != 0 ? rowPitch : region[0];
  require(place.rowPitch >= region[0], CL_INVALID_VALUE, "the row pitch, {}, is less than a row of {} bytes", rowPitch,
          region[0]);
  require(slicePitch == 0 || image.layout().hasSlices(), CL_INVALID_VALUE, "a 1-D or 2-D image has no slice pitch");
  const size_t sliceBytes = boxEnd(place, {place.rowPitch, region[1], 1});
  place.slicePitch = slicePitch != 0 ? slicePitch : sliceBytes;
  require(place.slicePitch >= sliceBytes, CL_INVALID_VALUE, "the slice pitch, {}, is less than a slice of {} bytes",
          slicePitch, sliceBytes);
  boxEnd(place, region);
  return place;
}

/// The pixels of `region`, with no gaps, in a buffer.
Place packedPlace(Buffer& buffer, size_t offset, const Image& image, const abi::Size3& region) {
  require(image.parent() != &buffer, CL_INVALID_MEM_OBJECT, "the image was made from this very buffer");
  checkRange(buffer, offset, volume(region));
  return {.memory = Ref(buffer), .origin = {offset, 0, 0}, .rowPitch = region[0], .slicePitch = region[0] * region[1]};
}

}  // namespace

Copy driver::imageCopy(Image& sourceImage, Image& targetImage, const size_t* sourceOrigin, const size_t* targetOrigin,
                       const size_t* region) {
  require(sameFormat(sourceImage.layout().format, targetImage.layout().format), CL_IMAGE_FORMAT_MISMATCH,
          "the images have different formats");
  const Box source = imageBox(sourceImage, sourceOrigin, region);
  const Box target = imageBox(targetImage, targetOrigin, region);
  Copy copy{.source = source.place, .target = target.place, .region = source.region};
  if (source.region != target.region) {
    // The layers of a 1-D array are the rows of the other image.
    Place& array = source.region[1] == 1 ? copy.source : copy.target;
    std::swap(array.origin[1], array.origin[2]);
    array.rowPitch = array.slicePitch;
    copy.region = {source.region[0], region[1], 1};
  }
  checkNoOverlap(copy);
  return copy;
}

Copy driver::imageToBufferCopy(Image& image, Buffer& buffer, const size_t* origin, const size_t* region,
                               size_t offset) {
  const Box box = imageBox(image, origin, region);
  return {.source = box.place, .target = packedPlace(buffer, offset, image, box.region), .region = box.region};
}

Copy driver::bufferToImageCopy(Buffer& buffer, Image& image, size_t offset, const size_t* origin,
                               const size_t* region) {
  const Box box = imageBox(image, origin, region);
  return {.source = packedPlace(buffer, offset, image, box.region), .target = box.place, .region = box.region};
}

Fill driver::imageFill(Image& image, const void* color, const size_t* origin, const size_t* region) {
  require(color != nullptr, CL_INVALID_VALUE, "the colour is null");
  const Box box = imageBox(image, origin, region);
  return {.target = box.place, .region = box.region, .pattern = encodePixel(image.layout().format, color)};
}

cl_int clEnqueueReadImage(cl_command_queue queue, cl_mem handle, cl_bool blocking, const size_t* origin,
                          const size_t* region, size_t rowPitch, size_t slicePitch, void* pointer, cl_uint waitCount,
                          const cl_event* waitList, cl_event* event) {
  return guard(queue, [&] {
    const Enqueue enqueue(queue, waitCount, waitList, event);
    Image& image = lookUpImage(handle, enqueue);
    const Box box = imageBox(image, origin, region);
    const Place host = pitchedHostPlace(image, pointer, box.region, rowPitch, slicePitch);
    requireHostRead(image);
    enqueue.submit(CL_COMMAND_READ_IMAGE, Copy{.source = box.place, .target = host, .region = box.region}, blocking);
  });
}

cl_int clEnqueueWriteImage(cl_command_queue queue, cl_mem handle, cl_bool blocking, const size_t* origin,
                           const size_t* region, size_t rowPitch, size_t slicePitch, const void* pointer,
                           cl_uint waitCount, const cl_event* waitList, cl_event* event) {
  return guard(queue, [&] {
    const Enqueue enqueue(queue, waitCount, waitList, event);
    Image& image = lookUpImage(handle, enqueue);
    const Box box = imageBox(image, origin, region);
    const Place host = pitchedHostPlace(image, pointer, box.region, rowPitch, slicePitch);
    requireHostWrite(image);
    enqueue.submit(CL_COMMAND_WRITE_IMAGE, Copy{.source = host, .target = box.place, .region = box.region}, blocking);
  });
}

cl_int clEnqueueCopyImage(cl_command_queue queue, cl_mem sourceHandle, cl_mem targetHandle, const size_t* sourceOrigin,
                          const size_t* targetOrigin, const size_t* region, cl_uint waitCount, const cl_event* waitList,
                          cl_event* event) {
  return guard(queue, [&] {
    const Enqueue enqueue(queue, waitCount, waitList, event);
    Image& sourceImage = lookUpImage(sourceHandle, enqueue);
    Image& targetImage = lookUpImage(targetHandle, enqueue);
    enqueue.submit(CL_COMMAND_COPY_IMAGE, imageCopy(sourceImage, targetImage, sourceOrigin, targetOrigin, region));
  });
}

cl_int clEnqueueCopyImageToBuffer(cl_command_queue queue, cl_mem imageHandle, cl_mem bufferHandle, const size_t* origin,
                                  const size_t* region, size_t offset, cl_uint waitCount, const cl_event* waitList,
                                  cl_event* event) {
  return guard(queue, [&] {
    const Enqueue enqueue(queue, waitCount, waitList, event);
    Image& image = lookUpImage(imageHandle, enqueue);
    Buffer& buffer = lookUpBuffer(bufferHandle, enqueue);
    enqueue.submit(CL_COMMAND_COPY_IMAGE_TO_BUFFER, imageToBufferCopy(image, buffer, origin, region, offset));
  });
}

cl_int clEnqueueCopyBufferToImage(cl_command_queue queue, cl_mem bufferHandle, cl_mem imageHandle, size_t offset,
                                  const size_t* origin, const size_t* region, cl_uint waitCount,
                                  const cl_event* waitList, cl_event* event) {
  return guard(queue, [&] {
    const Enqueue enqueue(queue, waitCount, waitList, event);
    Buffer& buffer = lookUpBuffer(bufferHandle, enqueue);
    Image& image = lookUpImage(imageHandle, enqueue);
    enqueue.submit(CL_COMMAND_COPY_BUFFER_TO_IMAGE, bufferToImageCopy(buffer, image, offset, origin, region));
  });
}

cl_int clEnqueueFillImage(cl_command_queue queue, cl_mem handle, const void* color, const size_t* origin,
                          const size_t* region, cl_uint waitCount, const cl_event* waitList, cl_event* event) {
  return guard(queue, [&] {
    const Enqueue enqueue(queue, waitCount, waitList, event);
    Image& image = lookUpImage(handle, enqueue);
    enqueue.submit(CL_COMMAND_FILL_IMAGE, imageFill(image, color, origin, region));
  });
}

void* clEnqueueMapImage(cl_command_queue queue, cl_mem handle, cl_bool blocking, cl_map_flags flags,
                        const size_t* origin, const size_t* region, size_t* rowPitch, size_t* slicePitch,
                        cl_uint waitCount, const cl_event* waitList, cl_event* event, cl_int* errorCode) {
  return guardCreate(queue, errorCode, [&] {
    const Enqueue enqueue(queue, waitCount, waitList, event);
    Image& image = lookUpImage(handle, enqueue);
    const ImageLayout& layout = image.layout();
    const Box box = imageBox(image, origin, region);
    require(rowPitch != nullptr, CL_INVALID_VALUE, "the row pitch's pointer is null");
    require(slicePitch != nullptr || !layout.hasSlices(), CL_INVALID_VALUE, "the slice pitch's pointer is null");
    *rowPitch = layout.rowPitch;
    if (slicePitch != nullptr) *slicePitch = layout.hasSlices() ? layout.slicePitch : 0;
    return submitMap(enqueue, CL_COMMAND_MAP_IMAGE, box.place, box.region, flags, blocking);
  });
}
