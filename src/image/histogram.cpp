#include "image/histogram.hpp"

#include <cmath>

#include "treadle/operations.hpp"

namespace treadle::image {
namespace {

constexpr std::int64_t kMostBins = std::int64_t{1} << 26;

/// As in kernels/histogram.cl.
struct Tiling {
  Size tiles;
  Size tile;
  int parts;
  int partRows;
};

/// Of int32, which a CPU gathers fastest.
template <typename... Limit>
Array tablesOf(const Array& counts, std::string_view kernel, int pixels, Limit... limit) {
  Array tables = Array::empty(counts.shape(), DType::Int32, counts.device());
  const auto count = static_cast<int>(counts.shape()[0] * counts.shape()[1]);
  Program program;
  program.define("BINS", counts.shape()[2]).use(kernels::kEqualize);
  // On a CPU, lanes would only gather.
  const Range range = isCpu(counts.device()) ? Range::ofGroups(count, 1) : rangeOver(counts.device(), count);
  program.launch(counts.device(), kernel, range, counts, tables, count, pixels, limit...);
  return tables;
}

/// An expression that is negative for a value outside the range.
std::string binOf(Code& code, const std::string& value, DType type, const Bins& axis) {
  const std::string count = code.number(axis.count, DType::Int32);
  if (sizeOf(type) <= 2 && axis.high - axis.low == axis.count && axis.low == saturate(axis.low, type)) {
    const std::string bin = code.let(DType::Int32, fmt::format("{} - {}", value, code.number(axis.low, DType::Int32)));
    return fmt::format("(uint){0} < {1} ? {0} : -1", bin, count);
  }
  const DType real = widestReal(code.device());
  const double scale = axis.count / (axis.high - axis.low);
  const std::string scaled = code.let(real, fmt::format("{} * {}", value, code.number(scale, real)));
  const std::string bin = code.let(real, fmt::format("{} - {}", scaled, code.number(scale * axis.low, real)));
  const std::string low = code.number(axis.low, real);
  return fmt::format("{0} >= {1} && {0} < {2} ? clamp((int){3}, 0, {4} - 1) : -1", value, low,
                     code.number(axis.high, real), bin, count);
}

}  // namespace

Array countBins(const Chain& x, std::int64_t bins, Size tiles) {
  const Device& device = x.device();
  const Format& format = formatOf(x);
  Array counts = Array::empty({format.images, std::int64_t{tiles.width} * tiles.height, bins}, DType::Int32, device);
  copy(0, counts);

  // A part has enough pixels to be worth a histogram of its own.
  const Size tile{format.size.width / tiles.width, format.size.height / tiles.height};
  const bool isLocal = 2 * bins * std::int64_t{sizeof(int)} <= compute::contextOf(device).properties.localBytes;
  const int leastPixels = isCpu(device) ? 1 << 15 : 1 << 13;
  const int partRows = divideUp(std::max(leastPixels, isLocal ? 8 * static_cast<int>(bins) : 0), tile.width);
  const Tiling tiling{tiles, tile, divideUp(tile.height, partRows), partRows};

  Code code(device, /*mergesChannels=*/false, nullptr);
  code.before(fmt::format("global int* counts = {};", code.buffer(counts)));
  code.each(fmt::format("const int bin = {};", code.pixelOf(x.node())[0]));
  const std::int64_t width = isCpu(device) ? 1 : groupItems(device, 256);
  Program program = code.program();
  program.define("WIDTH", width).define("BINS", bins).define("IS_LOCAL", isLocal).use(kernels::kHistogram);
  code.run(program.kernel(device, "histogram"),
           Range::ofGroups(format.images * counts.shape()[1] * tiling.parts, width), compute::toArgument(tiling));
  return counts;
}

Array calcHist(const Chain& x, const std::vector<Bins>& axes, const Mask& mask) {
  const Format& format = formatOf(x);
  requireType("calc_hist", format.type, kAllTypes);
  require(!axes.empty() && axes.size() <= kMaxChannels, "a histogram has 1 to 4 axes, not {}", axes.size());
  Dims shape;
  std::int64_t bins = 1;
  for (const Bins& axis : axes) {
    require(axis.channel >= 0 && axis.channel < format.channels, "the image has no channel {}", axis.channel);
    require(axis.low < axis.high && std::isfinite(axis.high - axis.low), "a histogram cannot count from {} to {}",
            axis.low, axis.high);
    bins *= axis.count;
    require(bins >= 1 && bins <= kMostBins, "a histogram has 1 to {} bins, not {}", kMostBins, bins);
  }

  const auto choose = [&](Code& code, Pixels pixels) {
    std::string bin = mask ? fmt::format("({} ? 0 : -1)", pixels[1][0]) : "0";
    for (const Bins& axis : axes) {
      const std::string own = code.let(DType::Int32, binOf(code, pixels[0][axis.channel], format.type, axis));
      bin = code.let(DType::Int32, fmt::format("({0} | {1}) < 0 ? -1 : {0} * {2} + {1}", bin, own, axis.count));
    }
    return Pixel{bin};
  };
  const Chain binned = mix(mask ? Terms{stored(x), stored(checkMask(*mask))} : Terms{stored(x)}, DType::Int32, 1,
                           Channels::Differ, choose);
  if (formatOf(binned).isBatch) shape.append(formatOf(binned).images);
  for (const Bins& axis : axes) shape.append(axis.count);
  return astype(countBins(binned, bins).reshaped(shape), DType::Float32);
}

Chain equalizeHist(const Chain& x) {
  requireType("equalize_hist", x.dtype(), {DType::UInt8, DType::UInt16});
  requireChannels("equalize_hist", formatOf(x).channels, {1});
  const Chain source = stored(x);
  const Size size = formatOf(x).size;
  const int bins = binsOf(x.dtype());
  const Array tables = tablesOf(countBins(source, bins), "equalize", size.width * size.height);
  const auto look = [tables, bins, type = x.dtype(), isBatch = formatOf(x).isBatch](Code& code, Pixels pixels) {
    return Pixel{code.let(type, fmt::format("({} + (long){} * {})[{}]", code.buffer(tables), isBatch ? "image" : "0",
                                            bins, pixels[0][0]))};
  };
  return mix({source}, x.dtype(), 0, Channels::Differ, look);
}

Chain clahe(const Chain& x, double clipLimit, Size tiles) {
  requireType("clahe", x.dtype(), {DType::UInt8, DType::UInt16});
  requireChannels("clahe", formatOf(x).channels, {1});
  const int bins = binsOf(x.dtype());
  require(std::min(tiles.width, tiles.height) >= 1 && std::int64_t{tiles.width} * tiles.height <= kMostBins / bins,
          "clahe of {} takes 1 to {} tiles, not {}", x.dtype(), kMostBins / bins, tiles);
  const Chain source = stored(x);
  const Size size = formatOf(x).size;

  // If one side needs padding, OpenCV gives the other a whole pixel for each tile.
  const Size rest{size.width % tiles.width, size.height % tiles.height};
  const Chain padded = rest == Size() ? source
                                      : stored(copyMakeBorder(source, 0, tiles.height - rest.height, 0,
                                                              tiles.width - rest.width, Border::Reflect101));
  const Size tile{formatOf(padded).size.width / tiles.width, formatOf(padded).size.height / tiles.height};
  const int area = tile.width * tile.height;
  const int limit = clipLimit > 0 ? static_cast<int>(std::clamp<double>(clipLimit * area / bins, 1, area)) : area;
  const Array tables = tablesOf(countBins(padded, bins, tiles), "equalize_limited", area, limit);

  const auto blend = [=, isBatch = formatOf(x).isBatch](Code& code, Pixels pixels) {
    code.use(kernels::kClahe);
    const auto between = [&](char index, int pixelsOfTile, int count) {
      const std::string scale = code.number(1.0F / static_cast<float>(pixelsOfTile), DType::Float32);
      return code.let("Between", fmt::format("between_tiles({}, {}, {})", index, scale, count));
    };
    const std::string across = between('x', tile.width, tiles.width);
    const std::string down = between('y', tile.height, tiles.height);
    return Pixel{code.let(DType::Float32, fmt::format("blend_tables({} + (long){} * {}, {}, {}, {}, {}, {})",
                                                      code.buffer(tables), isBatch ? "image" : "0", tables.strides()[0],
                                                      pixels[0][0], bins, tiles.width, across, down))};
  };
  return convert(mix({source}, DType::Float32, 0, Channels::Differ, blend), x.dtype());
}

}  // namespace treadle::image
