#include "nn/layers/pooling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "compute/integers.hpp"
#include "compute/internals.hpp"
#include "compute/shapes.hpp"
#include "compute/types.hpp"
#include "nn/kernels/sources.hpp"
#include "nn/tensor/fusion.hpp"
#include "nn/tensor/target.hpp"
#include "nn/tensor/views.hpp"

namespace treadle::nn {
namespace {

using namespace compute;

constexpr std::int64_t kGroupsPerCore = 8;
/// For a work-item that has a run of channels.
constexpr std::int64_t kPixelsOfRun = 4;

void describe(Kernel& kernel, const Array& x, const Window& window) {
  kernel.memory("x", x).pass("extents", part(x.shape(), 1, 4)).pass("steps", part(x.strides(), 0, 4));
  kernel.pass("places", window.places).pass("taps", window.taps).pass("strides", window.strides);
  kernel.pass("dilations", window.dilations).pass("before", window.before);
}

class Slide final : public Head {
 public:
  Slide(const Tensor& x, const Window& window, bool takesMaxima, std::optional<Array> weights)
      : x_(channelsLast(x)),
        window_(window.inThreeAxes()),
        order_(channelsLastOrder(x.rank())),
        takesMaxima_(takesMaxima),
        weights_(std::move(weights)) {}

  [[nodiscard]] Dims order() const override { return order_; }

  void launch(const Fusion& ending) const override {
    Kernel kernel("slide", kernels::kSlide);
    describe(kernel, x_, window_);
    if (weights_) kernel.memory("weights", *weights_);
    kernel.pass("channels", x_.shape()[4]).define("TAPS", window_.taps[2]).define("STRIDE", window_.strides[2]);
    kernel.define("DILATION", window_.dilations[2]).define("TAKES_MAXIMA", takesMaxima_ ? 1 : 0);
    kernel.add(fmt::format("#define NOTHING {}\n", identityOf(takesMaxima_ ? Fold::Max : Fold::Sum, x_.dtype())));
    isInRuns() && ending.isInRuns() ? launchInRuns(kernel, ending) : launchInLanes(kernel, ending);
  }

 private:
  [[nodiscard]] std::int64_t lines() const { return x_.shape()[0] * window_.places[0] * window_.places[1]; }

  [[nodiscard]] bool isInRuns() const {
    const auto keepsRuns = [](std::int64_t extent, std::int64_t step) {
      return extent == 1 || step % Fusion::kRunLanes == 0;
    };
    return target().properties().isGpu && x_.dtype() == DType::Float16 && alignmentOf(x_) == 16 &&
           std::ranges::equal(part(x_.shape(), 0, 4), part(x_.strides(), 0, 4), keepsRuns) &&
           (!weights_ || weights_->dtype() == DType::Float32) &&
           lines() * window_.places[2] * x_.shape()[4] <= std::numeric_limits<std::uint32_t>::max();
  }

  void launchInRuns(Kernel& kernel, const Fusion& ending) const {
    const std::int64_t spans = divideUp(window_.places[2], kPixelsOfRun);
    kernel.pass("spans", spans).define("PIXELS", kPixelsOfRun);
    ending.attachInRuns(kernel);
    kernel.run(1, lines() * spans * x_.shape()[4] / Fusion::kRunLanes);
  }

  void launchInLanes(Kernel& kernel, const Fusion& ending) const {
    const Properties& device = target().properties();
    const std::int64_t lanes = target().lanes();
    const std::int64_t width = window_.places[2];
    const std::int64_t channels = x_.shape()[4];
    // The images of most networks are 7 times a power of two wide.
    const std::int64_t pixels = width % 7 == 0 ? 7 : 8;

    // A CPU's group walks along memory for as long as there are enough groups.
    const std::int64_t wanted = divideUp(kGroupsPerCore * device.computeUnits, lines());
    const std::int64_t span = device.isGpu ? pixels : roundUp(divideUp(width, wanted), pixels);
    const std::int64_t spans = divideUp(width, span);
    const std::int64_t share = device.isGpu ? lanes : roundUp(divideUp(channels, divideUp(wanted, spans)), lanes);
    const std::int64_t shares = divideUp(channels, share);

    kernel.pass("span", span).pass("spans", spans).pass("share", share).pass("shares", shares);
    kernel.define("PIXELS", pixels).define("IS_WHOLE", channels % lanes == 0 ? 1 : 0);
    ending.attachTo(kernel);
    kernel.runGroups(lines() * spans * shares, lanes);
  }

  Array x_;
  Window window_;
  Dims order_;
  bool takesMaxima_;
  std::optional<Array> weights_;
};

Tensor slide(const Tensor& x, const Window& window, bool takesMaxima, std::optional<Array> weights) {
  const Dims shape = joined(part(x.shape(), 0, 2), window.places);
  if (x.size() == 0) return full(shape, 0, x.dtype());
  return resultOf(std::make_shared<Slide>(x, window, takesMaxima, std::move(weights)), shape, x.dtype());
}

}  // namespace

Tensor poolSums(const Tensor& x, const Window& window) { return slide(x, window, /*takesMaxima=*/false, {}); }
Tensor poolMaxima(const Tensor& x, const Window& window) { return slide(x, window, /*takesMaxima=*/true, {}); }

Tensor convolveDepthwise(const Tensor& x, const Array& weights, const Window& window) {
  return slide(x, window, /*takesMaxima=*/false, weights);
}

Tensor placesOfMaxima(const Tensor& x, const Window& window, bool isColumnMajor) {
  const Array source = channelsLast(x);
  const Dims extents = part(source.shape(), 1, 4);
  const Array out = allocate(joined(joined({x.extent(0)}, window.places), {x.extent(1)}), DType::Int64);
  Kernel kernel("find_maxima", kernels::kMaxima);
  describe(kernel, source, window.inThreeAxes());
  kernel.pass("ranks", isColumnMajor ? Dims{1, extents[0], extents[0] * extents[1]} : contiguousStrides(extents));
  kernel.memory("out", out).run(x.extent(0) * volume(window.places), x.extent(1));
  return moveAxis(Tensor(out), -1, 1);
}

}  // namespace treadle::nn
