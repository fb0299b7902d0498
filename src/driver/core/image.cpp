#include "driver/core/image.hpp"

#include <cstring>

namespace treadle::driver {
namespace {

ImageLayout storedLayout(const MemoryOptions& options, const ImageLayout& hostLayout) {
  return options.flags & CL_MEM_USE_HOST_PTR ? hostLayout : hostLayout.packed();
}

std::size_t bytesOf(const ImageLayout& layout) { return layout.slicePitch * layout.extent[2]; }

}  // namespace

ImageLayout ImageLayout::packed() const {
  ImageLayout result = *this;
  result.rowPitch = extent[0] * pixelBytes;
  result.slicePitch = extent[1] * result.rowPitch;
  return result;
}

Image::Image(Context& context, const MemoryOptions& options, const ImageLayout& layout)
    : MemoryObject(context, layout.type, options, bytesOf(storedLayout(options, layout))),
      layout_(storedLayout(options, layout)) {
  if (!(options.flags & CL_MEM_COPY_HOST_PTR)) return;
  const auto* source = static_cast<const std::byte*>(options.hostPointer);
  for (std::size_t z = 0; z < layout.extent[2]; ++z) {
    for (std::size_t y = 0; y < layout.extent[1]; ++y) {
      std::memcpy(hostAddress() + (z * layout_.slicePitch) + (y * layout_.rowPitch),
                  source + (z * layout.slicePitch) + (y * layout.rowPitch), layout_.rowPitch);
    }
  }
}

Image::Image(MemoryObject& parent, MemoryOptions options, const ImageLayout& layout)
    : MemoryObject(parent, layout.type, std::move(options), 0, bytesOf(layout)), layout_(layout) {}

}  // namespace treadle::driver
