// Updates of rank one and two.
#include "blas/elements.hpp"
#include "blas/kernels/sources.hpp"
#include "blas/line_tiles.hpp"
#include "compute/launch.hpp"
#include "compute/require.hpp"

namespace treadle::blas {
namespace {

using namespace compute;

struct Parameters {
  TileShape shape;
  DType type;
  std::uint8_t terms;

  [[nodiscard]] Source source() const {
    return {"update", define({{"TERMS", terms}}) + shape.source(type, kernels::kUpdateCpu, kernels::kUpdateGpu)};
  }
};

struct Update {
  std::int64_t across;
  std::int64_t uOffset;
  std::int64_t vOffset;
  std::int32_t conjugatesDown;
  std::int32_t conjugatesAlong;
  std::int32_t hasRealDiagonal;
  std::int32_t unused = 0;
};

/// a += alpha x y', and with two terms also alpha' y x'.
void update(const Scalar& alpha, const Array& x, const Array& y, const Stored& a, bool conjugates, std::uint8_t terms) {
  requireOneType({&a.elements, &x, &y});
  require(x.shape() == Dims{a.rows()} && y.shape() == Dims{a.columns()},
          "the outer product of the shapes {} and {} is not a matrix of {} by {}", x.shape(), y.shape(), a.rows(),
          a.columns());
  const DType type = x.dtype();
  const PackedScalar first(alpha, type);
  const PackedScalar second(conjugates ? conjugateOf(alpha) : alpha, type);
  if (isZero(alpha, type) || x.size() == 0 || y.size() == 0) return;

  const Device& device = a.elements.device();
  const Array u = valuesOf(a.isTransposed ? y : x, a.elements);
  const Array v = &x == &y ? u : valuesOf(a.isTransposed ? x : y, a.elements);
  const TileShape shape = TileShape::of(a.lines, type, TileShape::Use::Update, contextOf(device).properties);
  const Update given{
      shape.across(a.lines),    u.offset(), v.offset(), conjugates && a.isTransposed, conjugates && !a.isTransposed,
      a.form == Form::Hermitian};
  launch(device, Parameters{shape, type, terms}, shape.range(a.lines), a.lines, given, a.elements, u, v, first, second);
}

const Stored& requirePlainOutput(const Matrix& a) {
  const Stored& stored = requireOutput(a);
  require(!stored.isMirrored(), "the outer product of two vectors is neither symmetric nor Hermitian");
  return stored;
}

}  // namespace

void ger(const Scalar& alpha, const Array& x, const Array& y, const Matrix& a) {
  update(alpha, x, y, requirePlainOutput(a), /*conjugates=*/false, 1);
}

void gerc(const Scalar& alpha, const Array& x, const Array& y, const Matrix& a) {
  update(alpha, x, y, requirePlainOutput(a), /*conjugates=*/true, 1);
}

void syr(const Scalar& alpha, const Array& x, const Matrix& a) {
  const Stored& stored = requireMirroredOutput(a);
  requireHermitianFactor(stored, alpha);
  update(alpha, x, x, stored, stored.form == Form::Hermitian, 1);
}

void syr2(const Scalar& alpha, const Array& x, const Array& y, const Matrix& a) {
  const Stored& stored = requireMirroredOutput(a);
  update(alpha, x, y, stored, stored.form == Form::Hermitian, 2);
}

}  // namespace treadle::blas
