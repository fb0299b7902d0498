// What all clEnqueue* calls share.
#pragma once

#include <CL/cl.h>

#include <vector>

#include "driver/core/command.hpp"
#include "driver/core/queue.hpp"

namespace treadle::driver {

/// The constructor checks the queue and the wait list. Check the call's other arguments, and then submit.
class Enqueue {
 public:
  Enqueue(cl_command_queue queue, cl_uint waitCount, const cl_event* waitList, cl_event* event);

  [[nodiscard]] Queue& queue() const { return queue_; }
  [[nodiscard]] Context& context() const { return queue_.context(); }
  [[nodiscard]] Device& device() const { return queue_.device(); }

  /// Throws CL_INVALID_CONTEXT unless `context`, which is that of the `what`, is the queue's.
  void requireContext(const Context& context, const char* what) const;

  /// A blocking call waits, and throws if the command does not complete.
  void submit(cl_command_type type, Command&& command, bool blocking = false) const;

 private:
  Queue& queue_;
  std::vector<Event*> waitList_;
  cl_event* event_;
};

}  // namespace treadle::driver
