// A ring of STAGES stages in local memory, which the copy engine fills and warps empty. Each has an mbarrier for
// either.
#include "blas/kernels/nvidia/warp.cl"

typedef struct {
  ulong filled[STAGES];
  ulong emptied[STAGES];
} Ring;

// Where one is in the ring.
typedef struct {
  uint stage, parity;
} Turn;

INLINE void advance(Turn* turn) {
  if (++turn->stage < STAGES) return;
  turn->stage = 0;
  turn->parity ^= 1;
}

INLINE void open_ring(local Ring* ring, uint readers) {
  const uint stage = get_local_id(0);
  if (stage < STAGES) {
    asm volatile(
        "mbarrier.init.shared::cta.b64 [%0], 1;"
        "mbarrier.init.shared::cta.b64 [%1], %2;"
        "fence.proxy.async.shared::cta;" ::"r"(address_of(&ring->filled[stage])),
        "r"(address_of(&ring->emptied[stage])), "r"(readers)
        : "memory");
  }
  barrier(CLK_LOCAL_MEM_FENCE);
}

INLINE void await_phase(local ulong* mbarrier, uint parity) {
  asm volatile("{ .reg .pred done; again: mbarrier.try_wait.parity.shared::cta.b64 done, [%0], %1; @!done bra again; }"
               :
               : "r"(address_of(mbarrier)), "r"(parity)
               : "memory");
}

// In the first round it waits for nothing. Returns the mbarrier that the copies are to tell.
INLINE uint start_filling(local Ring* ring, Turn turn, uint bytes) {
  await_phase(&ring->emptied[turn.stage], turn.parity ^ 1);
  const uint filled = address_of(&ring->filled[turn.stage]);
  asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(filled), "r"(bytes) : "memory");
  return filled;
}

INLINE void copy_box(uint to, treadle_tensor_map map, int x, int y, int z, uint filled) {
  asm volatile(
      "cp.async.bulk.tensor.3d.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1, {%2, %3, %4}], [%5];"
      :
      : "r"(to), "l"(map), "r"(x), "r"(y), "r"(z), "r"(filled)
      : "memory");
}

INLINE void await_filling(local Ring* ring, Turn turn) { await_phase(&ring->filled[turn.stage], turn.parity); }

INLINE void leave_stage(local Ring* ring, uint stage, bool leaves) {
  asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; @p mbarrier.arrive.shared::cta.b64 _, [%0]; }"
               :
               : "r"(address_of(&ring->emptied[stage])), "r"((uint)leaves)
               : "memory");
}
