// BLAS on arrays. A view already says what layout, offset, increment and leading dimension say elsewhere, and a Matrix
// adds the rest, so one function serves each family of routines; docs/blas.md has the table.
//
// The operands have one real or complex type, and types of 16 bits are computed as float. An output may overlap an
// input. With a beta of 0 the output is not read, and with an alpha of 0 the factors are not.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

#include "treadle/array.hpp"

namespace treadle {

/// As NumPy's, for any types. An `out` may be of the result's kind or a later one.
TREADLE_API Array matmul(const Array& a, const Array& b, const std::optional<Array>& out = {});

namespace blas {

struct Stored;

enum class Triangle : std::uint8_t { Upper, Lower };
enum class Diagonal : std::uint8_t { Stored, Unit };
enum class Side : std::uint8_t { Left, Right };

/// How a routine takes the elements of an array. It touches none that the description leaves out.
class TREADLE_API Matrix {
 public:
  /// The last two axes are rows and columns. Only gemm takes more, as a batch.
  Matrix(const Array& elements);
  /// Element (i, j) is bands[i][lower + j - i].
  static Matrix banded(const Array& bands, std::int64_t columns, std::int64_t lower);
  /// The rows of a triangle, one after another.
  static Matrix packed(const Array& elements, Triangle triangle);

  // These take one triangle of a square matrix.
  [[nodiscard]] Matrix triangular(Triangle triangle, Diagonal diagonal = Diagonal::Stored) const;
  [[nodiscard]] Matrix symmetric(Triangle triangle) const;
  /// Its diagonal is real, whatever is stored.
  [[nodiscard]] Matrix hermitian(Triangle triangle) const;

  [[nodiscard]] Matrix transposed() const;
  [[nodiscard]] Matrix conjugated() const;
  [[nodiscard]] Matrix adjoint() const { return transposed().conjugated(); }

  [[nodiscard]] std::int64_t rows() const;
  [[nodiscard]] std::int64_t columns() const;

 private:
  friend Stored;
  explicit Matrix(const Stored& stored);

