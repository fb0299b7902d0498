#include "compute/command_buffer.hpp"

#include <algorithm>

namespace treadle::compute {

CommandBuffer::CommandBuffer(Queue& queue)
    : queue_(&queue),
      enqueue_(queue.context()->extension<clEnqueueCommandBufferKHR_fn>("clEnqueueCommandBufferKHR")),
      handle_(nullptr, queue.context()->extension<clReleaseCommandBufferKHR_fn>("clReleaseCommandBufferKHR")) {
  const char* name = "clCreateCommandBufferKHR";
  cl_command_queue handle = queue.handle();
  handle_.reset(create({name}, queue.context()->extension<clCreateCommandBufferKHR_fn>(name), 1, &handle, nullptr));
}

void CommandBuffer::add(const CompiledKernel& kernel, const Range& range, std::span<const Argument> arguments) {
  for (const Argument& argument : arguments) {
    if (argument.memory == nullptr || argument.memory->bytes() == 0) continue;
    if (std::ranges::find(memory_, argument.memory) == memory_.end()) memory_.push_back(argument.memory);
  }
  const char* name = "clCommandNDRangeKernelKHR";
  const auto record = queue_->context()->extension<clCommandNDRangeKernelKHR_fn>(name);
  const std::scoped_lock lock(queue_->context()->commandMutex);
  setArguments(kernel, arguments);
  check(record(handle_.get(), nullptr, nullptr, kernel.handle.get(), range.dimensions, nullptr, range.global.data(),
               range.localOrNull(), 0, nullptr, nullptr, nullptr),
        name);
}

void CommandBuffer::finalize() {
  const char* name = "clFinalizeCommandBufferKHR";
  check(queue_->context()->extension<clFinalizeCommandBufferKHR_fn>(name)(handle_.get()), name);
}

void CommandBuffer::run() const {
  queue_->submit("command buffer", memory_, Queue::Ends::Later, [&](cl_event* event) {
    check(enqueue_(0, nullptr, handle_.get(), 0, nullptr, event), "clEnqueueCommandBufferKHR");
  });
}

}  // namespace treadle::compute
