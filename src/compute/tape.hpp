// Notes the launches of a thread, so that they can be made again on other inputs.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <unordered_map>

#include "compute/replay.hpp"

namespace treadle::compute {

/// It runs while it lives. Memory that is allocated meanwhile is scratch, and any other is kept as it is.
class Tape {
 public:
  /// No two share an allocation.
  explicit Tape(std::span<const Array> inputs);
  Tape(const Tape&) = delete;
  Tape& operator=(const Tape&) = delete;
  ~Tape();

  /// Each output is all of an allocation of its own. There is no replay of a tape that is spoilt.
  std::optional<Replay> finish(std::span<const Array> outputs, const Device& device);
  /// Only for `Replay::runInPool`.
  std::optional<Replay> finishForPool(std::span<const Array> outputs);

  /// Whether it can be an output.
  [[nodiscard]] bool madeAllOf(const Array& array) const;

  /// For work whose results do not depend on the inputs' elements.
  class Pause {
   public:
    Pause();
    Pause(const Pause&) = delete;
    Pause& operator=(const Pause&) = delete;
    ~Pause();

   private:
    bool wasPaused_;
  };

  // These tell the thread's tape, if it has one.
  static void noteAllocation(const Allocation& memory, bool isPooled);
  static void noteLaunch(const CompiledKernel& kernel, const Range& range, std::span<const Argument> arguments);
  /// Of a command that is no launch, and cannot be repeated.
  static void noteTransfer();
  /// What follows may differ for other inputs.
  static void spoil();

 private:
  std::size_t slotOf(Allocation& memory);

  Replay replay_;
  std::unordered_map<const Allocation*, std::size_t> slots_;
  bool isSpoilt_ = false;
};

}  // namespace treadle::compute
