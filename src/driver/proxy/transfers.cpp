#include "driver/proxy/transfers.hpp"

#include <array>

#include "driver/core/command.hpp"

namespace treadle::driver::proxy {
namespace {

using forward::Corner;
using Sizes = std::array<std::size_t, 3>;

const ImageLayout* imageOf(const Side& side) { return side.memory != nullptr ? side.memory->image() : nullptr; }

bool isRowArray(const Side& side) {
  return imageOf(side) != nullptr && imageOf(side)->type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
}

bool isContiguous(const Corner& corner, const abi::Size3& region) {
  return (region[1] == 1 || corner.rowPitch == region[0]) &&
         (region[2] == 1 || corner.slicePitch == region[0] * region[1]);
}

/// OpenCL counts the layers of a 1-D array in y.
Sizes pixelOrigin(const Side& side) {
  const auto [x, y, z] = side.corner.origin;
  const std::size_t pixel = x / imageOf(side)->pixelBytes;
  return isRowArray(side) ? Sizes{pixel, y + z, 0} : Sizes{pixel, y, z};
}

Sizes pixelRegion(const Side& side, const abi::Size3& region) {
  const std::size_t width = region[0] / imageOf(side)->pixelBytes;
  return isRowArray(side) ? Sizes{width, region[1] * region[2], 1} : Sizes{width, region[1], region[2]};
}

/// A box as the Rect calls take it. A pitch that the region does not use need not be valid, so it becomes 0.
struct Rect {
  Sizes origin;
  std::size_t rowPitch;
  std::size_t slicePitch;