  std::shared_ptr<const Stored> stored_;
};

// Level 1. Vectors have one axis, and one length.

TREADLE_API void swap(const Array& x, const Array& y);
/// x = alpha x. As in the reference, an alpha of 0 leaves a NaN.
TREADLE_API void scal(const Scalar& alpha, const Array& x);
/// y += alpha x
TREADLE_API void axpy(const Scalar& alpha, const Array& x, const Array& y);
/// z = alpha x y + beta z, element by element.
TREADLE_API void had(const Scalar& alpha, const Array& x, const Array& y, const Scalar& beta, const Array& z);

// These return `out`, which has one element, or else a new array without axes.

/// It is computed in the type of `out`, if that is the wider.
TREADLE_API Array dot(const Array& x, const Array& y, const std::optional<Array>& out = {});
/// With the conjugate of x.
TREADLE_API Array dotc(const Array& x, const Array& y, const std::optional<Array>& out = {});
/// It overflows or underflows only if the result does.
TREADLE_API Array nrm2(const Array& x, const std::optional<Array>& out = {});
/// Of |re| + |im|.
TREADLE_API Array asum(const Array& x, const std::optional<Array>& out = {});
TREADLE_API Array sum(const Array& x, const std::optional<Array>& out = {});

// The first index of the extreme, as int64 or as the integer type of `out`. Complex numbers rank by |re| + |im|, and
// for amax and amin real ones do. A NaN is passed over unless it comes first.
TREADLE_API Array amax(const Array& x, const std::optional<Array>& out = {});
TREADLE_API Array amin(const Array& x, const std::optional<Array>& out = {});
TREADLE_API Array max(const Array& x, const std::optional<Array>& out = {});
TREADLE_API Array min(const Array& x, const std::optional<Array>& out = {});

/// Finds the rotation that takes (a, b) to (r, 0), and leaves r in a. Each has one element, and `c` is real.
TREADLE_API void rotg(const Array& a, const Array& b, const Array& c, const Array& s);
/// (x, y) = (c x + s y, c y - conj(s) x)
TREADLE_API void rot(const Array& x, const Array& y, double c, const Scalar& s);
// The modified rotation, for real types. `parameters` has five elements.
TREADLE_API void rotmg(const Array& d1, const Array& d2, const Array& x1, const Array& y1, const Array& parameters);
TREADLE_API void rotm(const Array& x, const Array& y, const Array& parameters);

// Level 2.

/// y = alpha a x + beta y, for any matrix.
TREADLE_API void gemv(const Scalar& alpha, const Matrix& a, const Array& x, const Scalar& beta, const Array& y);
/// x = a x, for a triangular matrix.
TREADLE_API void trmv(const Matrix& a, const Array& x);
/// x = inverse(a) x
TREADLE_API void trsv(const Matrix& a, const Array& x);

/// a += alpha x transpose(y)
TREADLE_API void ger(const Scalar& alpha, const Array& x, const Array& y, const Matrix& a);
/// a += alpha x adjoint(y)
TREADLE_API void gerc(const Scalar& alpha, const Array& x, const Array& y, const Matrix& a);

// Here and in syrk and syr2k, the output is symmetric or Hermitian, and ' is the transpose or the adjoint to match.

/// a += alpha x x'
TREADLE_API void syr(const Scalar& alpha, const Array& x, const Matrix& a);
/// a += alpha x y' + alpha' y x'
TREADLE_API void syr2(const Scalar& alpha, const Array& x, const Array& y, const Matrix& a);

// Level 3.

enum class Activation : std::uint8_t { None, Relu, Sigmoid, Tanh, Gelu, Silu };

/// What gemm does to each element before it rounds and stores it.
struct Epilogue {
  std::optional<Array> bias{};  ///< Is broadcast to the output, and added.
  Activation activation = Activation::None;
};

/// c = alpha a b + beta c, for any matrices. Batches are broadcast to that of c. For factors of 16 bits, c may be
/// float.
TREADLE_API void gemm(const Scalar& alpha, const Matrix& a, const Matrix& b, const Scalar& beta, const Array& c,
                      const Epilogue& epilogue = {});

/// With Tf32, a GPU's tensor cores may round factors of float to 11 significant bits. The sums stay float.
enum class Precision : std::uint8_t { Full, Tf32 };

TREADLE_API void gemm(const Scalar& alpha, const Matrix& a, const Matrix& b, const Scalar& beta, const Array& c,
                      const Epilogue& epilogue, Precision precision);
/// c = alpha a a' + beta c
TREADLE_API void syrk(const Scalar& alpha, const Matrix& a, const Scalar& beta, const Matrix& c);
/// c = alpha a b' + alpha' b a' + beta c
TREADLE_API void syr2k(const Scalar& alpha, const Matrix& a, const Matrix& b, const Scalar& beta, const Matrix& c);
/// b = alpha a b, or from the right alpha b a, for a triangular a.
TREADLE_API void trmm(Side side, const Scalar& alpha, const Matrix& a, const Array& b);
/// The same with the inverse of a.
TREADLE_API void trsm(Side side, const Scalar& alpha, const Matrix& a, const Array& b);

// Convolution.

/// How a window moves over an image. The first of each pair is for the height.
struct Window {
  std::array<std::int64_t, 2> padding{0, 0};
  std::array<std::int64_t, 2> stride{1, 1};
  std::array<std::int64_t, 2> dilation{1, 1};
  bool flips = false;  ///< For a true convolution, and not a cross-correlation.

  /// How often a window of `size` fits along an axis of the image, but at least once.
  [[nodiscard]] TREADLE_API std::int64_t places(std::size_t axis, std::int64_t extent, std::int64_t size) const;
};

/// From images of the shape (..., height, width) to (..., window height, window width, places down, places across).
TREADLE_API void im2col(const Array& images, const Window& window, const Array& columns);
/// The other way. It adds to the images.
TREADLE_API void col2im(const Array& columns, const Window& window, const Array& images);
/// Of images (batch, channels, height, width) and kernels (count, channels, window height, window width). The output
/// has the shape (batch, count, places down, places across).
TREADLE_API void convgemm(const Array& images, const Array& kernels, const Window& window, const Array& out);

}  // namespace blas
}  // namespace treadle
