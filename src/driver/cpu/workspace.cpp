#include "driver/cpu/workspace.hpp"

#include <fpu_control.h>
#include <sys/mman.h>
#include <xmmintrin.h>

#include "abi/cpu_launch.hpp"
#include "driver/core/error.hpp"

namespace treadle::driver {
namespace {

constexpr std::size_t kGuardBytes = std::size_t{1} << 20;
constexpr std::size_t kMappedStackBytes = kGuardBytes + kKernelStackBytes;
constexpr std::size_t kKeptScratchBytes = std::size_t{64} << 20;

/// The frame pointer and the unwind directives let a debugger or profiler walk back to the thread's own stack.
[[gnu::naked, gnu::noinline]] void callOnStack(void* /*argument*/, void (* /*function*/)(void*), void* /*top*/) {
  asm(R"(
    push %rbp
    .cfi_def_cfa_offset 16
    .cfi_offset %rbp, -16
    mov %rsp, %rbp
    .cfi_def_cfa_register %rbp
    mov %rdx, %rsp
    call *%rsi
    leave
    .cfi_def_cfa %rsp, 8
    ret
  )");
}

/// Round to nearest, keep denormals and mask exceptions, until the end of the scope. The x87 mode counts too: the C
/// library's printf rounds by it.
class KernelFloatingPointMode {
 public:
  KernelFloatingPointMode() {
    constexpr unsigned kSseDefault = _MM_MASK_MASK;
    _FPU_GETCW(x87_);
    setX87(_FPU_DEFAULT, x87_);
    if ((sse_ & ~_MM_EXCEPT_MASK) != kSseDefault) _mm_setcsr(kSseDefault);
  }
  KernelFloatingPointMode(const KernelFloatingPointMode&) = delete;
  KernelFloatingPointMode& operator=(const KernelFloatingPointMode&) = delete;
  ~KernelFloatingPointMode() {
    setX87(x87_, _FPU_DEFAULT);
    if (_mm_getcsr() != sse_) _mm_setcsr(sse_);
  }

 private:
  static void setX87(fpu_control_t wanted, fpu_control_t present) {
    if (wanted != present) _FPU_SETCW(wanted);
  }

  unsigned sse_ = _mm_getcsr();
  fpu_control_t x87_ = 0;
};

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

void Workspace::run(PreparedLaunch& launch, std::uint64_t firstGroup, std::uint64_t endGroup) {
  const PreparedLaunch::Needs needs = launch.needs();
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
