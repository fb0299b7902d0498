// The entry points of cl_treadle_cuda_interop and cl_treadle_tensor_map.
#include <array>
#include <cstring>

#include "driver/api/entry.hpp"
#include "driver/api/memory_checks.hpp"
#include "driver/core/kernel.hpp"
#include "driver/cuda/cuda_device.hpp"
#include "driver/cuda/cuda_queue.hpp"
#include "driver/cuda/memory.hpp"
#include "driver/cuda/tensor_map.hpp"
#include "treadle/cl_ext.h"

using namespace treadle;
using namespace treadle::driver;

namespace {

CudaDevice& gpuOf(const Context& context, cl_device_id handle) {
  auto* device = dynamic_cast<CudaDevice*>(&lookUp<Device>(handle));
  require(device != nullptr && context.has(*device), CL_INVALID_DEVICE, "the device is not a GPU of the context");
  return *device;
}

CudaDevice& ownerOf(const Context& context, const void* pointer, size_t size) {
  for (Device* each : context.devices()) {
    auto* device = dynamic_cast<CudaDevice*>(each);
    const std::optional<size_t> available =
        device == nullptr ? std::nullopt : cuda::ownBytesFrom(device->gpu(), pointer);
    if (!available) continue;
    require(size != 0 && size <= *available, CL_INVALID_BUFFER_SIZE,
            "the size, {}, is not between 1 and the {} bytes that the allocation has", size, *available);
    return *device;
  }
  fail(CL_INVALID_VALUE, "{} is not device memory of a GPU of the context", pointer);
}

}  // namespace

cl_mem clCreateBufferFromCudaPointerTREADLE(cl_context context, cl_mem_flags flags, void* pointer, size_t size,
                                            cl_int* errorCode) {
  return guardCreate(context, errorCode, [&] {
    auto& owner = lookUp<Context>(context);
    checkMemoryFlags(flags);
    require(!(flags & (CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR)), CL_INVALID_VALUE,
            "a buffer of CUDA's memory has no host pointer");
    CudaDevice& device = ownerOf(owner, pointer, size);
    const std::span foreign(static_cast<std::byte*>(pointer), size);
    auto memory = std::make_unique<cuda::LinearMemory>(device.gpu(), HostMemory(nullptr, foreign));
    return publish(makeRef<Buffer>(owner, flags, std::make_shared<Storage>(device, std::move(memory), foreign)));
  });
}

cl_int clGetCudaPointerTREADLE(cl_mem buffer, cl_device_id device, void** pointer) {
  return guard(buffer, [&] {
    const Buffer& memory = lookUpBuffer(buffer);
    CudaDevice& gpu = gpuOf(memory.context(), device);
    require(pointer != nullptr, CL_INVALID_VALUE, "the place for the pointer is null");
    memory.storage().lend(gpu);
    *pointer = cuda::locate(memory, gpu).address;
  });
}

cl_command_queue clCreateCommandQueueFromCudaStreamTREADLE(cl_context context, cl_device_id device, void* stream,
                                                           cl_command_queue_properties properties, cl_int* errorCode) {
  return guardCreate(context, errorCode, [&] {
    auto& owner = lookUp<Context>(context);
    CudaDevice& gpu = gpuOf(owner, device);
    require((properties & ~CL_QUEUE_PROFILING_ENABLE) == 0, CL_INVALID_QUEUE_PROPERTIES,
            "the queue of a stream can only have CL_QUEUE_PROFILING_ENABLE");
    auto queue = std::make_unique<cuda::CudaQueue>(gpu.scheduler(), static_cast<cuda::StreamHandle>(stream));
    return publish(makeRef<Queue>(owner, gpu, std::move(queue), properties, std::vector<cl_queue_properties>()));
  });
}

cl_int clGetCudaStreamTREADLE(cl_command_queue queue, void** stream) {
  return guard(queue, [&] {
    const auto& subject = lookUp<Queue>(queue);
    auto* onGpu = dynamic_cast<cuda::CudaQueue*>(&subject.deviceQueue());
    require(onGpu != nullptr && subject.isInOrder(), CL_INVALID_COMMAND_QUEUE, "it is not an in-order queue on a GPU");
    require(stream != nullptr, CL_INVALID_VALUE, "the place for the stream is null");
    *stream = onGpu->lendStream();
  });
}

cl_int clSetKernelArgTensorMapTREADLE(cl_kernel kernel, cl_uint index, cl_mem buffer,
                                      const cl_tensor_map_treadle* map) {
  return guard(kernel, [&] {
    auto& subject = lookUp<Kernel>(kernel);
    const abi::Argument& argument = subject.argument(index);
    require(argument.kind == abi::ArgumentKind::TensorMap, CL_INVALID_ARG_VALUE,
            "the argument '{}' is not a treadle_tensor_map", argument.name);
    Buffer& memory = lookUpBuffer(buffer);
    require(&memory.context() == &subject.context(), CL_INVALID_CONTEXT, "the buffer belongs to another context");
    require(map != nullptr, CL_INVALID_ARG_VALUE, "the map is null");
    cuda::checkTensorMap(*map, memory.size());

    // The slot holds the description until a launch knows the buffer's address.
    std::array<std::byte, abi::kTensorMapBytes> slot{};
    std::memcpy(slot.data(), map, sizeof *map);
    subject.setBytes(index, slot.data(), subject.argument(index).size);
    subject.setMemory(index, &memory);
  });
}
