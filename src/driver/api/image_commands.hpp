// The checked commands on images that both queues and command buffers take.
#pragma once

#include "driver/core/command.hpp"
#include "driver/core/image.hpp"

namespace treadle::driver {

Copy imageCopy(Image& sourceImage, Image& targetImage, const size_t* sourceOrigin, const size_t* targetOrigin,
               const size_t* region);
Copy imageToBufferCopy(Image& image, Buffer& buffer, const size_t* origin, const size_t* region, size_t offset);
Copy bufferToImageCopy(Buffer& buffer, Image& image, size_t offset, const size_t* origin, const size_t* region);
Fill imageFill(Image& image, const void* color, const size_t* origin, const size_t* region);

}  // namespace treadle::driver
