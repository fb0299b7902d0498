// Images as the host sees them. What kernels do with them is tested with the builtins.
#include <gmock/gmock.h>

#include <array>
#include <cfenv>
#include <cmath>
#include <cstdint>
#include <numeric>

#include "commands.hpp"

namespace treadle::test {
namespace {

using testing::ElementsAre;
using Pixels = std::vector<std::uint32_t>;
using Triple = std::array<size_t, 3>;

constexpr cl_image_format kWord{CL_R, CL_UNSIGNED_INT32};
constexpr Triple kOrigin{0, 0, 0};

/// An image's extents in the order of the API's origins and regions.
struct Shape {
  cl_mem_object_type type;
  Triple extent;

  cl_image_desc description() const {
    return {.image_type = type,
            .image_width = extent[0],
            .image_height = extent[1],
            .image_depth = extent[2],
            .image_array_size = type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? extent[1] : extent[2]};
  }
  size_t index(const Triple& at) const { return at[0] + (extent[0] * (at[1] + (extent[1] * at[2]))); }
  Pixels counting(std::uint32_t first) const {
    Pixels pixels(extent[0] * extent[1] * extent[2]);
    std::iota(pixels.begin(), pixels.end(), first);
    return pixels;
  }
};

constexpr auto kShapes = std::to_array<Shape>({{CL_MEM_OBJECT_IMAGE1D, {9, 1, 1}},
                                               {CL_MEM_OBJECT_IMAGE1D_ARRAY, {8, 5, 1}},
                                               {CL_MEM_OBJECT_IMAGE2D, {7, 6, 1}},
                                               {CL_MEM_OBJECT_IMAGE2D_ARRAY, {6, 4, 3}},
                                               {CL_MEM_OBJECT_IMAGE3D, {5, 7, 4}}});

Memory makeImage(const Device& device, const cl_image_desc& description, cl_mem_flags flags = 0, void* host = nullptr,
                 const cl_image_format& format = kWord) {
  return Memory(create("clCreateImage", clCreateImage, device.context(), flags, &format, &description, host));
}

template <typename T = std::uint32_t>
std::vector<T> readImage(const Device& device, cl_mem image, const Triple& region) {
  std::vector<T> values(region[0] * region[1] * region[2] * info<size_t>(clGetImageInfo, image, CL_IMAGE_ELEMENT_SIZE) /
                        sizeof(T));
  check(clEnqueueReadImage(device.queue(), image, CL_TRUE, kOrigin.data(), region.data(), 0, 0, values.data(), 0,
                           nullptr, nullptr),
        "clEnqueueReadImage");
  return values;
}

void checkCopy(const Device& device, const Shape& from, const Shape& to) {
  Pixels source = from.counting(1000);
  Pixels expected = to.counting(0);
  const Memory input = makeImage(device, from.description(), CL_MEM_COPY_HOST_PTR, source.data());
  const Memory direct = makeImage(device, to.description(), CL_MEM_COPY_HOST_PTR, expected.data());
  const Memory staged = makeImage(device, to.description(), CL_MEM_COPY_HOST_PTR, expected.data());
  Triple region{};
  Triple start{};
  Triple place{};
  for (size_t axis = 0; axis < 3; ++axis) {
    region[axis] = std::max<size_t>(std::min(from.extent[axis], to.extent[axis]) - 1, 1);
    start[axis] = from.extent[axis] - region[axis];
    place[axis] = (to.extent[axis] - region[axis] + 1) / 2;
  }
  for (size_t i = 0; i < region[0] * region[1] * region[2]; ++i) {
    const Triple at{i % region[0], i / region[0] % region[1], i / region[0] / region[1]};
    expected[to.index(place) + to.index(at)] = source[from.index(start) + from.index(at)];
  }

  const Memory buffer = device.allocate(4096);
  cl_command_queue queue = device.queue();
  EXPECT_EQ(clEnqueueCopyImage(queue, input, direct, start.data(), place.data(), region.data(), 0, nullptr, nullptr),
            0);
  EXPECT_EQ(clEnqueueCopyImageToBuffer(queue, input, buffer, start.data(), region.data(), 12, 0, nullptr, nullptr), 0);
  EXPECT_EQ(clEnqueueCopyBufferToImage(queue, buffer, staged, 12, place.data(), region.data(), 0, nullptr, nullptr), 0);
  EXPECT_EQ(readImage(device, direct, to.extent), expected);
  EXPECT_EQ(readImage(device, staged, to.extent), expected);
}

TEST(Images, AreCopiedBetweenAllTypes) {
  const Device device;
  for (const Shape& from : kShapes) {
    for (const Shape& to : kShapes) {
      SCOPED_TRACE(testing::Message() << std::hex << from.type << " to " << to.type);
      checkCopy(device, from, to);
    }
  }
}

TEST(Images, KeepThePitchesOfTheHost) {
  const Device device;
  Pixels host(24);
  std::iota(host.begin(), host.end(), 0);
  cl_image_desc description = Shape{CL_MEM_OBJECT_IMAGE1D_ARRAY, {2, 3, 1}}.description();
  description.image_row_pitch = 16;
  description.image_slice_pitch = 32;
  const Memory copied = makeImage(device, description, CL_MEM_COPY_HOST_PTR, host.data());
  const Memory shared = makeImage(device, description, CL_MEM_USE_HOST_PTR, host.data());
  EXPECT_THAT(readImage(device, copied, {2, 3, 1}), ElementsAre(0, 1, 8, 9, 16, 17));
  EXPECT_THAT(readImage(device, shared, {2, 3, 1}), ElementsAre(0, 1, 8, 9, 16, 17));

  size_t rowPitch = 0;
  size_t slicePitch = 0;
  EXPECT_EQ(create("clEnqueueMapImage", clEnqueueMapImage, device.queue(), shared, CL_TRUE, CL_MAP_READ,
                   Triple{1, 2, 0}.data(), Triple{1, 1, 1}.data(), &rowPitch, &slicePitch, 0, nullptr, nullptr),
            &host[17]);
  EXPECT_EQ(slicePitch, 32);

  EXPECT_EQ(clEnqueueWriteImage(device.queue(), copied, CL_TRUE, kOrigin.data(), Triple{2, 2, 1}.data(), 0, 40,
                                &host[3], 0, nullptr, nullptr),
            CL_SUCCESS);
  EXPECT_THAT(readImage(device, copied, {2, 3, 1}), ElementsAre(3, 4, 13, 14, 16, 17));
}

TEST(Images, ShareTheBytesOfTheirBuffer) {
  const Device device;
  const auto buffer = device.buffer<int>(4);
  cl_image_desc description{.image_type = CL_MEM_OBJECT_IMAGE1D_BUFFER, .image_width = 4};
  description.buffer = buffer;
  const Memory image = makeImage(device, description);
  fill(device.queue(), buffer, 6);
  EXPECT_THAT(readImage(device, image, {4, 1, 1}), testing::Each(6));
  description.image_width = 5;
  EXPECT_EQ(refusal(clCreateImage, device.context(), 0, &kWord, &description, nullptr), CL_INVALID_IMAGE_SIZE);
}

TEST(Images, OfTwoDimensionsLieInABufferAtTheirPitch) {
  const Device device;
  const auto buffer = device.buffer(Shape{CL_MEM_OBJECT_BUFFER, {10, 1, 1}}.counting(0));
  cl_image_desc description = Shape{CL_MEM_OBJECT_IMAGE2D, {2, 3, 1}}.description();
  description.buffer = buffer;
  EXPECT_THAT(readImage(device, makeImage(device, description), {2, 3, 1}), ElementsAre(0, 1, 2, 3, 4, 5));
  description.image_row_pitch = 12;
  const Memory image = makeImage(device, description);
  EXPECT_THAT(readImage(device, image, {2, 3, 1}), ElementsAre(0, 1, 3, 4, 6, 7));
  EXPECT_EQ(info<cl_mem>(clGetImageInfo, image, CL_IMAGE_BUFFER), buffer.get());

  description.image_row_pitch = 16;
  EXPECT_EQ(refusal(clCreateImage, device.context(), 0, &kWord, &description, nullptr), CL_INVALID_IMAGE_SIZE);
  description.image_row_pitch = 10;
  EXPECT_EQ(refusal(clCreateImage, device.context(), 0, &kWord, &description, nullptr), CL_INVALID_IMAGE_DESCRIPTOR);
}

TEST(Images, ViewOneAnotherInAnotherColorSpace) {
  const Device device;
  const Triple extent{1, 2, 1};
  Pixels host{1, 2, 3, 4};
  cl_image_desc description = Shape{CL_MEM_OBJECT_IMAGE2D, extent}.description();
  description.image_row_pitch = 8;
  const Memory linear = makeImage(device, description, CL_MEM_USE_HOST_PTR, host.data(), {CL_RGBA, CL_UNORM_INT8});
  description.buffer = linear;
  const Memory view = makeImage(device, description, 0, nullptr, {CL_sRGBA, CL_UNORM_INT8});
  const std::array color{0.5F, 0.0F, 1.0F, 0.5F};
  ASSERT_EQ(clEnqueueFillImage(device.queue(), view, color.data(), Triple{0, 1, 0}.data(), Triple{1, 1, 1}.data(), 0,
                               nullptr, nullptr),
            CL_SUCCESS);
  EXPECT_THAT(readImage(device, linear, extent), ElementsAre(1, 0x80FF00BC));
  EXPECT_EQ(info<cl_mem>(clGetMemObjectInfo, view, CL_MEM_ASSOCIATED_MEMOBJECT), linear.get());

  const auto make = [&](cl_image_format format) {
    return refusal(clCreateImage, device.context(), 0, &format, &description, nullptr);
  };
  EXPECT_EQ(make({CL_sBGRA, CL_UNORM_INT8}), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
  description.image_height = 1;
  EXPECT_EQ(make({CL_sRGBA, CL_UNORM_INT8}), CL_INVALID_IMAGE_DESCRIPTOR);
}

template <typename Channel, typename Color>
std::vector<Channel> filledPixel(const cl_image_format& format, const Color& color) {
  const Device device;
  const Triple one{1, 1, 1};
  const Memory image = makeImage(device, Shape{CL_MEM_OBJECT_IMAGE2D, one}.description(), 0, nullptr, format);
  check(clEnqueueFillImage(device.queue(), image, color.data(), kOrigin.data(), one.data(), 0, nullptr, nullptr),
        "clEnqueueFillImage");
  return readImage<Channel>(device, image, one);
}

TEST(Images, AreFilledByTheConversionRulesInAnyRoundingMode) {
  const std::array color{0.5F, -2.0F, 1.5F, 0.3F};
  for (const int mode : {FE_UPWARD, FE_TOWARDZERO, FE_TONEAREST}) {
    std::fesetround(mode);
    EXPECT_THAT(filledPixel<cl_uchar>({CL_BGRA, CL_UNORM_INT8}, color), ElementsAre(255, 0, 128, 76));
    EXPECT_THAT(filledPixel<cl_char>({CL_ARGB, CL_SNORM_INT8}, color), ElementsAre(38, 64, -128, 127));
    EXPECT_THAT(filledPixel<cl_half>({CL_RG, CL_HALF_FLOAT}, color), ElementsAre(0x3800, 0xC000));
    EXPECT_THAT(filledPixel<cl_uchar>({CL_sBGRA, CL_UNORM_INT8}, color), ElementsAre(255, 0, 188, 76));
    EXPECT_THAT(filledPixel<cl_ushort>({CL_RGB, CL_UNORM_SHORT_565}, color), ElementsAre(16 << 11 | 31));
    EXPECT_THAT(filledPixel<cl_uint>({CL_RGBA, CL_UNORM_INT_101010_2}, color), ElementsAre(512U << 22 | 1023 << 2 | 1));
    EXPECT_THAT(filledPixel<cl_ushort>({CL_DEPTH, CL_UNORM_INT16}, std::array{0.25F}), ElementsAre(16384));
  }
  EXPECT_THAT(filledPixel<cl_float>({CL_RA, CL_FLOAT}, color), ElementsAre(0.5F, 0.3F));
  EXPECT_THAT(filledPixel<cl_ushort>({CL_LUMINANCE, CL_UNORM_INT16}, std::array{NAN, 1.F, 1.F, 1.F}), ElementsAre(0));
  const std::array integers{-40000, 40000, -1, 7};
  EXPECT_THAT(filledPixel<cl_short>({CL_RGBA, CL_SIGNED_INT16}, integers), ElementsAre(-32768, 32767, -1, 7));
  EXPECT_THAT(filledPixel<cl_uchar>({CL_RGBA, CL_UNSIGNED_INT8}, integers), ElementsAre(255, 255, 255, 7));
}

TEST(Images, RefuseBadFormatsShapesAndRegions) {
  const Device device;
  const auto make = [&](cl_image_format format, const Shape& shape) {
    const cl_image_desc description = shape.description();
    return refusal(clCreateImage, device.context(), 0, &format, &description, nullptr);
  };
  const Shape square{CL_MEM_OBJECT_IMAGE2D, {4, 4, 1}};
  EXPECT_EQ(make({CL_BGRA, CL_FLOAT}, square), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
  EXPECT_EQ(make({CL_RGBx, CL_UNORM_SHORT_565}, square), CL_IMAGE_FORMAT_NOT_SUPPORTED);
  EXPECT_EQ(make({CL_DEPTH, CL_FLOAT}, {CL_MEM_OBJECT_IMAGE3D, {4, 4, 4}}), CL_IMAGE_FORMAT_NOT_SUPPORTED);
  EXPECT_EQ(make(kWord, {CL_MEM_OBJECT_BUFFER, {4, 4, 1}}), CL_INVALID_IMAGE_DESCRIPTOR);
  EXPECT_EQ(make(kWord, {CL_MEM_OBJECT_IMAGE3D, {4, 0, 4}}), CL_INVALID_IMAGE_SIZE);
  EXPECT_EQ(make(kWord, {CL_MEM_OBJECT_IMAGE2D, {1 << 20, 1, 1}}), CL_INVALID_IMAGE_SIZE);

  const Memory image = makeImage(device, square.description());
  const auto copyWithin = [&](cl_mem target, Triple place, Triple region) {
    return clEnqueueCopyImage(device.queue(), image, target, kOrigin.data(), place.data(), region.data(), 0, nullptr,
                              nullptr);
  };
  EXPECT_EQ(copyWithin(image, {2, 0, 0}, {2, 4, 1}), CL_SUCCESS);
  EXPECT_EQ(copyWithin(image, {1, 1, 0}, {2, 2, 1}), CL_MEM_COPY_OVERLAP);
  EXPECT_EQ(copyWithin(image, {3, 0, 0}, {2, 1, 1}), CL_INVALID_VALUE);
  EXPECT_EQ(copyWithin(image, {2, 0, 1}, {1, 1, 1}), CL_INVALID_VALUE);
  EXPECT_EQ(copyWithin(makeImage(device, square.description(), 0, nullptr, {CL_R, CL_FLOAT}), kOrigin, {1, 1, 1}),
            CL_IMAGE_FORMAT_MISMATCH);
}

}  // namespace
}  // namespace treadle::test
