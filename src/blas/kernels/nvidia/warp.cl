// What every kernel for NVIDIA's tensor cores needs. Its groups have one dimension.
#define LANE ((uint)get_local_id(0) % 32)
#define WARP ((uint)get_local_id(0) / 32)

// As PTX's instructions take it.
INLINE uint address_of(local const void* pointer) { return (uint)(size_t)pointer; }

INLINE void warp_barrier(void) { asm volatile("bar.warp.sync 0xffffffff;" ::: "memory"); }