  Rect(const Corner& corner, const abi::Size3& region)
      : origin{corner.offset(), 0, 0},
        rowPitch(region[1] * region[2] == 1 ? 0 : corner.rowPitch),
        slicePitch(region[2] == 1 ? 0 : corner.slicePitch) {}
};

void copyRows(Issue& issue, const Side& source, const Side& target, const abi::Size3& region) {
  forward::forEachRow(region, [&](const abi::Size3& by) {
    issueCopy(issue, {source.memory, source.corner.moved(by)}, {target.memory, target.corner.moved(by)},
              {region[0], 1, 1});
  });
}

void copyRange(Issue& issue, const Side& source, const Side& target, std::size_t bytes) {
  const std::size_t from = source.corner.offset();
  const std::size_t to = target.corner.offset();
  if (source.memory == nullptr) {
    VENDOR_ENQUEUE(issue, clEnqueueWriteBuffer, target.memory->handle(), CL_FALSE, to, bytes,
                   source.corner.host + from);
  } else if (target.memory == nullptr) {
    VENDOR_ENQUEUE(issue, clEnqueueReadBuffer, source.memory->handle(), CL_FALSE, from, bytes, target.corner.host + to);
  } else {
    VENDOR_ENQUEUE(issue, clEnqueueCopyBuffer, source.memory->handle(), target.memory->handle(), from, to, bytes);
  }
}

void copyRect(Issue& issue, const Side& source, const Side& target, const abi::Size3& region) {
  const Rect from(source.corner, region);
  const Rect to(target.corner, region);
  if (source.memory == nullptr) {
    VENDOR_ENQUEUE(issue, clEnqueueWriteBufferRect, target.memory->handle(), CL_FALSE, to.origin.data(),
                   from.origin.data(), region.data(), to.rowPitch, to.slicePitch, from.rowPitch, from.slicePitch,
                   source.corner.host);
  } else if (target.memory == nullptr) {
    VENDOR_ENQUEUE(issue, clEnqueueReadBufferRect, source.memory->handle(), CL_FALSE, from.origin.data(),
                   to.origin.data(), region.data(), from.rowPitch, from.slicePitch, to.rowPitch, to.slicePitch,
                   target.corner.host);
  } else if (source.memory == target.memory && (from.rowPitch != to.rowPitch || from.slicePitch != to.slicePitch)) {
    copyRows(issue, source, target, region);  // Two sub-buffers may differ so, but one buffer may not.
  } else {
    VENDOR_ENQUEUE(issue, clEnqueueCopyBufferRect, source.memory->handle(), target.memory->handle(), from.origin.data(),
                   to.origin.data(), region.data(), from.rowPitch, from.slicePitch, to.rowPitch, to.slicePitch);
  }
}

/// Between an image and the host or a buffer.
void copyPixels(Issue& issue, const Side& source, const Side& target, const abi::Size3& region) {
  const bool reads = imageOf(source) != nullptr;
  const Side& image = reads ? source : target;
  const Side& bytes = reads ? target : source;
  const Sizes origin = pixelOrigin(image);
  const Sizes pixels = pixelRegion(image, region);
  cl_mem handle = image.memory->handle();
  const std::size_t offset = bytes.corner.offset();
  // Drivers disagree on the pitches of 1-D arrays, and only packed pixels go to a buffer.
  const bool isPacked = isContiguous(bytes.corner, region);
  if (!isPacked && (bytes.memory != nullptr || isRowArray(image))) {
    copyRows(issue, source, target, region);
    return;
  }
  const Rect host = isPacked ? Rect({}, region) : Rect(bytes.corner, region);
  if (bytes.memory != nullptr && reads) {
    VENDOR_ENQUEUE(issue, clEnqueueCopyImageToBuffer, handle, bytes.memory->handle(), origin.data(), pixels.data(),
                   offset);
  } else if (bytes.memory != nullptr) {
    VENDOR_ENQUEUE(issue, clEnqueueCopyBufferToImage, bytes.memory->handle(), handle, offset, origin.data(),
                   pixels.data());
  } else if (reads) {
    VENDOR_ENQUEUE(issue, clEnqueueReadImage, handle, CL_FALSE, origin.data(), pixels.data(), host.rowPitch,
                   host.slicePitch, bytes.corner.host + offset);
  } else {
    VENDOR_ENQUEUE(issue, clEnqueueWriteImage, handle, CL_FALSE, origin.data(), pixels.data(), host.rowPitch,
                   host.slicePitch, bytes.corner.host + offset);
  }
}

}  // namespace

void issueCopy(Issue& issue, const Side& source, const Side& target, const abi::Size3& region) {
  require(source.memory != nullptr || target.memory != nullptr, CL_INVALID_MEM_OBJECT, "a copy names no memory object");
  if (volume(region) == 0) return;
  if (imageOf(source) != nullptr && imageOf(target) != nullptr) {
    VENDOR_ENQUEUE(issue, clEnqueueCopyImage, source.memory->handle(), target.memory->handle(),
                   pixelOrigin(source).data(), pixelOrigin(target).data(), pixelRegion(source, region).data());
  } else if (imageOf(source) != nullptr || imageOf(target) != nullptr) {
    copyPixels(issue, source, target, region);
  } else if (isContiguous(source.corner, region) && isContiguous(target.corner, region)) {
    copyRange(issue, source, target, volume(region));
  } else {
    copyRect(issue, source, target, region);
  }
}

void issueFill(Issue& issue, const Side& target, const abi::Size3& region, std::string_view pattern) {
  require(target.memory != nullptr, CL_INVALID_MEM_OBJECT, "a fill names no memory object");
  const std::size_t bytes = volume(region);
  if (bytes == 0) return;
  if (imageOf(target) == nullptr && isContiguous(target.corner, region)) {
    VENDOR_ENQUEUE(issue, clEnqueueFillBuffer, target.memory->handle(), pattern.data(), pattern.size(),
                   target.corner.offset(), bytes);
    return;
  }
  // The pattern is a pixel's bytes, which no call takes.
  const VendorMemory pixels(issue.context, bytes, nullptr);
  const Side source{&pixels, Corner::packed(nullptr, region)};
  issueFill(issue, source, region, pattern);
  issueCopy(issue, source, target, region);
}

}  // namespace treadle::driver::proxy
