// Includes TEMPLATE for each element type that the build asks for.
#include "compiler/builtins/generic/types.h"

#ifdef FOR_EACH_INTEGER
#define SCALAR char
#define BITS 8
#define KIND SIGNED
#include "compiler/builtins/generic/each_width.inc"

#define SCALAR uchar
#define BITS 8
#define KIND UNSIGNED
#include "compiler/builtins/generic/each_width.inc"

#define SCALAR short
#define BITS 16
#define KIND SIGNED
#include "compiler/builtins/generic/each_width.inc"

#define SCALAR ushort
#define BITS 16
#define KIND UNSIGNED
#include "compiler/builtins/generic/each_width.inc"

#define SCALAR int
#define BITS 32
#define KIND SIGNED
#include "compiler/builtins/generic/each_width.inc"

#define SCALAR uint
#define BITS 32
#define KIND UNSIGNED
#include "compiler/builtins/generic/each_width.inc"

#define SCALAR long
#define BITS 64
#define KIND SIGNED
#include "compiler/builtins/generic/each_width.inc"

#define SCALAR ulong
#define BITS 64
#define KIND UNSIGNED
#include "compiler/builtins/generic/each_width.inc"
#endif

#ifdef FOR_EACH_HALF
#define SCALAR half
#define BITS 16
#define KIND FLOATING
#include "compiler/builtins/generic/each_width.inc"
#endif

#ifdef FOR_EACH_FLOAT
#define SCALAR float
#define BITS 32
#define KIND FLOATING
#include "compiler/builtins/generic/each_width.inc"

#define SCALAR double
#define BITS 64
#define KIND FLOATING
#include "compiler/builtins/generic/each_width.inc"
#endif
