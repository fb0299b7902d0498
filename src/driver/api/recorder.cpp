#include "driver/api/recorder.hpp"

#include "driver/api/entry.hpp"
#include "driver/api/lists.hpp"
#include "driver/api/memory_checks.hpp"

namespace treadle::driver {

bool assertsGroupCount(cl_properties assertions) {
  require(assertions == 0 || assertions == CL_MUTABLE_DISPATCH_ASSERT_NO_ADDITIONAL_WORK_GROUPS_KHR, CL_INVALID_VALUE,
          "{:#x} is not a valid set of assertions", assertions);
  return assertions != 0;
}

Recorder::Recorder(cl_command_buffer_khr commandBuffer, cl_command_queue queue, cl_uint waitCount,
                   const cl_sync_point_khr* waitList, cl_sync_point_khr* syncPoint)
    : commandBuffer_(lookUp<CommandBuffer>(commandBuffer)), syncPoint_(syncPoint) {
  require(queue == nullptr, CL_INVALID_COMMAND_QUEUE, "a command buffer has one queue, so none may be named");
  commandBuffer_.requireRecording();
  requireList(waitList, waitCount, "sync points", CL_INVALID_SYNC_POINT_WAIT_LIST_KHR);
  for (const cl_sync_point_khr point : std::span(waitList, waitCount)) {
    require(commandBuffer_.has(point), CL_INVALID_SYNC_POINT_WAIT_LIST_KHR, "the command buffer has no sync point {}",
            point);
  }
}

void Recorder::requireContext(const Context& context, const char* what) const {
  require(&context == &commandBuffer_.context(), CL_INVALID_CONTEXT,
          "the {} and the command buffer belong to different contexts", what);
}

Buffer& Recorder::buffer(cl_mem handle) const {
  Buffer& found = lookUpBuffer(handle);
  requireContext(found.context(), "buffer");
  return found;
}

Image& Recorder::image(cl_mem handle) const {
  Image& found = lookUpImage(handle);
  requireContext(found.context(), "image");
  return found;
}

void Recorder::record(Command&& command, const cl_properties* properties, const cl_mutable_command_khr* handle) const {
  require(properties == nullptr || properties[0] == 0, CL_INVALID_VALUE, "only a launch has properties");
  require(handle == nullptr, CL_INVALID_VALUE, "only a launch has a mutable handle");
  recordStep(std::make_shared<const Command>(std::move(command)));
}

void Recorder::recordStep(CommandBuffer::Step step, const Ref<MutableCommand>& handle) const {
  const cl_sync_point_khr point = commandBuffer_.record(std::move(step), handle);
  if (syncPoint_ != nullptr) *syncPoint_ = point;
}

}  // namespace treadle::driver
