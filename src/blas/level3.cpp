// Checks the general and the symmetric products, and hands them to the one GEMM.
#include "blas/elements.hpp"
#include "blas/gemm/product.hpp"
#include "blas/level1.hpp"
#include "blas/stored.hpp"
#include "compute/internals.hpp"
#include "compute/overlap.hpp"
#include "compute/require.hpp"
#include "compute/shapes.hpp"
#include "compute/types.hpp"
#include "treadle/operations.hpp"
#include "treadle/transpose.hpp"

namespace treadle::blas {
namespace {

using namespace compute;

struct Factor {
  Array view;
  bool conjugates;
};

Factor factorOf(const Matrix& matrix, const Array& out) {
  const Stored& stored = Stored::of(matrix);
  if (!stored.isGeneral()) return {stored.expanded(stored.elements.dtype()), false};
  return {apartFrom(stored.view(), out), stored.conjugates};
}

Dims batchOf(const Array& matrices) { return Dims(std::span(matrices.shape()).first(matrices.rank() - 2)); }

Dims withMatrix(Dims batch, std::int64_t rows, std::int64_t columns) {
  batch.append(rows);
  batch.append(columns);
  return batch;
}

Array broadcastBatch(const Array& matrices, const Dims& batch) {
  const std::size_t down = matrices.rank() - 2;
  return matrices.broadcast(withMatrix(batch, matrices.shape()[down], matrices.shape()[down + 1]));
}

/// Takes any types. The shapes of the matrices fit.
void multiplyMatrices(const Scalar& alpha, const Matrix& a, const Matrix& b, const Scalar& beta, const Array& c,
                      const Epilogue& epilogue = {}, Precision precision = Precision::Full) {
  const Factor left = factorOf(a, c);
  const Factor right = factorOf(b, c);
  const Dims batch = batchOf(c);
  Product product{broadcastBatch(left.view, batch),
                  broadcastBatch(right.view, batch),
                  c,
                  alpha,
                  beta,
                  left.conjugates,
                  right.conjugates};
  product.activation = epilogue.activation;
  product.precision = precision;
  if (epilogue.bias) {
    const DType value = workingOf(c.dtype());
    const Array& bias = *epilogue.bias;
    product.bias = (bias.dtype() == value ? apartFrom(bias, c) : astype(bias, value)).broadcast(c.shape());
  }
  multiply(product);
}

const Stored& requireRankUpdate(const Matrix& a, const Scalar& beta, const Matrix& c) {
  const Stored& out = requireMirroredOutput(c);
  requireOneType({&out.elements, &Stored::ofSingle(a).elements});
  require(out.storage == Storage::Full, "the output must have full storage");
  require(a.rows() == c.rows(), "a factor of {} by {} does not fit an output of the order {}", a.rows(), a.columns(),
          c.rows());
  requireHermitianFactor(out, beta);
  return out;
}

/// c = alpha left right' + beta c
void updateTriangle(const Scalar& alpha, const Factor& left, const Factor& right, const Scalar& beta, const Stored& c) {
  const bool isHermitian = c.form == Form::Hermitian;
  Product product{left.view,       right.view.permuted({1, 0}),    c.view(), alpha, beta,
                  left.conjugates, right.conjugates != isHermitian};
  product.lower = c.lower();
  product.upper = c.upper();
  product.hasRealDiagonal = isHermitian;
  multiply(product);
}

/// With a new axis of extent 1.
Array withAxis(const Array& x, std::size_t axis) {
  Layout layout{x.dtype()};
  for (std::size_t each = 0; each <= x.rank(); ++each) {
    const std::size_t old = each - (each > axis ? 1 : 0);
    layout.shape.append(each == axis ? 1 : x.shape()[old]);
    layout.strides.append(each == axis ? 1 : x.strides()[old]);
  }
  return x.viewed(layout);
}

}  // namespace

void gemm(const Scalar& alpha, const Matrix& a, const Matrix& b, const Scalar& beta, const Array& c,
          const Epilogue& epilogue) {
  gemm(alpha, a, b, beta, c, epilogue, Precision::Full);
}

void gemm(const Scalar& alpha, const Matrix& a, const Matrix& b, const Scalar& beta, const Array& c,
          const Epilogue& epilogue, Precision precision) {
  const Array& left = Stored::of(a).elements;
  requireOneType({&left, &Stored::of(b).elements});
  requireOneDevice(left, c);
  requireWritable(c);
  require(c.dtype() == left.dtype() || c.dtype() == workingOf(left.dtype()),
          "the factors have the type {}, and the output {}", left.dtype(), c.dtype());
  require(a.columns() == b.rows() && c.rank() >= 2 && c.shape() == withMatrix(batchOf(c), a.rows(), b.columns()),
          "matrices of {} by {} and of {} by {} do not make the shape {}", a.rows(), a.columns(), b.rows(), b.columns(),
          c.shape());
  require(epilogue.activation == Activation::None || kindOf(c.dtype()) == Kind::Real, "{} has no activation",
          c.dtype());
  if (epilogue.bias) {
    requireOneDevice(*epilogue.bias, c);
    require(kindOf(epilogue.bias->dtype()) <= kindOf(c.dtype()), "an output of {} cannot take a bias of {}", c.dtype(),
            epilogue.bias->dtype());
  }
  multiplyMatrices(alpha, a, b, beta, c, epilogue, precision);
}

void syrk(const Scalar& alpha, const Matrix& a, const Scalar& beta, const Matrix& c) {
  const Stored& out = requireRankUpdate(a, beta, c);
  requireHermitianFactor(out, alpha);
  const Factor factor = factorOf(a, out.elements);
  updateTriangle(alpha, factor, factor, beta, out);
}

void syr2k(const Scalar& alpha, const Matrix& a, const Matrix& b, const Scalar& beta, const Matrix& c) {
  const Stored& out = requireRankUpdate(a, beta, c);
  requireRankUpdate(b, beta, c);
  require(a.columns() == b.columns(), "the factors have {} and {} columns", a.columns(), b.columns());

  // It is one product, [a b] [b a]', so that c is passed over and rounded once. The two share their copy of b.
  const std::int64_t depth = a.columns();
  const bool hasTwoAlphas = out.form == Form::Hermitian && toComplex(alpha).imag() != 0;
  const Array joined = Array::empty({a.rows(), 3 * depth}, out.elements.dtype(), out.elements.device());
  const auto thirds = [&](std::int64_t first, std::int64_t end) {
    return joined.slice(1, {first * depth, end * depth});
  };
  for (const std::int64_t third : {0, 1, 2}) {
    const Factor factor = factorOf(third == 1 ? b : a, joined);
    // alpha a b' + alpha' b a' = (alpha a) b' + b (alpha a)'
    const Scalar scale = hasTwoAlphas && third != 1 ? alpha : Scalar(1);
    transpose(factor.view, {0, 1}, thirds(third, third + 1), {.alpha = scale, .conjugates = factor.conjugates});
  }
  updateTriangle(hasTwoAlphas ? Scalar(1) : alpha, {thirds(0, 2), false}, {thirds(1, 3), false}, beta, out);
}

}  // namespace treadle::blas

