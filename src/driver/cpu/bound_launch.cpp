#include "driver/cpu/bound_launch.hpp"

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <new>

#include "abi/image_descriptor.h"
#include "driver/core/error.hpp"
#include "driver/core/image.hpp"
#include "driver/cpu/print.hpp"

namespace treadle::driver {
namespace {

/// The host's own stream, so that the output falls in order with the host's. One fwrite is not divided among threads.
int printToHost(const abi::CpuLaunch* /*launch*/, const char* format, const abi::PrintArgument* arguments,
                std::uint32_t count) {
  try {
    const std::optional<std::string> text = formatPrint(format, {arguments, count});
    return text && std::fwrite(text->data(), 1, text->size(), stdout) == text->size() ? 0 : -1;
  } catch (const std::bad_alloc&) {
    return -1;
  }
}

abi::CpuLaunch describeRange(const NdRange& range, const abi::Size3& localSize) {
  abi::CpuLaunch launch{.globalOffset = range.offset,
                        .globalSize = range.global,
                        .localSize = localSize,
                        .dimensions = range.dimensions,
                        .print = printToHost};
  for (std::size_t axis = 0; axis < localSize.size(); ++axis) {
    launch.groupCount[axis] = ((range.global[axis] - 1) / localSize[axis]) + 1;
  }
  return launch;
}

abi::ImageDescriptor describeImage(const Image& image) {
  const ImageLayout& layout = image.layout();
  const std::size_t slicePixels = (layout.extent[1] - 1) * (layout.rowPitch / layout.pixelBytes) + layout.extent[0];
  require(slicePixels <= INT32_MAX, CL_INVALID_IMAGE_SIZE,
          "with a row pitch of {} bytes, a slice of the image spans 2^31 pixels or more", layout.rowPitch);
  return {.pixels = reinterpret_cast<unsigned char*>(image.hostAddress()),
          .rowPitch = layout.rowPitch,
          .slicePitch = layout.slicePitch,
          .width = static_cast<int>(layout.extent[0]),
          .height = static_cast<int>(layout.extent[1]),
          .depth = static_cast<int>(layout.extent[2]),
          .channelOrder = layout.format.image_channel_order,
          .channelType = layout.format.image_channel_data_type};
}

}  // namespace

BoundLaunch::BoundLaunch(const abi::Kernel& kernel, const Variant& variant, const KernelLaunch& launch,
                         const abi::Size3& localSize, std::byte* globals)
    : entry_(variant.entry()),
      launch_(describeRange(launch.range, localSize)),
      needs_{.groupCount = launch_.groupCount[0] * launch_.groupCount[1] * launch_.groupCount[2],
             .localBytes = launch.localBytes,
             .scratchBytes = variant.scratchFor(localSize)},
      prints_(kernel.prints),
      arguments_(static_cast<std::byte*>(arena_.allocate(launch.arguments.size(), abi::kMaxAlignment))) {
  launch_.localBytes = launch.localBytes;
  launch_.globals = globals;
  std::ranges::copy(launch.arguments, arguments_);
  for (const MemoryArgument& argument : launch.memory) {
    const void* address = addressOf(argument);
    std::memcpy(arguments_ + kernel.arguments[argument.index].offset, static_cast<const void*>(&address),
                sizeof address);
  }
}

const void* BoundLaunch::addressOf(const MemoryArgument& argument) {
  if (!argument.memory) return argument.svmPointer;
  if (argument.memory->isBuffer()) return argument.memory->hostAddress();
  const auto& image = static_cast<const Image&>(*argument.memory);
  return std::pmr::polymorphic_allocator(&arena_).new_object<abi::ImageDescriptor>(describeImage(image));
}

void BoundLaunch::run(std::uint64_t first, std::uint64_t end, std::byte* local, std::byte* scratch) noexcept {
  entry_(arguments_, &launch_, local, scratch, first, end);
}

void BoundLaunch::finish() {
  if (prints_) std::fflush(stdout);
}

}  // namespace treadle::driver
