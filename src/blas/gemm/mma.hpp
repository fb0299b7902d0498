// The shape of a product with kernels/nvidia/pipeline.cl, which convolutions use too.
#pragma once

#include "blas/gemm/tiling.hpp"

namespace treadle::blas {

TileModel mmaModel(DType input);

/// Plain data, as a kernel's parameters are.
struct Pipeline {
  /// For a tile of the model. `groups` have one each.
  Pipeline(const GemmParameters& gemm, std::int64_t tileRows, std::int64_t tileColumns, std::int64_t lineAlignment,
           std::int64_t groups, const compute::Properties& device);

  [[nodiscard]] std::int64_t items() const { return std::int64_t{32} * warpsDown * warpsAcross; }
  /// Without the tile's rows and columns.
  [[nodiscard]] std::string definitions(DType input) const;

  std::uint16_t architecture;
  std::uint16_t rows;
  std::uint16_t columns;
  std::uint16_t warpsAcross;
  std::uint16_t warpsDown;
  std::uint16_t depth;
  std::uint16_t stages;
  std::uint16_t copyBytes;
};

/// As the plans of problem.hpp. Each line of the factors starts at a multiple of so many bytes, from 4 to 16.
Plan planForMma(Problem& problem, std::int64_t count, GemmParameters gemm, std::int64_t lineAlignment,
                compute::Context& context);

}  // namespace treadle::blas
