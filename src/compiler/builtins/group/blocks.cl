// The block reads and writes of cl_intel_subgroups. Component k of a work-item lies k blocks, or k rows, further on.
#include "compiler/builtins/group/group.h"
#include "compiler/builtins/image/format.h"
#include "compiler/builtins/image/image.h"

PRIMITIVE BUILTIN Image __treadle_image(read_only image2d_t image);
PRIMITIVE BUILTIN Image __treadle_image(write_only image2d_t image);
PRIMITIVE BUILTIN Image __treadle_image(read_write image2d_t image);

typedef uint Word __attribute__((aligned(1)));

HELPER int rowBytes(Image image) {
  return image->width * pixelSize(__treadle_channel_order(image), __treadle_channel_type(image));
}

HELPER uint readWord(Image image, int x, int y) {
  if (rowBytes(image) < (int)sizeof(Word)) return 0;
  global const uchar* row = image->pixels + clamp(y, 0, image->height - 1) * image->rowPitch;
  return *(global const Word*)(row + clamp(x, 0, rowBytes(image) - (int)sizeof(Word)));
}

HELPER void writeWord(Image image, int x, int y, uint word) {
  if (x < 0 || x > rowBytes(image) - (int)sizeof(Word) || y < 0 || y >= image->height) return;
  *(global Word*)(image->pixels + y * image->rowPitch + x) = word;
}

#define COMPONENT(vector, k) ((uint*)&vector)[k]
#define EACH_COMPONENT(vector) _Pragma("unroll") for (int k = 0; k < (int)vec_step(vector); ++k)

#define READ_IMAGE(access, width)                                                                          \
  BUILTIN uint##width intel_sub_group_block_read##width(access image2d_t image, int2 at) {                 \
    uint##width data;                                                                                      \
    EACH_COMPONENT(data) COMPONENT(data, k) = readWord(__treadle_image(image), at.x + 4 * LANE, at.y + k); \
    return data;                                                                                           \
  }

#define WRITE_IMAGE(access, width)                                                                         \
  BUILTIN void intel_sub_group_block_write##width(access image2d_t image, int2 at, uint##width data) {     \
    EACH_COMPONENT(data) writeWord(__treadle_image(image), at.x + 4 * LANE, at.y + k, COMPONENT(data, k)); \
  }

#define BLOCKS(width)                                                                     \
  BUILTIN uint##width intel_sub_group_block_read##width(const global uint* block) {       \
    uint##width data;                                                                     \
    EACH_COMPONENT(data) COMPONENT(data, k) = (block + k * LANE_COUNT)[LANE];             \
    return data;                                                                          \
  }                                                                                       \
  BUILTIN void intel_sub_group_block_write##width(global uint* block, uint##width data) { \
    EACH_COMPONENT(data)(block + k * LANE_COUNT)[LANE] = COMPONENT(data, k);              \
  }                                                                                       \
  READ_IMAGE(read_only, width)                                                            \
  READ_IMAGE(read_write, width)                                                           \
  WRITE_IMAGE(write_only, width)                                                          \
  WRITE_IMAGE(read_write, width)

BLOCKS()
BLOCKS(2)
BLOCKS(4)
BLOCKS(8)
