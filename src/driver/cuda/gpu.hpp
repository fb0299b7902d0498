// One GPU: its primary context, which the host's own use of CUDA shares, and its allocators.
#pragma once

#include <cstdint>
#include <exception>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include "abi/ptx_launch.hpp"
#include "driver/core/host_memory.hpp"
#include "driver/core/process.hpp"
#include "driver/cuda/api.hpp"

namespace treadle::driver::cuda {

/// It lives as long as the process. Its context is made at first use.
class Gpu {
 public:
  /// Makes the context the calling thread's, and then gives that back the one it had.
  class Scope {
   public:
    explicit Scope(Gpu& gpu);
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();

   private:
    bool hasPushed_ = false;
  };

  explicit Gpu(int ordinal);

  [[nodiscard]] int ordinal() const { return ordinal_; }
  [[nodiscard]] int handle() const { return handle_; }
  [[nodiscard]] unsigned attribute(Attribute name) const;
  [[nodiscard]] const abi::PtxTarget& target() const { return target_; }
  [[nodiscard]] std::size_t maxPitch() const { return maxPitch_; }

  /// `alignment` is 0 or a power of two.
  [[nodiscard]] HostMemory allocate(std::size_t bytes, std::size_t alignment = 0);
  [[nodiscard]] HostMemory allocatePinned(std::size_t bytes, std::size_t alignment);

  /// Calls `issue` with a stream that no queue uses, and waits for that.
  template <typename Issue>
  void transfer(const Issue& issue) {
    const Scope scope(*this);
    issue(transfers_);
    cu().synchronize(transfers_);
  }
  /// Either may be on the host.
  void copyNow(void* target, const void* source, std::size_t bytes);

  /// For destructors. After a fault nothing can be freed, and nothing needs to be.
  template <typename Free>
  void release(const Free& free) noexcept {
    try {
      const Scope scope(*this);
      free();
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the fault has been reported.
    }
  }

  /// In a Scope.
  [[nodiscard]] bool owns(StreamHandle stream) const;

 private:
  void start();

  int ordinal_;
  int handle_ = 0;
  std::uint32_t generation_ = processGeneration();
  abi::PtxTarget target_;
  std::size_t maxPitch_ = 0;

  std::once_flag started_;
  ContextHandle context_ = nullptr;
  StreamHandle transfers_ = nullptr;
  StreamHandle allocations_ = nullptr;
  PoolHandle pool_ = nullptr;  ///< Unlike cuMemFree, a pool frees without waiting for the whole GPU.
};

/// An object of a GPU's context, or none.
template <typename Handle>
class Owned {
 public:
  Owned() = default;
  /// Calls `create(&handle, arguments...)`.
  template <typename Create, typename... Arguments>
  Owned(Gpu& gpu, const Call<Handle>& destroy, const Create& create, Arguments... arguments) : destroy_(&destroy) {
    const Gpu::Scope scope(gpu);
    create(&handle_, arguments...);
    gpu_ = &gpu;
  }
  Owned(Owned&& other) noexcept
      : gpu_(std::exchange(other.gpu_, nullptr)), destroy_(other.destroy_), handle_(other.handle_) {}
  Owned& operator=(Owned other) noexcept {
    std::swap(gpu_, other.gpu_);
    std::swap(destroy_, other.destroy_);
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Owned() {
    if (gpu_ != nullptr) gpu_->release([this] { destroy_->attempt(handle_); });
  }

  [[nodiscard]] Handle get() const { return handle_; }
  explicit operator bool() const { return gpu_ != nullptr; }

 private:
  Gpu* gpu_ = nullptr;
  const Call<Handle>* destroy_ = nullptr;
  Handle handle_{};
};

inline Owned<StreamHandle> createStream(Gpu& gpu, unsigned flags = kNonBlockingStream) {
  return {gpu, cu().destroyStream, cu().createStream, flags};
}

inline Owned<EventHandle> createEvent(Gpu& gpu, bool isTimed) {
  return {gpu, cu().destroyEvent, cu().createEvent, isTimed ? 0 : kEventWithoutTiming};
}

/// Whether CUDA knows nothing of the memory at `pointer`, and so copies it only through a buffer of its own.
bool isPageable(Gpu& gpu, const void* pointer);

/// How many bytes follow `pointer` in its allocation. Nothing unless that is the GPU's own memory.
std::optional<std::size_t> ownBytesFrom(Gpu& gpu, const void* pointer);

}  // namespace treadle::driver::cuda
