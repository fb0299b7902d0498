// read_image*, write_image* and get_image_* for each image type and access qualifier.
#include "compiler/builtins/image/image.h"

// From the coordinates of an image type to a position.
#define POSITION_1D(vector, at) ((vector)(at, 0, 0))
#define POSITION_1D_ARRAY(vector, at) ((vector)(at.x, 0, at.y))
#define POSITION_2D(vector, at) ((vector)(at, 0))
#define POSITION_3D(vector, at) at.xyz

#define FORMAT(image) __treadle_image(image), get_image_channel_order(image), get_image_channel_data_type(image)

#define QUERIES(access, type)                                                                                        \
  PRIMITIVE BUILTIN Image __treadle_image(access type image);                                                        \
  BUILTIN int get_image_width(access type image) { return __treadle_image(image)->width; }                           \
  BUILTIN int get_image_channel_order(access type image) { return __treadle_channel_order(__treadle_image(image)); } \
  BUILTIN int get_image_channel_data_type(access type image) { return __treadle_channel_type(__treadle_image(image)); }

#define QUERY(access, result, name, type, answer)    \
  BUILTIN result name(access type image) {           \
    const Image descriptor = __treadle_image(image); \
    return answer;                                   \
  }

#define EACH_ACCESS(F, ...) F(read_only, __VA_ARGS__) F(write_only, __VA_ARGS__) F(read_write, __VA_ARGS__)

/// Expands F(suffix, color type, family of workers, the workers' color type, ...) for each kind of color.
#define EACH_COLOR(F, ...)                  \
  F(f, float4, floats, float4, __VA_ARGS__) \
  F(i, int4, integers, uint4, __VA_ARGS__)  \
  F(ui, uint4, integers, uint4, __VA_ARGS__)

#define READ(suffix, color, family, raw, type, N, dimensions, POSITION)                                  \
  BUILTIN color read_image##suffix(type image, int##N at) {                                              \
    return as_##color(__read_##family(FORMAT(image), CLK_ADDRESS_NONE, dimensions, POSITION(int3, at))); \
  }

#define SAMPLE(suffix, color, family, raw, type, N, dimensions, POSITION)                         \
  BUILTIN color read_image##suffix(read_only type image, sampler_t sampler, int##N at) {          \
    const uint flags = __treadle_sampler_flags(sampler);                                          \
    return as_##color(__read_##family(FORMAT(image), flags, dimensions, POSITION(int3, at)));     \
  }                                                                                               \
  BUILTIN color read_image##suffix(read_only type image, sampler_t sampler, float##N at) {        \
    const uint flags = __treadle_sampler_flags(sampler);                                          \
    return as_##color(__sample_##family(FORMAT(image), flags, dimensions, POSITION(float3, at))); \
  }

#define WRITE(suffix, color, family, raw, type, N, POSITION)              \
  BUILTIN void write_image##suffix(type image, int##N at, color value) {  \
    __write_##family(FORMAT(image), POSITION(int3, at), as_##raw(value)); \
  }

/// `N` is the width of the type's coordinates.
#define IMAGE(type, N, dimensions, POSITION)                 \
  EACH_ACCESS(QUERIES, type)                                 \
  EACH_COLOR(READ, read_only type, N, dimensions, POSITION)  \
  EACH_COLOR(READ, read_write type, N, dimensions, POSITION) \
  EACH_COLOR(WRITE, write_only type, N, POSITION)            \
  EACH_COLOR(WRITE, read_write type, N, POSITION)

#define SAMPLED_IMAGE(type, N, dimensions, POSITION) \
  IMAGE(type, N, dimensions, POSITION)               \
  EACH_COLOR(SAMPLE, type, N, dimensions, POSITION)

IMAGE(image1d_buffer_t, , 1, POSITION_1D)
SAMPLED_IMAGE(image1d_t, , 1, POSITION_1D)
SAMPLED_IMAGE(image1d_array_t, 2, 1, POSITION_1D_ARRAY)
SAMPLED_IMAGE(image2d_t, 2, 2, POSITION_2D)
SAMPLED_IMAGE(image2d_array_t, 4, 2, POSITION_3D)
SAMPLED_IMAGE(image3d_t, 4, 3, POSITION_3D)

EACH_ACCESS(QUERY, int, get_image_height, image2d_t, descriptor->height)
EACH_ACCESS(QUERY, int, get_image_height, image2d_array_t, descriptor->height)
EACH_ACCESS(QUERY, int, get_image_height, image3d_t, descriptor->height)
EACH_ACCESS(QUERY, int, get_image_depth, image3d_t, descriptor->depth)
EACH_ACCESS(QUERY, size_t, get_image_array_size, image1d_array_t, descriptor->depth)
EACH_ACCESS(QUERY, size_t, get_image_array_size, image2d_array_t, descriptor->depth)
EACH_ACCESS(QUERY, int2, get_image_dim, image2d_t, (int2)(descriptor->width, descriptor->height))
EACH_ACCESS(QUERY, int2, get_image_dim, image2d_array_t, (int2)(descriptor->width, descriptor->height))
EACH_ACCESS(QUERY, int4, get_image_dim, image3d_t, (int4)(descriptor->width, descriptor->height, descriptor->depth, 0))
