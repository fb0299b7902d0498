// Images. Every type is three-dimensional here: the layer of an array, of 1-D images too, is z.
#pragma once

#include <cstddef>

#include "abi/kernel.hpp"
#include "driver/core/memory.hpp"

namespace treadle::driver {

struct ImageLayout {
  cl_mem_object_type type = CL_MEM_OBJECT_IMAGE2D;
  cl_image_format format{};
  abi::Size3 extent{1, 1, 1};  ///< In pixels. Those that the type lacks are 1.
  std::size_t pixelBytes = 0;
  std::size_t rowPitch = 0;
  std::size_t slicePitch = 0;

  [[nodiscard]] bool isArray() const {
    return type == CL_MEM_OBJECT_IMAGE1D_ARRAY || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
  }
  [[nodiscard]] bool hasHeight() const {
    return type == CL_MEM_OBJECT_IMAGE2D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY || type == CL_MEM_OBJECT_IMAGE3D;
  }
  [[nodiscard]] bool hasSlices() const { return isArray() || type == CL_MEM_OBJECT_IMAGE3D; }

  /// The same image with no gaps between its rows and slices.
  [[nodiscard]] ImageLayout packed() const;
};

class Image final : public MemoryObject {
 public:
  /// The pitches of `layout` are those of the host pointer.
  Image(Context& context, const MemoryOptions& options, const ImageLayout& layout);
  /// A view of a buffer, or of another image.
  Image(MemoryObject& parent, MemoryOptions options, const ImageLayout& layout);

  /// How the pixels lie from hostAddress() on.
  [[nodiscard]] const ImageLayout& layout() const { return layout_; }

 private:
  ImageLayout layout_;
};

}  // namespace treadle::driver
