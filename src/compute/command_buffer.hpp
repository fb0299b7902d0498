// Launches that Treadle's driver takes as one command, and a GPU runs as one CUDA graph.
#pragma once

#include <CL/cl_ext.h>

#include <memory>
#include <span>
#include <vector>

#include "compute/queue.hpp"

namespace treadle::compute {

/// For Treadle's driver only, since the signatures of cl_khr_command_buffer change between revisions.
class CommandBuffer {
 public:
  /// It outlives this, and so does the memory of the launches.
  explicit CommandBuffer(Queue& queue);

  void add(const CompiledKernel& kernel, const Range& range, std::span<const Argument> arguments);
  void finalize();
  void run() const;

 private:
  Queue* queue_;
  clEnqueueCommandBufferKHR_fn enqueue_;
  std::unique_ptr<std::remove_pointer_t<cl_command_buffer_khr>, clReleaseCommandBufferKHR_fn> handle_;
  std::vector<Allocation*> memory_;
};

}  // namespace treadle::compute
