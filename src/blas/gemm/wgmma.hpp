// The shape of a product with kernels/nvidia/warpgroups.cl, which convolutions use too.
#pragma once

#include "blas/gemm/tiling.hpp"

namespace treadle::blas {

inline constexpr TileModel kWgmmaModel{.leastRows = 64,
                                       .leastColumns = 64,
                                       .mostRows = 128,
                                       .mostColumns = 256,
                                       .mostSums = 32768,
                                       .productsPerCycle = 2048,
                                       .inputsPerCycle = 32,
                                       .cyclesToWait = 1.5};

/// The elements of a slice's line.
inline constexpr std::int64_t kWgmmaLine = 64;

bool hasWgmma(const compute::Context& context);

/// Of a group with a tile of so many rows.
inline std::int64_t wgmmaItems(std::int64_t rows) { return (2 * rows) + 128; }

/// Without the tile's rows and columns.
std::string defineWgmma(DType input, std::int64_t rows, std::int64_t columns);

struct MapAxis {
  std::int64_t extent;
  std::int64_t stride;  ///< In elements of 16 bits.
  std::int64_t box;
};

/// Its boxes are lines along the contiguous axis, which has `length` elements.
cl_tensor_map_treadle mapOfLines(std::int64_t offset, std::int64_t length, std::initializer_list<MapAxis> axes);

/// As the plans of problem.hpp, for lines at multiples of 16 bytes. There is none if no tensor map describes them.
std::optional<Plan> planForWgmma(Problem& problem, std::int64_t count, GemmParameters gemm, compute::Context& context);

}  // namespace treadle::blas
