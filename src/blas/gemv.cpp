// A line of the matrix meets x as a dot product if it is a row, as an axpy if it is a column, and as both if the
// matrix is mirrored. So each element is read once.
#include "blas/gemv.hpp"

#include "blas/elements.hpp"
#include "blas/kernels/sources.hpp"
#include "blas/level1.hpp"
#include "blas/line_tiles.hpp"
#include "compute/integers.hpp"
#include "compute/launch.hpp"
#include "compute/overlap.hpp"
#include "compute/require.hpp"
#include "treadle/operations.hpp"

namespace treadle::blas {
namespace {

using namespace compute;

/// An element of y with no more is made in one step.
constexpr std::int64_t kFewTerms = 24;
/// One work-item of a GPU should not add up more.
constexpr std::int64_t kTermsEach = 16;
constexpr std::int64_t kMostShares = 64;
/// So many neighbours read a whole sector of memory. With fewer, the lines of a band crowd each other out of the cache.
constexpr std::int64_t kSectorItems = 8;
/// So many keep the memory of a GPU busy.
constexpr std::int64_t kItemsOfUnit = 1024;

struct Uses {
  bool dots;
  bool axpys;

  [[nodiscard]] std::string definitions() const { return define({{"DOTS", dots}, {"AXPYS", axpys}}); }
};

struct TileParameters {
  TileShape shape;
  Uses uses;
  DType type;
  std::uint8_t padding = 0;

  [[nodiscard]] Source source() const {
    return {"gemv_tiles", uses.definitions() + shape.source(type, kernels::kGemvCpu, kernels::kGemvGpu)};
  }
};

struct SumParameters {
  TileShape shape;
  Uses uses;
  DType input;
  DType output;
  std::uint16_t width;
  std::uint16_t shares;
  bool hasTiles;
  std::uint8_t padding = 0;

  [[nodiscard]] Source source() const {
    return {"gemv_sums",
            fmt::format("{}{}{}{}{}", define({{"WIDTH", width}, {"SHARES", shares}, {"HAS_TILES", hasTiles}}),
                        shape.definitions(), uses.definitions(), defineElements(input, output), kernels::kGemvSums)};
  }
};

struct Sums {
  std::int64_t across;
  std::int64_t outputs;
  std::int64_t xOffset;
  std::int64_t yOffset;
  std::int64_t yStep;
  std::int32_t form;
  std::int32_t conjugates;
  std::int32_t conjugatesDots;
  std::int32_t conjugatesAxpys;
};

Lines withoutSpecialDiagonal(const Stored& a) {
  Lines lines = a.lines;
  if (a.form != Form::Plain) (lines.before == 0 ? lines.before : lines.after) = -1;
  return lines;
}

std::int64_t termsOf(const Lines& a, Uses uses) {
  return (uses.dots ? a.span(1) : 0) + (uses.axpys ? std::min(a.count, a.before + a.after + 1) : 0);
}

/// The work-items of a GPU that share each line, if they need no tiles; or else 0.
std::int64_t sharesOfLine(const Lines& a, Uses uses, const Properties& device) {
  if (device.isCpu || uses.axpys || a.step != 1) return 0;
  const std::int64_t fewest = std::clamp<std::int64_t>(a.span(1) / kSectorItems, 1, kSectorItems);
  const std::int64_t wanted = powerOfTwoBelow(std::max(a.span(1) / kTermsEach / 2, fewest));
  const std::int64_t shares = std::min(wanted, device.groupItems());
  return wanted <= 2 * shares || a.count * shares >= kItemsOfUnit * device.computeUnits ? shares : 0;
}

}  // namespace

void multiplyVector(const Scalar& alpha, const Stored& a, const Array& x, const Scalar& beta, const Array& y) {
  const Device& device = y.device();
  const Properties& properties = contextOf(device).properties;
  const DType type = a.elements.dtype();
  const PackedScalar packedAlpha(alpha, type);
  const PackedScalar packedBeta(beta, type);
  const Lines lines = withoutSpecialDiagonal(a);
  const Uses uses{a.isMirrored() || !a.isTransposed, a.isMirrored() || a.isTransposed};
  const Array values = valuesOf(x, y);
  const bool isHermitian = a.form == Form::Hermitian;
  Sums sums{0,
            y.size(),
            values.offset(),
            y.offset(),
            y.strides()[0],
            static_cast<std::int32_t>(a.form),
            a.conjugates,
            a.conjugates != (isHermitian && a.isTransposed),
            a.conjugates != (isHermitian && !a.isTransposed)};

  std::int64_t shares = sharesOfLine(lines, uses, properties);
  const bool hasTiles = shares == 0 && termsOf(lines, uses) > kFewTerms;
  shares = std::max<std::int64_t>(shares, 1);
  TileShape shape;
  Array dots = values;
  Array axpys = values;
  if (hasTiles) {
    shape = TileShape::of(lines, type, TileShape::Use::Product, properties);
    sums.across = shape.across(lines);
    if (uses.dots) dots = Array::empty({sums.across, lines.count}, values.dtype(), device);
    if (uses.axpys) axpys = Array::empty({shape.blocks(lines), sums.across, shape.length}, values.dtype(), device);
    launch(device, TileParameters{shape, uses, type}, shape.range(lines), lines, sums.across, a.elements, values,
           sums.xOffset, dots, axpys, sums.conjugatesDots, sums.conjugatesAxpys);

    const std::int64_t terms = uses.axpys ? termsOf(lines, {false, true}) / shape.lines : sums.across;
    while (!properties.isCpu && shares < kMostShares && shares * kTermsEach < terms) shares *= 8;
  }

  shares = std::min(shares, properties.groupItems());
  const std::int64_t width = properties.groupItems() / shares;
  const SumParameters parameters{
      {shape.lines, shape.length},        uses,    type, y.dtype(), static_cast<std::uint16_t>(width),
      static_cast<std::uint16_t>(shares), hasTiles};
  launch(device, parameters, Range::ofGroups(divideUp(y.size(), width), width * shares), lines, sums, a.elements,
         values, dots, axpys, y, packedAlpha, packedBeta);
}

void gemv(const Scalar& alpha, const Matrix& a, const Array& x, const Scalar& beta, const Array& y) {
  const Stored& stored = Stored::ofSingle(a);
  requireOneType({&stored.elements, &x, &y});
  require(x.shape() == Dims{a.columns()} && y.shape() == Dims{a.rows()},
          "a matrix of {} by {} does not take the shape {} to {}", a.rows(), a.columns(), x.shape(), y.shape());
  requireWritable(y);
  if (isZero(alpha, y.dtype()) || x.size() == 0 || y.size() == 0) {
    scaleOutput(beta, y);
  } else if (overlap(stored.elements, y)) {
    const Array apart = astype(y, y.dtype());
    multiplyVector(alpha, stored, x, beta, apart);
    copy(apart, y);
  } else {
    multiplyVector(alpha, stored, x, beta, y);
  }
}

}  // namespace treadle::blas
