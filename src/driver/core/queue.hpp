// Command queues. A queue only adds edges to the event graph; a command goes to the device as soon as it is ready.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "driver/core/command.hpp"
#include "driver/core/context.hpp"
#include "driver/core/event.hpp"
#include "driver/core/trace.hpp"

namespace treadle::driver {

class Queue final : public ContextObject<cl_command_queue, ObjectKind::Queue, CL_INVALID_COMMAND_QUEUE> {
 public:
  Queue(Context& context, Device& device, cl_command_queue_properties flags,
        std::vector<cl_queue_properties> properties);
  Queue(Context& context, Device& device, std::unique_ptr<DeviceQueue> deviceQueue, cl_command_queue_properties flags,
        std::vector<cl_queue_properties> properties);
  ~Queue() override;

  [[nodiscard]] Device& device() const { return device_; }
  [[nodiscard]] DeviceQueue& deviceQueue() const { return *deviceQueue_; }
  [[nodiscard]] cl_command_queue_properties flags() const { return flags_.load(std::memory_order_relaxed); }
  [[nodiscard]] bool isInOrder() const { return !(flags() & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE); }
  /// As the application gave them.
  [[nodiscard]] const std::vector<cl_queue_properties>& properties() const { return properties_; }
  /// Null unless the user asks for a trace.
  [[nodiscard]] QueueTrace* trace() const { return trace_.get(); }

  /// Returns the flags as they were.
  cl_command_queue_properties changeFlags(cl_command_queue_properties flags, bool enable);

  /// CL_COMMAND_MARKER and CL_COMMAND_BARRIER order commands as the specification says.
  Ref<Event> enqueue(cl_command_type type, Command&& command, std::span<Event* const> waitList, bool isNamed = false);
  /// Waits for the commands enqueued so far.
  void finish();
  /// Likewise in every queue of the context, even one that the application has released.
  static void finishAll(Context& context);

  /// The code, once, of a command that has failed with no event to tell the application. Otherwise CL_SUCCESS.
  [[nodiscard]] cl_int takeUnseenFailure();
  /// After the application has waited. Throws for such a failure, or one that the device has kept.
  void reportLateFailure();

 private:
  friend class Event;

  void link(Event& event, std::span<Event* const> waitList);
  void unlink(Event& event);

  Device& device_;
  std::unique_ptr<DeviceQueue> deviceQueue_;
  std::atomic<cl_command_queue_properties> flags_;
  std::vector<cl_queue_properties> properties_;
  std::unique_ptr<QueueTrace> trace_;
  std::atomic<cl_int> unseenFailure_ = CL_SUCCESS;

  // Guarded by the graph's mutex.
  std::uint64_t enqueued_ = 0;
  Event* latest_ = nullptr;   ///< The end of the list of unfinished commands.
  Event* barrier_ = nullptr;  ///< The latest command that all later ones wait for, while it is unfinished.
};

}  // namespace treadle::driver
