// Barriers and fences. One thread runs a whole group, so only memory that other groups see needs a fence.
#include "compiler/builtins/overloads.h"

HELPER void fence(cl_mem_fence_flags flags, memory_order order) {
  if (flags & (CLK_GLOBAL_MEM_FENCE | CLK_IMAGE_MEM_FENCE)) __atomic_thread_fence(order);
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
  const bool beyondGroup = scope == memory_scope_device || scope == memory_scope_all_svm_devices;
  if (beyondGroup) fence(flags, memory_order_release);
  __treadle_barrier();
  if (beyondGroup) fence(flags, memory_order_acquire);
}

BUILTIN void wait_group_events(int count, event_t* events) { __treadle_barrier(); }
