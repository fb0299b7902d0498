// Brings a product into the form that the kernels take.
#include "blas/gemm/product.hpp"

#include <numeric>

#include "blas/gemm/launch.hpp"
#include "blas/gemv.hpp"
#include "compute/integers.hpp"
#include "compute/launch.hpp"
#include "compute/types.hpp"
#include "treadle/operations.hpp"

namespace treadle::blas {
namespace {

using namespace compute;

/// With fewer products, a launch takes longer than the tensor cores save.
constexpr double kLeastProductsToRealign = 1 << 25;
/// A product with a shorter side is bound by memory, and a copy would double its time.
constexpr std::int64_t kLeastSideToRealign = 16;

Array transposed(const Array& x) {
  Dims axes = x.shape();
  std::iota(axes.begin(), axes.end(), 0);
  std::swap(axes[x.rank() - 2], axes[x.rank() - 1]);
  return x.permuted(axes);
}

Product transposed(Product product) {
  std::swap(product.a, product.b);
  std::swap(product.conjugatesA, product.conjugatesB);
  std::swap(product.lower, product.upper);
  for (Array* matrix : {&product.a, &product.b, &product.c}) *matrix = transposed(*matrix);
  if (product.bias) product.bias = transposed(*product.bias);
  return product;
}

/// With contiguous rows that start at multiples of so many elements. What is broadcast in the batch is copied once.
Array inRows(const Array& factor, std::int64_t multiple) {
  Array distinct = factor;
  for (std::size_t axis = 0; axis + 2 < factor.rank(); ++axis) {
    if (factor.strides()[axis] == 0) distinct = distinct.slice(axis, {0, 1});
  }
  const std::size_t last = factor.rank() - 1;
  Dims shape = distinct.shape();
  shape[last] = roundUp(shape[last], multiple);
  const Array rows = Array::empty(shape, factor.dtype(), factor.device()).slice(last, {0, columnsOf(factor)});
  copy(distinct, rows);
  return rows.broadcast(factor.shape());
}

/// Each factor gets a contiguous axis, and a large one of 16 bits the alignment that the tensor cores need.
void prepareFactors(Product& product) {
  const auto size = static_cast<std::int64_t>(sizeOf(product.a.dtype()));
  const double products = static_cast<double>(product.c.size()) * static_cast<double>(columnsOf(product.a));
  const bool isThin = std::min({rowsOf(product.a), columnsOf(product.a), columnsOf(product.b)}) < kLeastSideToRealign;
  const bool aligns =
      size == 2 && !product.entries && !isThin && products >= kLeastProductsToRealign && suitsTensorCores(product);
  for (Array* factor : {&product.a, &product.b}) {
    const Strides strides = stridesOf(*factor);
    const std::int64_t multiple = aligns ? kWordBytes / size : 1;
    if (strides.row != 1 && strides.column != 1) {
      *factor = inRows(*factor, multiple);
    } else if (aligns && lineAlignmentOf(*factor) < kWordBytes) {
      *factor = strides.column == 1 ? inRows(*factor, multiple) : transposed(inRows(transposed(*factor), multiple));
    }
  }
}

bool hasEpilogue(const Product& product) { return product.bias || product.activation != Activation::None; }

/// Returns whether it was one.
bool multiplyAsVector(const Product& product) {
  const bool isPlain = isWhole(product) && !hasEpilogue(product) && !product.entries && product.c.rank() == 2;
  if (!isPlain || columnsOf(product.c) != 1 || product.conjugatesB || hasNoFactors(product) ||
      kindOf(product.c.dtype()) < Kind::Real) {
    return false;
  }
  const Matrix a(product.a);
  multiplyVector(product.alpha, Stored::of(product.conjugatesA ? a.conjugated() : a), product.b.at(1, 0), product.beta,
                 product.c.at(1, 0));
  return true;
}

}  // namespace

void multiply(Product product) {
  for (const Scalar& factor : {product.alpha, product.beta}) static_cast<void>(PackedScalar(factor, product.c.dtype()));
  if (columnsOf(product.a) == 0 || hasNoFactors(product)) product.alpha = 0;
  if (product.c.size() == 0 || (hasNoFactors(product) && isOne(product.beta) && !hasEpilogue(product))) return;
  if (multiplyAsVector(product) || (rowsOf(product.c) == 1 && multiplyAsVector(transposed(product)))) return;

  // The kernels write along rows. A list says which factor is which, so it is turned by its maker.
  const Strides c = stridesOf(product.c);
  if (std::abs(c.row) < std::abs(c.column) && !product.entries) product = transposed(std::move(product));
  prepareFactors(product);
  multiplyEach(product);
}

std::span<const Knob> gemmKnobs(const Properties& device) { return device.isCpu ? cpuGemmKnobs() : gpuGemmKnobs(); }

}  // namespace treadle::blas
