// Barriers and fences. One thread runs a whole group, so only memory that other groups see needs a fence.
#include "compiler/builtins/overloads.h"

HELPER void fence(cl_mem_fence_flags flags, memory_order order) {
  if (flags & (CLK_GLOBAL_MEM_FENCE | CLK_IMAGE_MEM_FENCE)) __atomic_thread_fence(order);
}

HELPER bool isBeyondGroup(memory_scope scope) {
  return scope == memory_scope_device || scope == memory_scope_all_svm_devices;
}

BUILTIN void mem_fence(cl_mem_fence_flags flags) { fence(flags, memory_order_acq_rel); }
BUILTIN void read_mem_fence(cl_mem_fence_flags flags) { fence(flags, memory_order_acquire); }
BUILTIN void write_mem_fence(cl_mem_fence_flags flags) { fence(flags, memory_order_release); }

BUILTIN void atomic_work_item_fence(cl_mem_fence_flags flags, memory_order order, memory_scope scope) {
  fence(flags, order);
}

BUILTIN void barrier(cl_mem_fence_flags flags) { __treadle_barrier(); }
BUILTIN void work_group_barrier(cl_mem_fence_flags flags) { __treadle_barrier(); }

BUILTIN void work_group_barrier(cl_mem_fence_flags flags, memory_scope scope) {
  const bool beyondGroup = isBeyondGroup(scope);
  if (beyondGroup) fence(flags, memory_order_release);
  __treadle_barrier();
  if (beyondGroup) fence(flags, memory_order_acquire);
}

BUILTIN void wait_group_events(int count, event_t* events) { __treadle_barrier(); }
BUILTIN void wait_group_events(int count, GENERIC event_t* events) { __treadle_barrier(); }

// The work-items of a sub-group run in lockstep, so only the compiler has to be held back.
BUILTIN void sub_group_barrier(cl_mem_fence_flags flags) { __atomic_signal_fence(memory_order_seq_cst); }

BUILTIN void sub_group_barrier(cl_mem_fence_flags flags, memory_scope scope) {
  sub_group_barrier(flags);
  if (isBeyondGroup(scope)) fence(flags, memory_order_acq_rel);
}
