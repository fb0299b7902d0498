// What all clCommand* calls share.
#pragma once

#include "driver/cl_additions.hpp"
#include "driver/core/command_buffer.hpp"
#include "driver/core/image.hpp"

namespace treadle::driver {

inline constexpr cl_mutable_dispatch_fields_khr kUpdatableFields =
    CL_MUTABLE_DISPATCH_GLOBAL_OFFSET_KHR | CL_MUTABLE_DISPATCH_GLOBAL_SIZE_KHR | CL_MUTABLE_DISPATCH_LOCAL_SIZE_KHR |
    CL_MUTABLE_DISPATCH_ARGUMENTS_KHR | CL_MUTABLE_DISPATCH_EXEC_INFO_KHR;

/// Whether the value of a property of assertions has the one that there is. Throws CL_INVALID_VALUE for any other.
bool assertsGroupCount(cl_properties assertions);

/// The constructor checks the command buffer and the wait list. Check the call's other arguments, and then record.
class Recorder {
 public:
  Recorder(cl_command_buffer_khr commandBuffer, cl_command_queue queue, cl_uint waitCount,
           const cl_sync_point_khr* waitList, cl_sync_point_khr* syncPoint);

  [[nodiscard]] CommandBuffer& commandBuffer() const { return commandBuffer_; }
  [[nodiscard]] Context& context() const { return commandBuffer_.context(); }

  /// Throws CL_INVALID_CONTEXT unless `context`, which is that of the `what`, is the command buffer's.
  void requireContext(const Context& context, const char* what) const;
  // These check the context too.
  [[nodiscard]] Buffer& buffer(cl_mem handle) const;
  [[nodiscard]] Image& image(cl_mem handle) const;

  /// For any command but a launch. These have no properties and no handle.
  void record(Command&& command, const cl_properties* properties, const cl_mutable_command_khr* handle) const;
  void recordStep(CommandBuffer::Step step, const Ref<MutableCommand>& handle = {}) const;

 private:
  CommandBuffer& commandBuffer_;
  cl_sync_point_khr* syncPoint_;
};

}  // namespace treadle::driver
