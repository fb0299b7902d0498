// Sparse optical flow, from the coarsest level of two pyramids to the finest.
#include "image/node.hpp"
#include "treadle/operations.hpp"

namespace treadle::image {
namespace {

constexpr int kLargestWindow = 127;
constexpr int kMostIterations = 100;

/// As in kernels/flow.cl.
struct Settings {
  int level;
  int maxIterations;
  float epsilon;
  float minEigenvalue;
  int count;
  Size size;
};

/// It ends before a level that is no larger than the window.
std::vector<Chain> pyramidOf(const Chain& x, const FlowOptions& options) {
  std::vector<Chain> levels{stored(x)};
  while (std::ssize(levels) <= options.maxLevel) {
    const Chain smaller = pyrDown(levels.back());
    const Size size = formatOf(smaller).size;
    if (size.width <= options.window.width || size.height <= options.window.height) break;
    levels.push_back(stored(smaller));
  }
  return levels;
}

void check(const Chain& previous, const Chain& next, const Array& points, const Array& guesses,
           const FlowOptions& options) {
  const Format& format = formatOf(previous);
  requireType("calc_optical_flow_pyr_lk", format.type, {DType::UInt8});
  require(next.dtype() == format.type && formatOf(next).batchShape() == format.batchShape(),
          "the two images differ: {} of {}, and {} of {}", format.type, previous.shape(), next.dtype(), next.shape());
  const std::size_t rank = points.rank();
  require(points.size() <= kMaxElements, "optical flow takes up to {} coordinates", kMaxElements);
  require(points.dtype() == DType::Float32 && rank >= 2 && points.shape()[rank - 1] == 2,
          "points are float32, with a last axis of 2, not {} of {}", points.dtype(), points.shape());
  require(!format.isBatch || points.shape()[0] == format.images, "points of the shape {} are not for {} images",
          points.shape(), format.images);
  require(guesses.dtype() == points.dtype() && guesses.shape() == points.shape(),
          "the guesses are {} of {}, unlike the points", guesses.dtype(), guesses.shape());
  const auto [width, height] = options.window;
  require(std::min(width, height) >= 3 && std::max(width, height) <= kLargestWindow,
          "the window has 3 to {} pixels on a side, not {}", kLargestWindow, options.window);
  require(options.maxLevel >= 0, "the highest level is 0 or more, not {}", options.maxLevel);
}

}  // namespace

Flow calcOpticalFlowPyrLk(const Chain& previous, const Chain& next, const Array& points,
                          const std::optional<Array>& guesses, const FlowOptions& options) {
  check(previous, next, points, guesses.value_or(points), options);
  const Device& device = previous.device();
  const Format& format = formatOf(previous);
  const Dims shape(std::span(points.shape()).first(points.rank() - 1));
  Flow flow{astype(guesses.value_or(points), DType::Float32), Array::empty(shape, DType::UInt8, device),
            Array::empty(shape, DType::Float32, device)};
  if (points.size() == 0) return flow;

  const std::vector<Chain> before = pyramidOf(previous, options);
  const std::vector<Chain> after = pyramidOf(next, options);
  for (const Array& each : {batchOf(after.front()), points, flow.points}) compute::requireOneDevice(each, flow.status);
  const auto width = static_cast<int>(groupItems(device, 32));
  const int margin =
      std::max(roundUp(options.window.width * format.channels, width) / format.channels, options.window.height) + 3;
  const auto mirrored = [&](const Chain& x) {
    return copyMakeBorder(x, margin, margin, margin, margin, Border::Reflect101).run();
  };
  Program program;
  program.define("CHANNELS", format.channels)
      .define("ACROSS", options.window.width)
      .define("DOWN", options.window.height);
  program.define("WIDTH", width).define("MARGIN", margin).use(kernels::kFlow);

  const Array origins = packed(points);
  for (auto level = static_cast<int>(before.size()) - 1; level >= 0; --level) {
    const Settings settings{level,
                            std::clamp(options.maxIterations, 0, kMostIterations),
                            static_cast<float>(std::clamp(options.epsilon, 0.0, 10.0)),
                            static_cast<float>(options.minEigenvalue),
                            static_cast<int>(flow.status.size() / format.images),
                            formatOf(before[level]).size};
    program.launch(device, "track", Range::ofGroups(flow.status.size(), width), mirrored(before[level]),
                   mirrored(after[level]), origins, flow.points, flow.status, flow.errors, settings);
  }
  return flow;
}

}  // namespace treadle::image
