#include "nn/layers/convolution_kernel.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "compute/integers.hpp"
#include "compute/internals.hpp"
#include "compute/require.hpp"
#include "compute/shapes.hpp"
#include "compute/types.hpp"
#include "nn/kernels/sources.hpp"
#include "nn/tensor/fusion.hpp"
#include "nn/tensor/target.hpp"
#include "nn/tensor/views.hpp"

namespace treadle::nn {
namespace {

using namespace compute;

/// The weights that stay in a core's second cache while all rows pass.
constexpr std::int64_t kBandBytes = 128 << 10;
constexpr std::int64_t kGroupsPerCore = 8;
constexpr std::int64_t kLineBytes = 64;
constexpr std::int64_t kWarpsPerUnit = 16;
constexpr std::int64_t kShortestSlice = 16;
/// Some GPUs allow no more to a kernel with so many registers.
constexpr std::int64_t kMostItems = 256;
constexpr std::int64_t kMostSharedBytes = 16 << 10;

bool isFloatOrHalf(const Array& array) { return array.dtype() == DType::Float32 || array.dtype() == DType::Float16; }

/// How the work is cut up. Any gives right results.
struct Form {
  std::int64_t rows;
  std::int64_t slices = 1;
  std::int64_t bandBytes = 0;

  friend bool operator==(const Form&, const Form&) = default;
};

/// How the kernel passes over the input, in elements.
struct Walk {
  Walk(const Array& x, const Weights& weights, const Window& window)
      : places(joined({x.shape()[0]}, window.places)),
        steps(part(x.strides(), 0, 4)),
        taps(window.taps),
        tapSteps(part(steps, 1, 4)),
        channelStep(x.shape()[4] == 1 ? 1 : x.strides()[4]),
        run(weights.channels) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      steps[axis + 1] *= window.strides[axis];
      tapSteps[axis] *= window.dilations[axis];
    }
    if (channelStep == 1 && tapSteps[2] == run && weights.bits == 0) run *= std::exchange(taps[2], 1);
    const std::optional<Dims> even = reshapedStrides(places, steps, {volume(places)});
    isLinear = even && volume(taps) == 1;
    if (even && isLinear) steps[3] = (*even)[0];
  }

  Dims places;
  Dims steps;
  Dims taps;
  Dims tapSteps;
  std::int64_t channelStep;
  std::int64_t run;
  bool isLinear = false;
};

class Convolution final : public Head {
 public:
  Convolution(Array x, std::shared_ptr<const Weights> weights, const Window& window, const Dims& order)
      : x_(std::move(x)), weights_(std::move(weights)), walk_(x_, *weights_, window), order_(order) {
    require(rows() <= std::numeric_limits<std::uint32_t>::max(), "{} pixels are too many for one launch", rows());
  }

  [[nodiscard]] Dims order() const override { return order_; }

  void launch(const Fusion& ending) const override {
    if (!target().tuner.isOn()) {
      launchAs(usualForm(), ending);
      return;
    }
    const std::vector<Form> forms = allForms();
    const auto trial = [&](std::size_t index) { launchAs(forms[index], ending); };
    launchAs(forms[target().tuner.choose(describe(forms), forms.size(), trial)], ending);
  }

 private:
  [[nodiscard]] std::int64_t rows() const { return volume(walk_.places); }
  [[nodiscard]] std::int64_t depth() const { return volume(walk_.taps) * walk_.run; }

  [[nodiscard]] bool fits(const Form& form) const {
    const Properties& device = target().properties();
    const auto shared =
        form.slices * form.rows * weights_->width() * static_cast<std::int64_t>(sizeOf(workingOf(x_.dtype())));
    return shared <= std::min(device.localBytes, kMostSharedBytes) &&
           form.slices * target().lanes() <= std::min(device.maxGroupItems, kMostItems) &&
           (form.slices == 1 || form.slices * kShortestSlice <= walk_.run);
  }

  [[nodiscard]] Form usualForm() const {
    const Weights& weights = *weights_;
    const Properties& device = target().properties();
    if (!device.isGpu) {
      // The sums take three quarters of the registers, less those for the scales.
      const bool isNarrow = weights.vectors == 1 || (target().lanes() == 16 && weights.vectors < 4);
      const std::int64_t usual = weights.bits != 0 ? 4 : (isNarrow ? 8 : 6);
      return {.rows = rows() == 1 ? 1 : usual, .bandBytes = kBandBytes};
    }
    // A small layer fills the device by splitting its sums.
    Form form{.rows = rows() == 1 ? 1 : 8};
    const std::int64_t tiles = divideUp(rows(), form.rows) * weights.panels() * weights.groups;
    while (tiles * form.slices < kWarpsPerUnit * device.computeUnits && fits({form.rows, 2 * form.slices}))
      form.slices *= 2;
    return form;
  }

  [[nodiscard]] std::vector<Form> allForms() const {
    std::vector forms{usualForm()};
    const auto offer = [&](const Form& form) {
      if (form.rows < 2 * rows() && std::ranges::find(forms, form) == forms.end()) forms.push_back(form);
    };
    if (target().properties().isGpu) {
      for (const std::int64_t tileRows : {1, 4, 8}) {
        for (const std::int64_t slices : {1, 2, 4, 8}) {
          if (fits({tileRows, slices}) && (tileRows > 1 || rows() < 4)) offer({tileRows, slices});
        }
      }
      return forms;
    }
    for (const std::int64_t bytes : {kBandBytes / 4, kBandBytes * 4}) offer({forms.front().rows, 1, bytes});
    for (const std::int64_t tileRows : {4, 5, 7}) offer({tileRows, 1, kBandBytes});
    return forms;
  }

