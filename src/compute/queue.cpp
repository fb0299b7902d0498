#include "compute/queue.hpp"

#include "compute/require.hpp"
#include "compute/tape.hpp"
#include "treadle/cl_ext.h"

namespace treadle::compute {

void setArguments(const CompiledKernel& kernel, std::span<const Argument> arguments) {
  for (cl_uint index = 0; index < arguments.size(); ++index) {
    const auto& [memory, bytes, value, imageType] = arguments[index];
    if (memory == nullptr) {
      TREADLE_CALL(clSetKernelArg, kernel.handle.get(), index, bytes, value);
    } else if (value == nullptr) {
      cl_mem buffer = imageType == 0 ? memory->buffer() : memory->image(imageType);
      TREADLE_CALL(clSetKernelArg, kernel.handle.get(), index, sizeof buffer, &buffer);
    } else {
      check(memory->context().setTensorMap(kernel.handle.get(), index, memory->buffer(),
                                           static_cast<const cl_tensor_map_treadle*>(value)),
            {"clSetKernelArgTensorMapTREADLE"});
    }
  }
}

std::shared_ptr<Queue> Queue::create(cl_device_id device) {
  const std::array<cl_context_properties, 3> onPlatform{
      CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(info<cl_platform_id>(device, CL_DEVICE_PLATFORM)),
      0};
  const Handle<cl_context> handle(compute::create({"clCreateContext"}, dispatch(device).clCreateContext,
                                                  onPlatform.data(), 1, &device, noteReason, nullptr));
  const std::shared_ptr<Context> context = Context::of(handle.get(), device);

  // It costs nothing in Treadle's driver, and little in others, until a command has an event.
  constexpr cl_command_queue_properties kFlags = CL_QUEUE_PROFILING_ENABLE;
  const char* ofStream = "clCreateCommandQueueFromCudaStreamTREADLE";
  const Handle<cl_command_queue> queue(
      context->properties.cudaOrdinal
          ? compute::create({ofStream}, context->extension<clCreateCommandQueueFromCudaStreamTREADLE_fn>(ofStream),
                            handle.get(), device, nullptr, kFlags)
          : TREADLE_CREATE(clCreateCommandQueue, handle.get(), device, kFlags));
  return std::make_shared<Queue>(queue.get());
}

Queue::Queue(cl_command_queue handle)
    : handle_(retain(handle)),
      context_(Context::of(info<cl_context>(handle, CL_QUEUE_CONTEXT), info<cl_device_id>(handle, CL_QUEUE_DEVICE))),
      flags_(info<cl_command_queue_properties>(handle, CL_QUEUE_PROPERTIES)) {}

void Queue::keepOrder() const {
  if (flags_ & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
    TREADLE_CALL(clEnqueueBarrierWithWaitList, handle(), 0, nullptr, nullptr);
}

void Queue::submit(std::string_view name, std::span<Allocation* const> memory, Ends ends,
                   const std::function<void(cl_event*)>& enqueue) {
  Tape::noteTransfer();
  std::vector<Handle<cl_event>> awaited;
  std::unique_lock lock(context_->commandMutex);
  std::erase_if(recordings_, [](const auto& recording) { return recording.expired(); });
  const auto giveBackToHost = [&] {
    for (Allocation* each : memory) {
      if (Handle<cl_event> mapped = each->release(handle())) awaited.push_back(std::move(mapped));
    }
    lock.unlock();
    for (const Handle<cl_event>& each : awaited) wait(each.get());
  };

  try {
    for (Allocation* each : memory) each->acquire(handle());
    keepOrder();
    cl_event event = nullptr;
    enqueue(ends == Ends::BeforeReturn || !recordings_.empty() || lastEvent_ != nullptr ? &event : nullptr);
    const Handle<cl_event> held(event);
    keepOrder();

    for (const auto& each : recordings_) {
      if (const std::shared_ptr<Recording> recording = each.lock()) recording->add(name, retain(event));
    }
    if (lastEvent_ != nullptr) *lastEvent_ = retain(event);
    giveBackToHost();
    if (ends == Ends::BeforeReturn) wait(event);
  } catch (...) {
    // The caller is about to free the host's memory that the command uses.
    if (ends == Ends::BeforeReturn) dispatch(handle()).clFinish(handle());
    if (lock.owns_lock()) giveBackToHost();
    throw;
  }
}

void Queue::launch(const CompiledKernel& kernel, const Range& range, std::span<const Argument> arguments) {
  std::vector<Allocation*> memory;
  memory.reserve(arguments.size());
  for (const Argument& argument : arguments) {
    if (argument.memory != nullptr && argument.memory->bytes() != 0) memory.push_back(argument.memory);
  }
  const auto enqueue = [&](cl_event* event) {
    setArguments(kernel, arguments);
    TREADLE_CALL(clEnqueueNDRangeKernel, handle(), kernel.handle.get(), range.dimensions, nullptr, range.global.data(),
                 range.localOrNull(), 0, nullptr, event);
  };
  Tape::noteLaunch(kernel, range, arguments);
  const Tape::Pause noted;
  submit(kernel.name, memory, Ends::Later, std::ref(enqueue));
}

std::shared_ptr<Recording> Queue::record() {
  require(flags_ & CL_QUEUE_PROFILING_ENABLE, "a profiler needs a queue that was made with CL_QUEUE_PROFILING_ENABLE");
  auto recording = std::make_shared<Recording>();
  const std::scoped_lock lock(context_->commandMutex);
  recordings_.push_back(recording);
  return recording;
}

}  // namespace treadle::compute
