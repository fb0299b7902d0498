// The routines of level 1 that go element by element.
#include "blas/level1.hpp"

#include "blas/elements.hpp"
#include "blas/kernels/sources.hpp"
#include "compute/elementwise.hpp"
#include "compute/grid.hpp"
#include "compute/launch.hpp"
#include "compute/overlap.hpp"
#include "compute/require.hpp"
#include "treadle/blas.hpp"
#include "treadle/operations.hpp"

namespace treadle::blas {
namespace {

using namespace compute;

enum class Change : std::uint8_t { Swap, Rotation, ModifiedRotation };

struct PairParameters {
  GridParameters grid;
  DType type;
  Change change;

  [[nodiscard]] Source source() const {
    return {
        "change_pairs",
        fmt::format("{}{}{}{}", define({{"SWAPS", change == Change::Swap}, {"ROTATES", change == Change::Rotation}}),
                    grid.definitions(), defineElements(type), kernels::kPairs)};
  }
};

struct RotationParameters {
  DType type;
  bool isModified;

  [[nodiscard]] Source source() const {
    if (isModified) return {"rotmg", fmt::format("{}{}", defineElements(type), kernels::kRotmg)};
    return {"rotg", fmt::format("#define COSINE {}\n#define ENCODE_COSINE(x) {}\n{}{}", storedName(realOf(type)),
                                encode(realOf(type), "x"), defineElements(type), kernels::kRotg)};
  }
};

void changePairs(Change change, const Array& x, const Array& y, double c, const Scalar& s, const Array& parameters) {
  const std::int64_t length = requireVectors({&x, &y});
  requireWritable(x);
  requireWritable(y);
  const bool areOne = startTogether(x, y) && (length == 1 || x.strides() == y.strides());
  require(areOne || !overlap(x, y), "the vectors overlap in part");
  const PackedScalar sine(s, x.dtype());
  if (length == 0) return;
  const Grid grid({{length, {x.strides()[0], y.strides()[0]}}}, {&x, &y});
  launch(x.device(), PairParameters{grid.parameters(), x.dtype(), change}, grid.range(), grid.argument(), x, y,
         PackedScalar(c, realOf(x.dtype())), sine, parameters, parameters.offset(), parameters.strides()[0]);
}

void requireParameters(const Array& parameters) {
  require(requireVectors({&parameters}) == 5, "a modified rotation has 5 parameters, not {}", parameters.size());
  require(kindOf(parameters.dtype()) == Kind::Real, "a modified rotation cannot be {}", parameters.dtype());
}

std::array<std::int64_t, 4> offsetsOf(const Array& a, const Array& b, const Array& c, const Array& d) {
  return {onlyElement(a).offset(), onlyElement(b).offset(), onlyElement(c).offset(), onlyElement(d).offset()};
}

/// A real factor keeps the parts of a complex number apart, so that an infinity in one makes no NaN of the other.
DType typeOf(const Scalar& factor, DType value) { return toComplex(factor).imag() == 0 ? realOf(value) : value; }

}  // namespace

void scal(const Scalar& alpha, const Array& x) {
  requireVectors({&x});
  scale(alpha, x);
}

void scale(const Scalar& alpha, const Array& x) {
  const DType value = workingOf(x.dtype());
  const DType factor = typeOf(alpha, value);
  evaluate({factor == value ? "multiply(a, b)" : "a * b", value, value},
           std::array{Input(alpha, factor), Input(x, value)}, x);
}

void axpy(const Scalar& alpha, const Array& x, const Array& y) {
  requireVectors({&x, &y});
  if (isZero(alpha, x.dtype())) return;
  const DType value = workingOf(x.dtype());
  const DType factor = typeOf(alpha, value);
  evaluate({factor == realOf(value) ? "a * b + c" : "multiply(a, b) + c", value, value},
           std::array{Input(alpha, factor), Input(x, value), Input(y, value)}, y);
}

void had(const Scalar& alpha, const Array& x, const Array& y, const Scalar& beta, const Array& z) {
  requireVectors({&x, &y, &z});
  if (isZero(alpha, x.dtype())) {
    scaleOutput(beta, z);
    return;
  }
  const DType value = workingOf(x.dtype());
  const std::array inputs{Input(alpha, value), Input(x, value), Input(y, value), Input(beta, value), Input(z, value)};
  if (isZero(beta, z.dtype())) {
    evaluate({"multiply(multiply(a, b), c)", value, value}, std::span(inputs).first(3), z);
  } else {
    evaluate({"multiply(multiply(a, b), c) + multiply(d, e)", value, value}, inputs, z);
  }
}

void scaleOutput(const Scalar& beta, const Array& out) {
  if (isZero(beta, out.dtype())) {
    copy(0, out);
  } else if (!isOne(beta)) {
    scale(beta, out);
  }
}

// NOLINTNEXTLINE(performance-noexcept-swap): the routine of BLAS, which checks its operands.
void swap(const Array& x, const Array& y) { changePairs(Change::Swap, x, y, 0, 0, x); }
void rot(const Array& x, const Array& y, double c, const Scalar& s) { changePairs(Change::Rotation, x, y, c, s, x); }

void rotm(const Array& x, const Array& y, const Array& parameters) {
  requireOneType({&x, &parameters});
  requireParameters(parameters);
  require(!overlap(parameters, x) && !overlap(parameters, y), "the parameters overlap a vector");
  changePairs(Change::ModifiedRotation, x, y, 0, 0, parameters);
}

void rotg(const Array& a, const Array& b, const Array& c, const Array& s) {
  requireOneType({&a, &b, &s});
  requireOneDevice(a, c);
  require(c.dtype() == realOf(a.dtype()), "the cosine must be {}, not {}", realOf(a.dtype()), c.dtype());
  for (const Array* out : {&a, &c, &s}) requireWritable(*out);
  if (kindOf(b.dtype()) == Kind::Real) requireWritable(b);
  launch(a.device(), RotationParameters{a.dtype(), false}, Range::ofGroups(1, 1), offsetsOf(a, b, c, s), a, b, c, s);
}

void rotmg(const Array& d1, const Array& d2, const Array& x1, const Array& y1, const Array& parameters) {
  requireOneType({&d1, &d2, &x1, &y1, &parameters});
  requireParameters(parameters);
  for (const Array* out : {&d1, &d2, &x1, &parameters}) requireWritable(*out);
  launch(d1.device(), RotationParameters{d1.dtype(), true}, Range::ofGroups(1, 1), offsetsOf(d1, d2, x1, y1), d1, d2,
         x1, y1, parameters, parameters.offset(), parameters.strides()[0]);
}

}  // namespace treadle::blas