  [[nodiscard]] std::string describe(const std::vector<Form>& forms) const {
    const Weights& weights = *weights_;
    std::string text =
        fmt::format("convolve {} {} {} {} {} {} {} {}", x_.dtype(), walk_.places, walk_.steps, walk_.taps,
                    weights.packed.dtype(), weights.packed.shape(), weights.block, target().usesImages());
    for (const Form& form : forms) text += fmt::format(", {} {} {}", form.rows, form.slices, form.bandBytes);
    return text;
  }

  /// Whether every run starts at a multiple of four floats, and has a multiple.
  [[nodiscard]] bool isInFours() const {
    const auto isMultiple = [](std::int64_t extent, std::int64_t step) { return extent == 1 || step % 4 == 0; };
    return isFloatOrHalf(x_) && walk_.channelStep == 1 && walk_.run > 0 && weights_->channels % 4 == 0 &&
           weights_->block % 4 == 0 && x_.offset() % 4 == 0 && memoryOf(x_).alignment() == 16 &&
           std::ranges::equal(part(x_.shape(), 0, 4), part(x_.strides(), 0, 4), isMultiple);
  }

  void passInput(Kernel& kernel) const {
    kernel.memory("x", x_).pass("x_steps", walk_.steps).pass("group_step", weights_->channels * walk_.channelStep);
    if (walk_.channelStep == 1) {
      kernel.pass("run", walk_.run).define("channel_step", 1);
    } else {
      kernel.add(fmt::format("#define run {}L\n", walk_.run)).pass("channel_step", walk_.channelStep);
    }
    kernel.define("IS_LINEAR", walk_.isLinear ? 1 : 0);
    if (!walk_.isLinear)
      kernel.pass("places", part(walk_.places, 1, 4)).pass("taps", walk_.taps).pass("tap_steps", walk_.tapSteps);
    if (!isInFours() || !(target().usesImages() || target().properties().isGpu)) return;
    kernel.define("X_IN_FOURS", 1);
    if (target().usesImages()) kernel.image("x_image", x_).define("X_IS_IMAGE", 1);
  }

  void passWeights(Kernel& kernel) const {
    const Weights& weights = *weights_;
    kernel.memory("weights", weights.packed).pass("outputs", weights.outputs).pass("panels", weights.panels());
    kernel.pass("depth", volume(part(weights.packed.shape(), 2, 4))).define("VECTORS", weights.vectors);
    kernel.define("IS_WHOLE", weights.outputs % weights.width() == 0 ? 1 : 0);
    weights.passCodes(kernel);
    if (target().usesImages() && depth() > 0 && isFloatOrHalf(weights.packed))
      kernel.image("weights_image", weights.packed).define("WEIGHTS_ARE_IMAGE", 1);
  }

  void launchAs(const Form& form, const Fusion& ending) const {
    const Weights& weights = *weights_;
    const Properties& device = target().properties();
    const std::int64_t strips = divideUp(rows(), form.rows);
    const auto wholeBytes = static_cast<std::int64_t>(weights.width() * sizeOf(weights.packed.dtype()));
    const std::int64_t stepBytes = weights.bits == 0 ? wholeBytes : weights.width() * weights.bits / 8;
    const std::int64_t leastBands = divideUp(kGroupsPerCore * device.computeUnits, strips * weights.groups);
    const std::int64_t cached = form.bandBytes / std::max<std::int64_t>(depth() * stepBytes, 1);
    const std::int64_t bands =
        divideUp(weights.panels(), std::max<std::int64_t>(std::min(cached, weights.panels() / leastBands), 1));

    Kernel kernel("convolve", kernels::kConvolve);
    passInput(kernel);
    passWeights(kernel);
    kernel.pass("rows", rows()).pass("strips", strips).define("ROWS", form.rows);
    kernel.pass("bands", bands).pass("band_panels", divideUp(weights.panels(), bands));
    if (device.isGpu) {
      kernel.pass("slice_length", roundUp(divideUp(walk_.run, form.slices), 4)).define("IS_SLICED", 1);
    } else if (form.rows > 1) {
      const bool hasNextBand = bands * weights.groups > 1;
      kernel.pass("ahead_step", hasNextBand ? std::min(divideUp(stepBytes, strips), kLineBytes) : 0);
      kernel.define("PREFETCHES", 1);
    }
    ending.attachTo(kernel);
    kernel.runGroups(strips * bands * weights.groups, target().lanes(), form.slices);
  }

  Array x_;
  std::shared_ptr<const Weights> weights_;
  Walk walk_;
  Dims order_;
};

}  // namespace

std::shared_ptr<const Head> convolutionKernel(Array x, std::shared_ptr<const Weights> weights, const Window& window,
                                              const Dims& order) {
  return std::make_shared<Convolution>(std::move(x), std::move(weights), window, order);
}

}  // namespace treadle::nn
