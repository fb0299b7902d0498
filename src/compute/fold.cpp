// A pass shortens one axis by a bounded factor, so that rounding errors grow with the logarithm of the length, and the
// order of the operations is the same in every run.
#include "compute/fold.hpp"

#include "compute/grid.hpp"
#include "compute/integers.hpp"
#include "compute/kernels/sources.hpp"
#include "compute/launch.hpp"

namespace treadle::compute {
namespace {

// Elements for one work-item.
constexpr std::int64_t kLeastDepth = 8;
constexpr std::int64_t kMostDepth = 256;
constexpr std::int64_t kItemsPerComputeUnit = 2048;

struct Parameters {
  Fold fold;
  GridParameters grid;
  DType input;
  DType value;
  DType finished;
  DType output;
  bool sharesParts;
  enum class Passes : std::uint8_t { Middle, First, Last, Only } pass;

  [[nodiscard]] Source source() const {
    const bool isFirst = pass == Passes::First || pass == Passes::Only;
    const bool isLast = pass >= Passes::Last;
    const std::string result = encode(output, convert(finished, output, fmt::format("({})", fold.finish)));
    return {
        "reduce",
        fmt::format("#define TOTAL {}\n#define INPUT {}\n#define OUTPUT {}\n#define DECODE(x) {}\n#define LIFT {}\n"
                    "#define COMBINE {}\n#define ABSORB {}\n#define NEUTRAL {}\n#define RESULT {}\n{}{}{}{}{}{}",
                    fold.total, isFirst ? storedName(input) : "Total", isLast ? storedName(output) : "Total",
                    convert(input, value, decode(input, "x")), fold.lift, fold.combine, fold.absorb, fold.neutral,
                    isLast ? result : "total", define({{"IS_FIRST", isFirst}, {"LANES", sharesParts ? grid.width : 1}}),
                    grid.definitions(), defineValue(value), kernels::kValues,
                    fold.functions != nullptr ? *fold.functions : "", kernels::kReduce)};
  }
};

class Folder {
 public:
  Folder(const TypedFold& how, const Array& x, const Array& out)
      : how_(how), input_(x.dtype()), out_(out), count_(x.size() / out.size()) {}

  void run(Array x, Array y, std::size_t reduced) const {
    for (bool isFirst = true;; isFirst = false) {
      const std::int64_t lanes = lanesFor(x);
      const std::int64_t items = contextOf(x.device()).properties.computeUnits * kItemsPerComputeUnit;
      const std::int64_t span = lanes * std::clamp(x.size() / items, 2 * kLeastDepth, kMostDepth);
      Dims shape = x.shape();
      shape[0] = divideUp(shape[0], span);
      using enum Parameters::Passes;
      if (shape[0] == 1 && reduced == 1) {
        pass(x, y, out_.reshaped(shape), lanes, span, isFirst ? Only : Last);
        return;
      }

      const Array totals = Array::empty(shape, totalType(), x.device());
      pass(x, y, totals, lanes, span, isFirst ? First : Middle);
      y = x = shape[0] == 1 ? totals.at(0, 0) : totals;
      if (shape[0] == 1) --reduced;
    }
  }

 private:
  /// One that has room for a total.
  [[nodiscard]] DType totalType() const { return how_.fold.functions == nullptr ? how_.value : wordOf(16); }

  /// Work-items share the first axis if no other is closer in memory.
  static std::int64_t lanesFor(const Array& x) {
    const Properties& device = contextOf(x.device()).properties;
    for (std::size_t axis = 1; axis < x.rank(); ++axis) {
      if (x.shape()[axis] >= kLeastDepth && std::abs(x.strides()[axis]) < std::abs(x.strides()[0])) return 1;
    }
    // A CPU goes over the part once for each vector of lanes, so with more it would skip through memory.
    const std::int64_t most = device.groupItems(device.isCpu ? 16 : 256);
    return powerOfTwoBelow(std::clamp<std::int64_t>(x.shape()[0] / kLeastDepth, 1, most));
  }

  void pass(const Array& x, const Array& y, const Array& out, std::int64_t lanes, std::int64_t span,
            Parameters::Passes which) const {
    const std::int64_t length = x.shape()[0];
    const std::array strides{x.strides()[0], y.strides()[0]};
    Nest nest;
    for (std::size_t axis = 1; axis < x.rank(); ++axis) {
      nest.push_back({x.shape()[axis], {x.strides()[axis], y.strides()[axis], out.strides()[axis]}});
    }
    nest = fuse(std::move(nest));
    if (lanes > 1) nest.insert(nest.begin(), {lanes, {strides[0], strides[1], 0}});
    const std::int64_t apart = out.shape()[0] > 1 ? span : 0;
    nest.push_back({out.shape()[0], {apart * strides[0], apart * strides[1], out.strides()[0]}});
    const Grid grid(nest, {&x, &y, &out}, lanes > 1 ? lanes : 0);

    const Parameters parameters{how_.fold,     grid.parameters(), input_,    how_.value,
                                how_.finished, out_.dtype(),      lanes > 1, which};
    launch(out.device(), parameters, grid.range(), grid.argument(), x, y, out, length, strides, span, count_);
  }

  const TypedFold& how_;
  DType input_;
  const Array& out_;
  std::int64_t count_;
};

}  // namespace

void fold(const TypedFold& how, const Array& x, const Array& y, std::size_t reduced, const Array& out) {
  Folder(how, x, out).run(x, y, reduced);
}

}  // namespace treadle::compute
