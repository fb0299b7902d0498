// Hints to the caches of a CPU, and to its compiler.
#define LINE 64

// In NVIDIA's compiler, which is Clang too, these take no global pointer.
#if defined(__clang__) && defined(IS_FOR_CPU)
// Past the caches, without reading the line first. The address is aligned.
#define STREAM(address, vector) __builtin_nontemporal_store(vector, address)
void end_streaming(void) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
void prefetch_line(global const void* address) { __builtin_prefetch(address); }
// Into the second cache.
void prefetch_line_for_later(global const void* address) { __builtin_prefetch(address, 0, 2); }
// On a loop's condition, it gives that loop the registers before any that lies deeper.
#define LIKELY(condition) __builtin_expect(condition, 1)
#else
#define LIKELY(condition) (condition)
#define STREAM(address, vector) (*(address) = (vector))
void end_streaming(void) {}
void prefetch_line(global const void* address) { prefetch((global const uchar*)address, LINE); }
void prefetch_line_for_later(global const void* address) { prefetch_line(address); }
#endif
