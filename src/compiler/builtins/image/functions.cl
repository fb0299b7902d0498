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

// Between a depth and the color that the workers know.
#define DEPTH_OF(color) color.x
#define COLOR_OF(depth) ((float4)(depth))

// Each expands F(suffix, color type, family of workers, conversion from theirs, conversion to theirs, ...) for every
// kind of color that an image type has.
#define EACH_COLOR(F, ...)                                        \
  F(f, float4, floats, as_float4, as_float4, __VA_ARGS__)         \
  F(h, half4, floats, convert_half4, convert_float4, __VA_ARGS__) \
  F(i, int4, integers, as_int4, as_uint4, __VA_ARGS__)            \
  F(ui, uint4, integers, as_uint4, as_uint4, __VA_ARGS__)
#define EACH_DEPTH(F, ...) F(f, float, floats, DEPTH_OF, COLOR_OF, __VA_ARGS__)

#define READ(suffix, color, family, FROM, TO, type, N, dimensions, POSITION)                       \
  BUILTIN color read_image##suffix(type image, int##N at) {                                        \
    return FROM(__read_##family(FORMAT(image), CLK_ADDRESS_NONE, dimensions, POSITION(int3, at))); \
  }

#define SAMPLE(suffix, color, family, FROM, TO, type, N, dimensions, POSITION)              \
  BUILTIN color read_image##suffix(read_only type image, sampler_t sampler, int##N at) {    \
    const uint flags = __treadle_sampler_flags(sampler);                                    \
    return FROM(__read_##family(FORMAT(image), flags, dimensions, POSITION(int3, at)));     \
  }                                                                                         \
  BUILTIN color read_image##suffix(read_only type image, sampler_t sampler, float##N at) {  \
    const uint flags = __treadle_sampler_flags(sampler);                                    \
    return FROM(__sample_##family(FORMAT(image), flags, dimensions, POSITION(float3, at))); \
  }

#define WRITE(suffix, color, family, FROM, TO, type, N, POSITION)        \
  BUILTIN void write_image##suffix(type image, int##N at, color value) { \
    __write_##family(FORMAT(image), POSITION(int3, at), TO(value));      \
  }

/// `N` is the width of the type's coordinates.
#define IMAGE(EACH, type, N, dimensions, POSITION)     \
  EACH_ACCESS(QUERIES, type)                           \
  EACH(READ, read_only type, N, dimensions, POSITION)  \
  EACH(READ, read_write type, N, dimensions, POSITION) \
  EACH(WRITE, write_only type, N, POSITION)            \
  EACH(WRITE, read_write type, N, POSITION)

#define SAMPLED_IMAGE(EACH, type, N, dimensions, POSITION) \
  IMAGE(EACH, type, N, dimensions, POSITION)               \
  EACH(SAMPLE, type, N, dimensions, POSITION)

IMAGE(EACH_COLOR, image1d_buffer_t, , 1, POSITION_1D)
SAMPLED_IMAGE(EACH_COLOR, image1d_t, , 1, POSITION_1D)
SAMPLED_IMAGE(EACH_COLOR, image1d_array_t, 2, 1, POSITION_1D_ARRAY)
SAMPLED_IMAGE(EACH_COLOR, image2d_t, 2, 2, POSITION_2D)
SAMPLED_IMAGE(EACH_COLOR, image2d_array_t, 4, 2, POSITION_3D)
SAMPLED_IMAGE(EACH_COLOR, image3d_t, 4, 3, POSITION_3D)
SAMPLED_IMAGE(EACH_DEPTH, image2d_depth_t, 2, 2, POSITION_2D)
SAMPLED_IMAGE(EACH_DEPTH, image2d_array_depth_t, 4, 2, POSITION_3D)

#define PLANE_QUERIES(type)                                           \
  EACH_ACCESS(QUERY, int, get_image_height, type, descriptor->height) \
  EACH_ACCESS(QUERY, int2, get_image_dim, type, (int2)(descriptor->width, descriptor->height))

PLANE_QUERIES(image2d_t)
PLANE_QUERIES(image2d_array_t)
PLANE_QUERIES(image2d_depth_t)
PLANE_QUERIES(image2d_array_depth_t)
EACH_ACCESS(QUERY, size_t, get_image_array_size, image1d_array_t, descriptor->depth)
EACH_ACCESS(QUERY, size_t, get_image_array_size, image2d_array_t, descriptor->depth)
EACH_ACCESS(QUERY, size_t, get_image_array_size, image2d_array_depth_t, descriptor->depth)
EACH_ACCESS(QUERY, int, get_image_height, image3d_t, descriptor->height)
EACH_ACCESS(QUERY, int, get_image_depth, image3d_t, descriptor->depth)
EACH_ACCESS(QUERY, int4, get_image_dim, image3d_t, (int4)(descriptor->width, descriptor->height, descriptor->depth, 0))
