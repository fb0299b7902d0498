// Products with triangles, and solves. The triangle is halved until it is small; all else is a general product.
#include "blas/elements.hpp"
#include "blas/gemm/product.hpp"
#include "blas/gemv.hpp"
#include "blas/kernels/sources.hpp"
#include "blas/level1.hpp"
#include "compute/integers.hpp"
#include "compute/launch.hpp"
#include "compute/overlap.hpp"
#include "compute/require.hpp"
#include "treadle/operations.hpp"

namespace treadle::blas {
namespace {

using namespace compute;

constexpr std::int64_t kVectorBlock = 128;
constexpr std::int64_t kColumnsPerGroup = 64;

struct Parameters {
  std::uint16_t block;
  std::uint16_t items;
  DType type;
  bool isForVector;
  bool solves;
  bool hasUnitStep;

  [[nodiscard]] Source source() const {
    return {
        isForVector ? "trsv_block" : "triangle_block",
        fmt::format("{}{}{}",
                    define({{"BLOCK", block}, {"ITEMS", items}, {"SOLVES", solves}, {"HAS_UNIT_STEP", hasUnitStep}}),
                    defineElements(type), isForVector ? kernels::kTrsv : kernels::kTrsm)};
  }
};

const Stored& requireTriangle(const Matrix& a) {
  const Stored& stored = Stored::ofSingle(a);
  require(a.rows() == a.columns() && !stored.isMirrored() && (stored.lower() == 0 || stored.upper() == 0),
          "the matrix must be described as triangular");
  return stored;
}

Array rowsOf(const Array& b, Interval rows) { return b.slice(0, {rows.begin, rows.end}); }

/// Works on `b` in place. That is a vector, or for a full triangle a matrix, and has the working type.
class Substitution {
 public:
  Substitution(const Stored& a, const Array& b, bool solves) : a_(a), b_(b) {
    const Properties& device = contextOf(b.device()).properties;
    const bool isForVector = b.rank() == 1;
    // A column's part of a block is held in registers.
    const std::int64_t block = isForVector ? kVectorBlock : device.isCpu || sizeOf(b.dtype()) > 8 ? 16 : 32;
    const std::int64_t items = !isForVector ? kColumnsPerGroup : device.isCpu ? 1 : kVectorBlock;
    parameters_ = {static_cast<std::uint16_t>(block),
                   static_cast<std::uint16_t>(std::min(items, device.groupItems())),
                   a.elements.dtype(),
                   isForVector,
                   solves,
                   !isForVector && b.strides()[1] == 1};
  }

  void run(Interval rows) const {
    if (rows.size() <= parameters_.block) {
      runBlock(rows);
      return;
    }
    const std::int64_t middle = rows.begin + roundUp<std::int64_t>(rows.size() / 2, parameters_.block);
    const bool isLower = a_.upper() == 0;
    const Interval top{rows.begin, middle};
    const Interval bottom{middle, rows.end};
    // The source goes into the target: once it is solved, or before it is multiplied.
    const Interval source = isLower ? top : bottom;
    const Interval target = isLower ? bottom : top;
    run(parameters_.solves ? source : target);
    // A band reaches only so far from the middle.
    const std::int64_t reach = std::max(a_.lower(), a_.upper());
    const auto near = [&](Interval half) {
      return Interval{std::max(half.begin, middle - reach), std::min(half.end, middle + reach)};
    };
    if (reach > 0) addProduct(near(target), near(source));
    run(parameters_.solves ? target : source);
  }

 private:
  void addProduct(Interval target, Interval source) const {
    const Stored block = a_.block(target, source);
    const Scalar sign = parameters_.solves ? -1 : 1;
    if (parameters_.isForVector) {
      multiplyVector(sign, block, rowsOf(b_, source), 1, rowsOf(b_, target));
    } else {
      multiply({block.view(), rowsOf(b_, source), rowsOf(b_, target), sign, 1, block.conjugates});
    }
  }

  void runBlock(Interval rows) const {
    const Stored block = a_.block(rows, rows);
    const Description& described = block;
    const std::int64_t offset = b_.offset() + (rows.begin * b_.strides()[0]);
    const std::int64_t items = parameters_.items;
    if (parameters_.isForVector) {
      launch(b_.device(), parameters_, Range::ofGroups(1, items), described, a_.elements, b_, offset, b_.strides()[0]);
    } else {
      launch(b_.device(), parameters_, Range::ofGroups(divideUp(b_.shape()[1], items), items), described, a_.elements,
             b_, offset, b_.strides()[0], b_.strides()[1], b_.shape()[1]);
    }
  }

  const Stored& a_;
  const Array& b_;
  Parameters parameters_{};
};

void substitute(const Scalar& alpha, const Stored& a, const Array& b, bool solves) {
  if (b.size() == 0) return;
  // What is halfway done is not rounded to 16 bits.
  const DType value = workingOf(b.dtype());
  const bool isInPlace = b.dtype() == value && !overlap(a.elements, b);
  const Array work = isInPlace ? b : astype(b, value);
  scaleOutput(alpha, work);
  if (!isZero(alpha, work.dtype())) Substitution(a, work, solves).run({0, a.rows()});
  if (!isInPlace) copy(work, b);
}

void substituteMatrix(Side side, const Scalar& alpha, const Matrix& given, const Array& b, bool solves) {
  const Stored& stored = requireTriangle(given);
  requireOneType({&stored.elements, &b});
  requireWritable(b);
  require(b.rank() == 2 && b.shape()[side == Side::Left ? 0 : 1] == given.rows(),
          "a triangle of the order {} does not fit on the {} of the shape {}", given.rows(),
          side == Side::Left ? "left" : "right", b.shape());

  Matrix a = given;
  const bool isFull = stored.storage == Storage::Full && std::max(stored.lower(), stored.upper()) >= a.rows() - 1;
  if (const DType value = workingOf(b.dtype()); !isFull || b.dtype() != value) {
    a = Matrix(stored.expanded(value))
            .triangular(stored.upper() == 0 ? Triangle::Lower : Triangle::Upper,
                        stored.form == Form::UnitDiagonal ? Diagonal::Unit : Diagonal::Stored);
  }
  if (side == Side::Right) a = a.transposed();
  substitute(alpha, Stored::of(a), side == Side::Left ? b : b.permuted({1, 0}), solves);
}

}  // namespace

void trmv(const Matrix& a, const Array& x) {
  requireTriangle(a);
  gemv(1, a, x, 0, x);
}

void trsv(const Matrix& a, const Array& x) {
  const Stored& stored = requireTriangle(a);
  requireOneType({&stored.elements, &x});
  requireWritable(x);
  require(x.shape() == Dims{a.rows()}, "a triangle of the order {} does not fit the shape {}", a.rows(), x.shape());
  substitute(1, stored, x, /*solves=*/true);
}

void trmm(Side side, const Scalar& alpha, const Matrix& a, const Array& b) {
  substituteMatrix(side, alpha, a, b, /*solves=*/false);
}

void trsm(Side side, const Scalar& alpha, const Matrix& a, const Array& b) {
  substituteMatrix(side, alpha, a, b, /*solves=*/true);
}

}  // namespace treadle::blas
