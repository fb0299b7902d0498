// The one GEMM.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "compute/tuning.hpp"
#include "treadle/blas.hpp"

namespace treadle::blas {

/// c = activation(alpha a b + beta c + bias). The arrays have one batch, and `c` is apart from the others.
struct Product {
  Array a;
  Array b;
  Array c;
  Scalar alpha = 1;
  Scalar beta = 0;
  bool conjugatesA = false;
  bool conjugatesB = false;
  std::optional<Array> bias{};  ///< In the working type, with the shape of c.
  Activation activation = Activation::None;
  Precision precision = Precision::Full;

  // Only so many diagonals of c on each side of the main one are touched.
  std::int64_t lower = kAll;
  std::int64_t upper = kAll;
  bool hasRealDiagonal = false;

  /// A row for each product, as in kernels/entries.cl. The arrays are then single matrices with a contiguous axis.
  std::optional<Array> entries{};

  static constexpr std::int64_t kAll = std::int64_t{1} << 61;
};

/// It checks only the scalars.
void multiply(Product product);

std::span<const compute::Knob> gemmKnobs(const compute::Properties& device);

}  // namespace treadle::blas
