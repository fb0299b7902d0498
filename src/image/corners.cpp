// Corners, by the structure tensor.
#include <cmath>
#include <unordered_map>

#include "image/sweep.hpp"
#include "image/tally.hpp"
#include "image/window.hpp"

namespace treadle::image {
namespace {

/// Its channels are the sums of dx * dx, dx * dy and dy * dy.
Chain tensorOf(std::string_view operation, const Chain& x, int blockSize, int aperture, Border border) {
  requireType(operation, x.dtype(), {DType::UInt8, DType::Float32});
  requireChannels(operation, formatOf(x).channels, {1});
  const Window block = windowOf(operation, {blockSize, blockSize}, {}, border);
  const double scale = std::exp2(aperture > 0 ? 1.0 - aperture : -3) / blockSize / (isReal(x.dtype()) ? 1 : 255);
  const Chain source = stored(x);
  const auto slope = [&](int dx) { return sobel(source, DType::Float32, dx, 1 - dx, aperture, scale, 0, border); };
  const Chain products = combine({"{0} * {0}", "{0} * {1}", "{1} * {1}"}, DType::Float32, {slope(1), slope(0)});
  // In planes, so that the next kernel need not take pixels apart.
  const Chain planes(planar(products).permuted(formatOf(x).isBatch ? Dims{0, 2, 3, 1} : Dims{1, 2, 0}));
  return boxFilter(planes, {}, block.size, {}, /*normalize=*/false, border);
}

struct Corner {
  float strength;
  int place;

  auto operator<=>(const Corner&) const = default;
};

/// The local maxima, off the rim, that are strong enough beside the strongest.
std::vector<Corner> findPeaks(const Chain& strengths, double quality, const Mask& mask) {
  const Device& device = strengths.device();
  const Size size = formatOf(strengths).size;
  const double strongest = Totals({Reduction::Max, DType::Float32, {"{0}"}}, {strengths}, mask).channels(0, 0)[0];
  // The first element is the length.
  const Array list = Array::empty({std::int64_t{size.width} * size.height + 1, 2}, DType::Int32, device);
  copy(0, list.at(0, 0));

  const auto append = [&](Code& code, Pixels pixels) {
    const std::string out = code.buffer(list);
    const std::string width = code.number(size.width, DType::Int32);
    const std::string height = code.number(size.height, DType::Int32);
    code.each(fmt::format(
        "if ({0} && x > 0 && x < {2} - 1 && y > 0 && y < {3} - 1) vstore2((int2)(as_int({4}), y * {2} + x), "
        "atomic_inc({1}) + 1, {1});",
        fill("{0} > {2} && {0} != 0 && {0} == {1} && {3} != 0", pixels, 0), out, width, height, pixels[0][0]));
    return Pixel();
  };
  sweep(mix({strengths, dilate(strengths, structuringElement(Shape::Rect, {3, 3})),
             Numbers{strongest * quality, DType::Float32}, mask ? Term(*mask) : Numbers{1, DType::UInt8}},
            DType::Float32, 0, Channels::Differ, append)
            .node());

  std::vector<Corner> peaks(list.at(0, 0).toVector<int>()[0]);
  list.slice(0, {1, std::ssize(peaks) + 1}).read(peaks.data());
  return peaks;
}

/// The strongest first, and none too close to a stronger one. Each choice depends on all before it, so the host does
/// this.
std::vector<float> choose(std::vector<Corner> peaks, int width, int most, double minDistance) {
  const int cell = static_cast<int>(std::clamp<double>(std::ceil(minDistance), 1, kMaxSide));
  std::unordered_multimap<std::int64_t, Point> chosen;
  const auto cellOf = [&](Point point, int dx, int dy) {
    return std::int64_t{point.y / cell + dy} * 2 * kMaxSide + point.x / cell + dx;
  };
  const auto isCrowded = [&](Point point) {
    for (int around = 0; around < 9; ++around) {
      const auto [first, end] = chosen.equal_range(cellOf(point, around % 3 - 1, around / 3 - 1));
      const auto isClose = [&](const auto& other) {
        return std::pow(other.second.x - point.x, 2) + std::pow(other.second.y - point.y, 2) <
               minDistance * minDistance;
      };
      if (std::any_of(first, end, isClose)) return true;
    }
    return false;
  };

  std::vector<float> points;
  std::ranges::make_heap(peaks, std::less());
  for (; !peaks.empty() && (most == 0 || std::ssize(chosen) < most); peaks.pop_back()) {
    std::ranges::pop_heap(peaks, std::less());
    const Point point{peaks.back().place % width, peaks.back().place / width};
    if (isCrowded(point)) continue;
    chosen.emplace(cellOf(point, 0, 0), point);
    points.insert(points.end(), {static_cast<float>(point.x), static_cast<float>(point.y)});
  }
  return points;
}

/// A single image stands for each of a batch.
Chain imageOf(const Chain& x, std::int64_t index) { return batchOf(x).at(0, formatOf(x).images == 1 ? 0 : index); }

}  // namespace

Chain cornerHarris(const Chain& x, int blockSize, int aperture, double k, Border border) {
  return combine({"{0} * {2} - {1} * {1} - {3} * ({0} + {2}) * ({0} + {2})"}, DType::Float32,
                 {tensorOf("corner_harris", x, blockSize, aperture, border), Numbers{k, DType::Float32}});
}

Chain cornerMinEigenVal(const Chain& x, int blockSize, int aperture, Border border) {
  return combine({"({0} + {2}) / 2 - sqrt(({0} - {2}) * ({0} - {2}) / 4 + {1} * {1})"}, DType::Float32,
                 {tensorOf("corner_min_eigen_val", x, blockSize, aperture, border)});
}

Each<Array> goodFeaturesToTrack(const Chain& x, int maxCorners, double quality, double minDistance, const Mask& mask,
                                const CornerOptions& options) {
  require(maxCorners >= 0 && quality > 0 && minDistance >= 0,
          "good_features_to_track takes a count and a distance of 0 or more, and a quality above 0, not {}, {} and {}",
          maxCorners, minDistance, quality);
  const Format& format = formatOf(x);
  require(!mask || formatOf(*mask).images == 1 || formatOf(*mask).images == format.images,
          "the masks are not one for each of the {} images", format.images);
  const Chain strengths = stored(options.usesHarris ? cornerHarris(x, options.blockSize, 3, options.k)
                                                    : cornerMinEigenVal(x, options.blockSize));
  const Mask masks = mask ? Mask(stored(*mask)) : std::nullopt;
  Each<Array> corners;
  for (std::int64_t image = 0; image < format.images; ++image) {
    const std::vector<float> points =
        choose(findPeaks(imageOf(strengths, image), quality, masks ? Mask(imageOf(*masks, image)) : std::nullopt),
               format.size.width, maxCorners, minDistance);
    corners.push_back(Array::from(points, x.device()).reshaped({std::ssize(points) / 2, 2}));
  }
  return corners;
}

}  // namespace treadle::image