namespace treadle {

Array matmul(const Array& a, const Array& b, const std::optional<Array>& out) {
  using namespace blas;
  require(a.rank() >= 1 && b.rank() >= 1, "matmul takes no scalars");
  requireOneDevice(a, b);
  const DType type = promote(a.dtype(), b.dtype());
  requireSupport(contextOf(a.device()).properties, type);
  const auto converted = [&](const Array& x) { return x.dtype() == type ? x : astype(x, type); };
  const Array left = a.rank() == 1 ? withAxis(a, 0) : a;
  const Array right = b.rank() == 1 ? withAxis(b, 1) : b;
  require(left.shape()[left.rank() - 1] == right.shape()[right.rank() - 2], "the shapes {} and {} do not multiply",
          a.shape(), b.shape());

  Dims shape = broadcastShapes(batchOf(left), batchOf(right));
  const std::size_t down = shape.size();
  if (a.rank() > 1) shape.append(left.shape()[left.rank() - 2]);
  if (b.rank() > 1) shape.append(right.shape()[right.rank() - 1]);
  if (out) {
    requireOneDevice(a, *out);
    requireWritable(*out);
    require(out->shape() == shape, "the output has the shape {}, and the product {}", out->shape(), shape);
    require(kindOf(out->dtype()) >= kindOf(type), "an output of {} cannot hold a result of {}", out->dtype(), type);
  }

  const Array result = out && out->dtype() == type ? *out : Array::empty(shape, type, a.device());
  Array c = a.rank() == 1 ? withAxis(result, down) : result;
  if (b.rank() == 1) c = withAxis(c, down + 1);
  multiplyMatrices(1, converted(left), converted(right), 0, c);
  if (out && out->dtype() != type) copy(result, *out);
  return out.value_or(result);
}

}  // namespace treadle
