#include "driver/cpu/workspace.hpp"

#include <sys/mman.h>

#include "abi/cpu_launch.hpp"
#include "driver/core/error.hpp"
#include "driver/core/instructions.hpp"

namespace treadle::driver {
namespace {

constexpr std::size_t kGuardBytes = std::size_t{1} << 20;
constexpr std::size_t kMappedStackBytes = kGuardBytes + kKernelStackBytes;
constexpr std::size_t kKeptScratchBytes = std::size_t{64} << 20;

std::byte* reserve(HostMemory& arena, std::uint64_t bytes) {
  constexpr std::size_t kMargins = 2 * abi::kArenaMargin;
  if (arena.size() < kMargins || arena.size() - kMargins < bytes) {
    arena = HostMemory();
    try {
      arena = HostMemory(std::min<std::uint64_t>(bytes, PTRDIFF_MAX) + kMargins);
    } catch (const Error&) {
      fail(CL_OUT_OF_RESOURCES, "the system refused {} bytes for the local or private memory of a work-group", bytes);
    }
  }
  return arena.data() + abi::kArenaMargin;
}

}  // namespace

void Workspace::run(BoundLaunch& launch, std::uint64_t firstGroup, std::uint64_t endGroup) {
  const BoundLaunch::Needs needs = launch.needs();
  std::byte* local = reserve(local_, needs.localBytes);
  std::byte* scratch = reserve(scratch_, needs.scratchBytes);
  auto call = [&] { launch.run(firstGroup, endGroup, local, scratch); };

  const KernelFloatingPointMode mode;
  callOnStack(&call, [](void* erased) { (*static_cast<decltype(call)*>(erased))(); }, stackTop());
}

void Workspace::trim() {
  if (scratch_.size() > kKeptScratchBytes) scratch_ = HostMemory();
}

std::byte* Workspace::stackTop() {
  if (!stack_) {
    void* block = mmap(nullptr, kMappedStackBytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK | MAP_NORESERVE, -1, 0);
    require(block != MAP_FAILED, CL_OUT_OF_RESOURCES, "the system refused a stack for kernels");
    stack_.reset(static_cast<std::byte*>(block));
    mprotect(block, kGuardBytes, PROT_NONE);
  }
  return stack_.get() + kMappedStackBytes;
}

void Workspace::Unmap::operator()(std::byte* stack) const { munmap(stack, kMappedStackBytes); }

}  // namespace treadle::driver
