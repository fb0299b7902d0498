#include "compute/allocation.hpp"

#include <numeric>

#include "compute/require.hpp"
#include "compute/tape.hpp"
#include "support/log.hpp"
#include "treadle/cl_ext.h"

namespace treadle::compute {
namespace {

std::int64_t addressOf(const void* pointer) { return reinterpret_cast<std::intptr_t>(pointer); }

void requireAddresses(const Properties& device) {
  require(device.sharesMemory || device.cudaOrdinal, "{} shares memory neither with the host nor with CUDA",
          device.name);
}

}  // namespace

Allocation::Allocation(std::shared_ptr<Context> context, std::size_t bytes, cl_command_queue queue)
    : context_(std::move(context)), bytes_(bytes), isPooled_(bytes != 0) {
  if (isPooled_) block_ = context_->pool.take(bytes, queue);
  origin_ = {buffer(), 0};
  Tape::noteAllocation(*this, isPooled_);
}

Allocation::Allocation(std::shared_ptr<Context> context, cl_mem buffer)
    : context_(std::move(context)),
      block_{.buffer = retain(buffer)},
      bytes_(info<std::size_t>(buffer, CL_MEM_SIZE)),
      isWritable_(!(info<cl_mem_flags>(buffer, CL_MEM_FLAGS) & CL_MEM_READ_ONLY)) {
  require(info<cl_mem_object_type>(buffer, CL_MEM_TYPE) == CL_MEM_OBJECT_BUFFER, "an image cannot be an array");
  require(info<cl_context>(buffer, CL_MEM_CONTEXT) == context_->handle.get(),
          "the buffer and the queue belong to different contexts");
  auto* parent = info<cl_mem>(buffer, CL_MEM_ASSOCIATED_MEMOBJECT);
  origin_ = {parent != nullptr ? parent : buffer, static_cast<std::int64_t>(info<std::size_t>(buffer, CL_MEM_OFFSET))};
  if (const auto* host = info<void*>(buffer, CL_MEM_HOST_PTR)) origin_ = {nullptr, addressOf(host)};
  alignment_ = std::gcd(alignment_, origin_.offset);
  Tape::noteAllocation(*this, isPooled_);
}

Allocation::Allocation(std::shared_ptr<Context> context, std::span<std::byte> memory, bool isWritable,
                       std::shared_ptr<void> owner)
    : context_(std::move(context)),
      owner_(std::move(owner)),
      bytes_(std::ssize(memory)),
      isWritable_(isWritable),
      address_(memory.data()) {
  requireAddresses(context_->properties);
  alignment_ = std::gcd(alignment_, addressOf(memory.data()));
  Tape::noteAllocation(*this, isPooled_);
  if (memory.empty()) return;
  const cl_mem_flags access = isWritable ? CL_MEM_READ_WRITE : CL_MEM_READ_ONLY;
  if (context_->properties.sharesMemory) {
    block_.buffer.reset(TREADLE_CREATE(clCreateBuffer, context_->handle.get(), access | CL_MEM_USE_HOST_PTR,
                                       memory.size(), memory.data()));
    return;
  }
  const char* name = "clCreateBufferFromCudaPointerTREADLE";
  block_.buffer.reset(create({name}, context_->extension<clCreateBufferFromCudaPointerTREADLE_fn>(name),
                             context_->handle.get(), access, memory.data(), memory.size()));
}

Allocation::~Allocation() {
  try {
    if (isMapped_) {
      cl_command_queue queue = block_.lastUser.get();
      acquire(queue);
      TREADLE_CALL(clFinish, queue);
    }
    if (isPooled_) context_->pool.give(std::move(block_));
  } catch (const std::exception& error) {
    support::log(error.what());
  }
}

Origin Allocation::origin() const {
  const std::byte* address = address_;
  return address != nullptr ? Origin{nullptr, addressOf(address)} : origin_;
}

cl_mem Allocation::image(cl_channel_type type) {
  const bool isHalf = type == CL_HALF_FLOAT;
  Handle<cl_mem>& image = images_.at(isHalf ? 1 : 0);
  if (!image) {
    const cl_image_format format{CL_RGBA, type};
    cl_image_desc shape{.image_type = CL_MEM_OBJECT_IMAGE1D_BUFFER,
                        .image_width = static_cast<std::size_t>(bytes_ / (isHalf ? 8 : 16))};
    shape.buffer = buffer();
    image.reset(TREADLE_CREATE(clCreateImage, context_->handle.get(), CL_MEM_READ_ONLY, &format, &shape, nullptr));
  }
  return image.get();
}

std::byte* Allocation::share(cl_command_queue queue) {
  const std::scoped_lock lock(context_->commandMutex);
  if (isMapped_) return address_;
  const bool moves = context_->properties.sharesVirtualMemory && (isPooled_ || bytes_ == 0);
  if (!moves) requireAddresses(context_->properties);
  if (bytes_ == 0) return address_;
  acquire(queue);
  if (moves) moveIntoSvm(queue);
  if (context_->properties.cudaOrdinal) {
    const char* name = "clGetCudaPointerTREADLE";
    void* pointer = nullptr;
    check(context_->extension<clGetCudaPointerTREADLE_fn>(name)(buffer(), context_->device, &pointer), name);
    return address_ = static_cast<std::byte*>(pointer);
  }
  address_ = static_cast<std::byte*>(
      TREADLE_CREATE(clEnqueueMapBuffer, queue, buffer(), CL_TRUE, mapFlags(), 0, bytes_, 0, nullptr, nullptr));
  isMapped_ = true;
  return address_;
}

// Only there is a mapping sure to be the device's own memory, and to stay where it is.
void Allocation::moveIntoSvm(cl_command_queue queue) {
  cl_context context = context_->handle.get();
  const auto bytes = static_cast<std::size_t>(bytes_);
  const std::shared_ptr<void> memory(dispatch(context).clSVMAlloc(context, CL_MEM_READ_WRITE, bytes, 0),
                                     [context](void* start) { dispatch(context).clSVMFree(context, start); });
  require<std::runtime_error>(memory != nullptr, "{} has no room for {} bytes of SVM", context_->properties.name,
                              bytes);
  Handle<cl_mem> over(
      TREADLE_CREATE(clCreateBuffer, context, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, bytes, memory.get()));
  TREADLE_CALL(clEnqueueCopyBuffer, queue, buffer(), over.get(), 0, 0, bytes, 0, nullptr, nullptr);
  TREADLE_CALL(clEnqueueBarrierWithWaitList, queue, 0, nullptr, nullptr);
  owner_ = memory;
  images_ = {};
  isPooled_ = false;
  block_.buffer = std::move(over);
}

void Allocation::acquire(cl_command_queue queue) {
  if (cl_command_queue last = block_.lastUser.get(); last != queue) {
    if (last != nullptr) {
      cl_event marker = nullptr;
      TREADLE_CALL(clEnqueueMarkerWithWaitList, last, 0, nullptr, &marker);
      const Handle<cl_event> held(marker);
      TREADLE_CALL(clFlush, last);
      TREADLE_CALL(clEnqueueBarrierWithWaitList, queue, 1, &marker, nullptr);
    }
    block_.lastUser = retain(queue);
  }
  if (!isMapped_) return;
  TREADLE_CALL(clEnqueueUnmapMemObject, queue, buffer(), address_, 0, nullptr, nullptr);
  isMapped_ = false;
}

Handle<cl_event> Allocation::release(cl_command_queue queue) {
  if (isMapped_ || address_ == nullptr || context_->properties.cudaOrdinal) return nullptr;
  cl_event event = nullptr;
  const void* mapped =
      TREADLE_CREATE(clEnqueueMapBuffer, queue, buffer(), CL_FALSE, mapFlags(), 0, bytes_, 0, nullptr, &event);
  Handle<cl_event> held(event);
  isMapped_ = true;
  require<std::runtime_error>(mapped == address_, "{} has moved memory that the host shares",
                              context_->properties.name);
  return held;
}

}  // namespace treadle::compute
