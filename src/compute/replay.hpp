// The launches of a tape, with all their scratch planned into one block of memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "compute/command_buffer.hpp"
#include "treadle/array.hpp"

namespace treadle::compute {

class Replay {
 public:
  [[nodiscard]] std::int64_t workspaceBytes() const { return workspaceBytes_; }

  /// The inputs are laid out as on the tape. The outputs are new.
  std::vector<Array> run(std::span<const Array> inputs, const Array& workspace);
  /// Lets go of the workspace of the last run.
  void unbind();

  /// With no workspace: each piece of scratch comes from the pool. Any number of threads may call it.
  [[nodiscard]] std::vector<Array> runInPool(std::span<const Array> inputs, const Device& device) const;
  /// Whether it holds memory, such as weights or a table.
  [[nodiscard]] bool keepsMemory() const;

 private:
  friend class Tape;

  /// The memory behind some arguments.
  struct Slot {
    std::shared_ptr<Allocation> memory{};
    bool isScratch = false;
    std::int64_t bytes = 0;
    std::int64_t offset = 0;
    // The launches between which scratch is in use.
    std::optional<std::size_t> first{};
    std::size_t last = 0;
  };
  struct Stored {
    std::optional<std::size_t> slot{};
    std::size_t bytes = 0;
    std::vector<std::byte> value{};
    cl_channel_type imageType = 0;
  };
  struct Launch {
    const CompiledKernel* kernel;
    Range range;
    std::vector<Stored> arguments{};
    /// It stands for this launch and those before `end`.
    std::optional<CommandBuffer> recorded{};
    std::size_t end = 0;
  };
  struct Output {
    std::size_t slot;
    Layout layout;
  };

  void plan(std::int64_t alignment);
  void bind(const Array& workspace);
  void record(Queue& queue);
  static std::vector<Argument> argumentsOf(const Launch& launch, std::span<Allocation* const> memory);
  [[nodiscard]] std::vector<Allocation*> boundMemory() const;
  /// Completes `memory` with the inputs and with new outputs, which it returns.
  std::vector<Array> bindEnds(std::span<Allocation*> memory, std::span<const Array> inputs, const Device& device) const;

  /// The inputs come first.
  std::vector<Slot> slots_;
  std::vector<Launch> launches_;
  std::vector<Output> outputs_;
  std::int64_t workspaceBytes_ = 0;
  cl_mem boundTo_ = nullptr;
  std::int64_t runs_ = 0;  ///< Since it was bound.
};

}  // namespace treadle::compute
