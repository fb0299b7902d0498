// The helpers that several files share, for the current scalar type. Each part uses only those before it.
#include "compiler/builtins/math/core/basics.inc"

#include "compiler/builtins/math/core/pair.inc"

#include "compiler/builtins/math/core/exponential.inc"
#include "compiler/builtins/math/core/logarithm.inc"
