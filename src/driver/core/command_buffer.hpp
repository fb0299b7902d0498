// Command buffers: commands that are checked and prepared once, and then run many times.
//
// They run in the order of their recording, which satisfies every sync point and barrier. A replay keeps the commands
// that it was enqueued with, so an update never disturbs one.
#pragma once

#include <CL/cl_ext.h>

#include <cstddef>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "driver/core/kernel.hpp"
#include "driver/core/queue.hpp"

namespace treadle::driver {

class CommandBuffer;

/// What a recorded launch is made from.
struct Dispatch {
  Ref<Kernel> arguments;  ///< A clone of the application's kernel, which nothing changes.
  NdRange range;
};

/// The handle of a recorded launch. Its command buffer owns it.
class MutableCommand final
    : public ContextObject<cl_mutable_command_khr, ObjectKind::MutableCommand, CL_INVALID_MUTABLE_COMMAND_KHR> {
 public:
  struct Options {
    cl_mutable_dispatch_fields_khr updatable = 0;
    std::vector<cl_properties> properties;  ///< As the application gave them.
  };

  MutableCommand(CommandBuffer& owner, Kernel& kernel, const NdRange& range, Options options);

  [[nodiscard]] CommandBuffer& owner() const { return owner_; }
  [[nodiscard]] Kernel& kernel() const { return *kernel_; }
  [[nodiscard]] const Options& options() const { return options_; }
  [[nodiscard]] Dispatch dispatch() const;

 private:
  friend class CommandBuffer;

  CommandBuffer& owner_;
  Ref<Kernel> kernel_;
  Options options_;

  // Guarded by the owner's mutex.
  Dispatch dispatch_;
  std::size_t position_ = 0;
};

class CommandBuffer final
    : public ContextObject<cl_command_buffer_khr, ObjectKind::CommandBuffer, CL_INVALID_COMMAND_BUFFER_KHR> {
 public:
  struct Options {
    bool isMutable = false;
    bool needsLocalSizes = false;           ///< It promises that no launch gets more groups.
    std::vector<cl_properties> properties;  ///< As the application gave them.
  };

  /// Null for a launch that still lacks arguments.
  using Step = std::shared_ptr<const Command>;

  struct Update {
    MutableCommand* command;
    Dispatch dispatch;
    Step step;
  };

  CommandBuffer(Queue& queue, Options options);

  [[nodiscard]] Queue& queue() const { return *queue_; }
  [[nodiscard]] const Options& options() const { return options_; }
  [[nodiscard]] cl_command_buffer_state_khr state() const;
  [[nodiscard]] bool has(cl_sync_point_khr point) const;

  // These throw CL_INVALID_OPERATION in the wrong state.

  void requireRecording() const;
  cl_sync_point_khr record(Step step, const Ref<MutableCommand>& handle = {});
  void finalize();
  /// After finalize.
  void update(std::span<Update> updates);
  [[nodiscard]] Command replay() const;

 private:
  friend class MutableCommand;

  [[nodiscard]] bool isExecutable() const { return recording_ != nullptr; }
  void assemble();

  Ref<Queue> queue_;
  Options options_;

  mutable std::mutex mutex_;
  bool finalized_ = false;
  std::vector<Step> steps_;  ///< Sync point n is that of step n - 1.
  std::vector<Ref<MutableCommand>> handles_;
  std::shared_ptr<const Recording> recording_;
};

}  // namespace treadle::driver
