// The checked copies and fills of buffers and pointers that several entry points take: those of queues, of command
// buffers and of unified shared memory.
#pragma once

#include <cstddef>

#include "driver/core/command.hpp"

namespace treadle::driver {

/// Where a box lies in a buffer, as the application says it. A pitch of 0 stands for the smallest possible.
struct BoxLayout {
  const std::size_t* origin;
  std::size_t rowPitch;
  std::size_t slicePitch;
};

Copy bufferCopy(Buffer& source, Buffer& target, std::size_t sourceOffset, std::size_t targetOffset, std::size_t size);
Copy bufferBoxCopy(Buffer& source, Buffer& target, const BoxLayout& from, const BoxLayout& to,
                   const std::size_t* region);
Fill bufferFill(Buffer& target, const void* pattern, std::size_t patternSize, std::size_t offset, std::size_t size);

/// A range that starts in an allocation of the context must end in it. Any other is plain host memory.
Place svmPlace(Context& context, const void* pointer, std::size_t size);
Copy svmCopy(Context& context, void* target, const void* source, std::size_t size);
Fill svmFill(Context& context, void* target, const void* pattern, std::size_t patternSize, std::size_t size);

}  // namespace treadle::driver
