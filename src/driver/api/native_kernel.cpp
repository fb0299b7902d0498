// Functions of the host as commands.
#include <cstring>
#include <memory>

#include "driver/api/entry.hpp"
#include "driver/api/lists.hpp"
#include "driver/api/memory_checks.hpp"

using namespace treadle::driver;

cl_int clEnqueueNativeKernel(cl_command_queue queue, void (*function)(void*), void* arguments, size_t size,
                             cl_uint bufferCount, const cl_mem* buffers, const void** places, cl_uint waitCount,
                             const cl_event* waitList, cl_event* event) {
  return guard(queue, [&] {
    const Enqueue enqueue(queue, waitCount, waitList, event);
    require(enqueue.device().properties().runsNativeKernels, CL_INVALID_OPERATION,
            "the device cannot run native kernels");
    require(function != nullptr, CL_INVALID_VALUE, "the function is null");
    require((arguments == nullptr) == (size == 0), CL_INVALID_VALUE,
            "the arguments must be null exactly if their size, {}, is 0", size);
    requireList(buffers, bufferCount, "buffers");
    requireList(places, bufferCount, "the buffers' places");

    // Aligned for any type that the arguments may hold.
    const auto copy = size == 0 ? std::make_shared<HostMemory>() : std::make_shared<HostMemory>(size);
    std::copy_n(static_cast<const std::byte*>(arguments), size, copy->data());
    HostCall call{.function = [function, copy] { function(copy->data()); }};
    for (cl_uint i = 0; i < bufferCount; ++i) {
      const size_t offset = reinterpret_cast<std::uintptr_t>(places[i]) - reinterpret_cast<std::uintptr_t>(arguments);
      require(offset < size && size - offset >= sizeof(void*), CL_INVALID_VALUE,
              "the place of buffer {} is not within the arguments", i);
      const void* address = nullptr;
      if (buffers[i] != nullptr) address = call.objects.emplace_back(lookUpBuffer(buffers[i], enqueue))->hostAddress();
      std::memcpy(copy->data() + offset, static_cast<const void*>(&address), sizeof address);
    }
    enqueue.submit(CL_COMMAND_NATIVE_KERNEL, std::move(call));
  });
}
