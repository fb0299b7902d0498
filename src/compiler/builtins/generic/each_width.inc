// Includes TEMPLATE for each width of the current element type, the scalar first, and then forgets that type.
#define N
#define WIDTH 1
#include TEMPLATE
#undef N

#define N WIDTH
#undef WIDTH
#define WIDTH 2
#include TEMPLATE
#undef WIDTH
#define WIDTH 3
#include TEMPLATE
#undef WIDTH
#define WIDTH 4
#include TEMPLATE
#undef WIDTH
#define WIDTH 8
#include TEMPLATE
#undef WIDTH
#define WIDTH 16
#include TEMPLATE

#undef N
#undef WIDTH
#undef SCALAR
#undef BITS
#undef KIND
