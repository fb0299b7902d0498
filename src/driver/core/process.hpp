// Living in someone else's process, which may fork, exit at any moment, and have its own use for signals.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

namespace treadle::driver {

/// Changes in the child of each fork. The child has the parent's objects, but not the threads that served them.
std::uint32_t processGeneration();

/// The one T of this process, made at first use. It is never destroyed, so its threads may run while the host exits.
/// The child of a fork gets a new one. Racing threads may each construct a T, of which one is kept.
template <typename T>
T& perProcess() {
  struct Instance {
    std::uint32_t generation = processGeneration();
    T value;
  };
  static std::atomic<Instance*> current{nullptr};

  Instance* instance = current.load(std::memory_order_acquire);
  if (instance != nullptr && instance->generation == processGeneration()) return instance->value;
  auto fresh = std::make_unique<Instance>();
  return current.compare_exchange_strong(instance, fresh.get()) ? fresh.release()->value : instance->value;
}

/// The processors that the main thread may run on, in ascending order.
std::vector<unsigned> allowedProcessors();

/// Starts a detached thread that takes none of the host's signals. It runs on `processors`, or without any on all that
/// are allowed. Returns false if the system refuses.
[[nodiscard]] bool startThread(const char* name, std::function<void()> body, std::span<const unsigned> processors = {});

}  // namespace treadle::driver
