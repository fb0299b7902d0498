#include "image/format.hpp"

#include <cmath>
#include <limits>

#include "compute/internals.hpp"
#include "compute/shapes.hpp"
#include "compute/types.hpp"

namespace treadle::image {
namespace {

using namespace compute;

Layout batchLayoutOf(const Array& image) {
  const Dims& shape = image.shape();
  const Dims& strides = image.strides();
  require(image.rank() >= 2 && image.rank() <= 4,
          "an image has the shape (height, width), (height, width, channels) or (images, height, width, channels), "
          "not {}",
          shape);
  if (image.rank() == 4) return {image.dtype(), shape, strides};
  const bool hasChannels = image.rank() == 3;
  return {image.dtype(),
          {1, shape[0], shape[1], hasChannels ? shape[2] : 1},
          {0, strides[0], strides[1], hasChannels ? strides[2] : 1}};
}

}  // namespace

Dims Format::shape() const {
  if (isBatch) return batchShape();
  return channels == 1 ? Dims{size.height, size.width} : Dims{size.height, size.width, channels};
}

Format Format::with(DType otherType, int otherChannels) const {
  return {otherType, otherChannels != 0 ? otherChannels : channels, size, images, isBatch};
}

Format Format::resized(std::int64_t width, std::int64_t height) const {
  require(width > 0 && height > 0, "an image of {}x{} has no pixels", width, height);
  require(width <= kMaxSide && height <= kMaxSide && width * height * channels <= kMaxElements,
          "an image of {}x{}x{} is past the limits of {} for a side and {} elements", width, height, channels, kMaxSide,
          kMaxElements);
  return {type, channels, {static_cast<int>(width), static_cast<int>(height)}, images, isBatch};
}

Array asBatch(const Array& image) { return image.rank() == 4 ? image : image.viewed(batchLayoutOf(image)); }

Array shapedAs(const Array& batch, const Format& format) {
  if (format.isBatch) return batch;
  return format.channels == 1 ? batch.at(3, 0).at(0, 0) : batch.at(0, 0);
}

Format formatOf(const Array& image) {
  const auto [dtype, shape, strides] = batchLayoutOf(image);
  require(shape[3] >= 1 && shape[3] <= kMaxChannels, "an image has 1 to 4 channels, not the {} of the shape {}",
          shape[3], image.shape());
  require(shape[0] > 0, "the batch has no images");
  const Format format =
      Format{dtype, static_cast<int>(shape[3]), {}, shape[0], image.rank() == 4}.resized(shape[2], shape[1]);
  const Reach reach = reachOf({1, shape[1], shape[2], shape[3]}, strides);
  require(reach.end - reach.begin <= std::numeric_limits<int>::max(),
          "an image with the strides {} reaches over 2^31 elements or more", image.strides());
  return format;
}

void requireType(std::string_view operation, DType type, Types allowed) {
  if (std::ranges::count(allowed, type) != 0) return;
  throw std::invalid_argument(fmt::format("{} takes {}, not {}", operation, fmt::join(allowed, ", "), type));
}

void requireChannels(std::string_view operation, int channels, std::initializer_list<int> allowed) {
  if (std::ranges::count(allowed, channels) != 0) return;
  throw std::invalid_argument(
      fmt::format("{} takes a number of channels of {}, not {}", operation, fmt::join(allowed, " or "), channels));
}

void requireValues(const Values& values, int channels) {
  require(values.size() == 1 || values.size() >= channels, "{} values are too few for {} channels", values.size(),
          channels);
}

void requireFilled(const Matrix& matrix) {
  require(std::ssize(matrix.values) == std::int64_t{matrix.size.width} * matrix.size.height,
          "a matrix of {} cannot have {} values", matrix.size, matrix.values.size());
}

bool isReal(DType type) { return kindOf(type) == Kind::Real; }
DType realFor(DType type) { return sizeOf(type) <= 2 || type == DType::Float32 ? DType::Float32 : DType::Float64; }
DType widestReal(const Device& device) {
  return contextOf(device).properties.hasDoubles ? DType::Float64 : DType::Float32;
}

double highestOf(DType type) {
  if (isReal(type)) return std::numeric_limits<double>::infinity();
  // The largest of 64 bits is no double.
  const int bits = 8 * static_cast<int>(sizeOf(type)) - (isSigned(type) ? 1 : 0);
  return std::floor(std::nextafter(std::ldexp(1.0, bits), 0));
}

double lowestOf(DType type) { return isReal(type) || isSigned(type) ? -highestOf(type) - 1 : 0; }

std::optional<DType> integerFor(double lowest, double highest) {
  for (const DType type : {DType::UInt16, DType::Int16, DType::Int32, DType::Int64}) {
    if (lowest >= lowestOf(type) && highest <= highestOf(type)) return type;
  }
  return std::nullopt;
}

double saturate(double value, DType type) {
  return isReal(type) ? value : std::clamp(std::nearbyint(value), lowestOf(type), highestOf(type));
}

std::string saturate(std::string_view expression, DType from, DType to) {
  if (from == to || isReal(to)) return fmt::format("({})({})", storedName(to), expression);
  return fmt::format("convert_{}_sat{}({})", storedName(to), isReal(from) ? "_rte" : "", expression);
}

}  // namespace treadle::image
