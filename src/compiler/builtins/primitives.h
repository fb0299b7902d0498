// What the builtin library asks of a back end. Beyond these it may use LLVM's target-independent intrinsics and
// atomic instructions, through Clang's builtins.
//
// The library is compiled once, for spir64, and a back end inlines it into each kernel. Two attributes steer that:
// - `noinline` keeps a function apart until the back end has folded the primitives at its call, so that constant
//   arguments prune it as it is inlined;
// - `noinline, cold` is for rare paths: it stays a scalar function, called for one work-item after another. It
//   takes and returns values only, no private pointers.
#pragma once

#include "abi/image_descriptor.h"

#define PRIMITIVE __attribute__((const))

// `dimension` is a constant below 3.
PRIMITIVE size_t __treadle_global_id(uint dimension);
PRIMITIVE size_t __treadle_global_offset(uint dimension);
PRIMITIVE size_t __treadle_global_size(uint dimension);
PRIMITIVE size_t __treadle_group_id(uint dimension);
PRIMITIVE size_t __treadle_group_count(uint dimension);
PRIMITIVE size_t __treadle_local_id(uint dimension);
PRIMITIVE size_t __treadle_local_size(uint dimension);
PRIMITIVE size_t __treadle_enqueued_local_size(uint dimension);
PRIMITIVE uint __treadle_work_dim(void);

/// Waits for the whole group, and orders all of its memory.
__attribute__((convergent)) void __treadle_barrier(void);

// These fold to constants. Without the instruction, llvm.fma must not be reached.
PRIMITIVE bool __treadle_has_fma(void);
/// The kernel has the attribute "unsafe-fp-math", from -cl-unsafe-math-optimizations or -cl-fast-relaxed-math.
PRIMITIVE bool __treadle_relaxed_math(void);

// `image` comes from __treadle_image. These fold to constants when the launch reveals the format.
PRIMITIVE uint __treadle_channel_order(global const struct ImageDescriptor* image);
PRIMITIVE uint __treadle_channel_type(global const struct ImageDescriptor* image);
PRIMITIVE uint __treadle_sampler_flags(sampler_t sampler);

// The image builtins declare, for each image type and access qualifier:
//   PRIMITIVE __attribute__((overloadable)) global const struct ImageDescriptor* __treadle_image(IMAGE image);
