// The memory behind arrays, and what must happen before a queue or the host may use it.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "compute/context.hpp"

namespace treadle::compute {

/// Where memory starts, for comparisons: in a buffer, or with none among the addresses of the host and of CUDA.
struct Origin {
  cl_mem buffer;
  std::int64_t offset;
};

class Allocation : public std::enable_shared_from_this<Allocation> {
 public:
  /// From the pool.
  Allocation(std::shared_ptr<Context> context, std::size_t bytes, cl_command_queue queue);
  /// Of a caller's buffer.
  Allocation(std::shared_ptr<Context> context, cl_mem buffer);
  /// Of the host's or CUDA's memory.
  Allocation(std::shared_ptr<Context> context, std::span<std::byte> memory, bool isWritable,
             std::shared_ptr<void> owner);
  Allocation(const Allocation&) = delete;
  Allocation& operator=(const Allocation&) = delete;
  ~Allocation();

  [[nodiscard]] Context& context() const { return *context_; }
  [[nodiscard]] cl_mem buffer() const { return block_.buffer.get(); }
  [[nodiscard]] std::int64_t bytes() const { return bytes_; }
  [[nodiscard]] bool isWritable() const { return isWritable_; }
  /// A power of two, of at most 16, that divides the address of the start.
  [[nodiscard]] std::int64_t alignment() const { return alignment_; }
  [[nodiscard]] Origin origin() const;

  /// All of it, as a 1-D image whose pixels are four of CL_FLOAT or CL_HALF_FLOAT. With the context's mutex held.
  cl_mem image(cl_channel_type type);

  /// The address of the start, which from now on other code may use between our commands.
  std::byte* share(cl_command_queue queue);

  // These come before and after each command that uses it, with the context's mutex held.

  /// Orders the command after those of other queues, and takes the memory from the host.
  void acquire(cl_command_queue queue);
  /// Hands the memory back to the host, if that shares it. Then it returns the event to wait for.
  Handle<cl_event> release(cl_command_queue queue);

 private:
  void moveIntoSvm(cl_command_queue queue);
  [[nodiscard]] cl_map_flags mapFlags() const { return CL_MAP_READ | (isWritable_ ? CL_MAP_WRITE : 0); }

  std::shared_ptr<Context> context_;
  std::shared_ptr<void> owner_;
  Block block_;
  std::array<Handle<cl_mem>, 2> images_;
  std::int64_t bytes_;
  std::int64_t alignment_ = 16;
  bool isPooled_ = false;
  bool isWritable_ = true;
  /// OpenCL lets the host touch a buffer only while it is mapped. So shared memory is, but for the time of a command.
  bool isMapped_ = false;
  std::atomic<std::byte*> address_ = nullptr;
  Origin origin_{};
};

}  // namespace treadle::compute
