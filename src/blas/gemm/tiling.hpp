// Chooses the tile of a GEMM on a GPU, and whether to split the depth, by an estimate of the time.
#pragma once

#include "blas/gemm/problem.hpp"

namespace treadle::blas {

/// The tiles that a kernel can have, whose sides are powers of two, and what one compute unit does with them.
struct TileModel {
  std::int64_t leastRows;
  std::int64_t leastColumns;
  std::int64_t mostRows;
  std::int64_t mostColumns;
  std::int64_t mostSums;
  double productsPerCycle;
  double inputsPerCycle;
  double cyclesToWait;  ///< For each step of the depth, however many groups share the unit.
};

struct Extents {
  std::int64_t count;
  std::int64_t rows;
  std::int64_t columns;
  std::int64_t depth;
};

struct Cut {
  std::int64_t rows;
  std::int64_t columns;
  std::int64_t splits;
};

Cut chooseCut(const Extents& extents, std::int64_t mostSplits, const TileModel& model, std::int64_t computeUnits);

/// Cuts the problem, of which there are `count`. If it splits the depth, `parameters` become those of the parts.
void tileForGpu(Problem& problem, std::int64_t count, GemmParameters& parameters, const TileModel& model,
                std::int64_t computeUnits);

/// For kernels/gemm_tiles.cl, with all that it needs.
std::string defineTiles(const GemmParameters& gemm, std::int64_t rows, std::int64_t columns, std::int64_t runLanes);

/// For the kernels of kernels/nvidia, with all that they need. A warp has a part of the tile.
std::string defineWarps(DType input, std::int64_t rows, std::int64_t columns);

}  // namespace treadle::blas
