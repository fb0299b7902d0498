// A GEMM as kernels/gemm.cl sees it, and the plans for each kind of device.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>

#include "compute/queue.hpp"
#include "treadle/blas.hpp"

namespace treadle::blas {

struct Strides {
  std::int64_t offset = 0;
  std::int64_t row = 0;
  std::int64_t column = 0;
};

struct BatchAxis {
  std::int64_t extent;
  std::int64_t c;
  std::int64_t a;
  std::int64_t b;
  std::int64_t bias;
};

struct Problem {
  static constexpr std::size_t kMostBatchAxes = 4;

  std::int64_t rows;
  std::int64_t columns;
  std::int64_t depth;
  Strides a;
  Strides b;
  Strides c;
  Strides bias;
  std::int64_t lower;
  std::int64_t upper;
  // A plan fills in these.
  std::int64_t tileRows = 0;
  std::int64_t tileColumns = 0;
  std::int64_t rowTiles = 1;
  std::int64_t columnTiles = 1;
  std::int64_t splits = 1;
  std::int64_t splitDepth = 0;

  std::int64_t splitStride = 0;
  std::int32_t conjugatesA = 0;
  std::int32_t conjugatesB = 0;
  std::int32_t hasRealDiagonal = 0;
  std::int32_t batchAxes = 0;
  std::array<BatchAxis, kMostBatchAxes> batch{};

  /// The tiles of all parts of so many products.
  [[nodiscard]] std::int64_t groups(std::int64_t count) const { return count * splits * rowTiles * columnTiles; }

  void cutIntoTiles(std::int64_t height, std::int64_t width);
  /// Into at most so many parts. Each starts as well aligned as the first.
  void splitDepthInto(std::int64_t parts);
};

struct GemmParameters {
  DType input;
  DType output;
  Activation activation = Activation::None;
  bool hasBias = false;
  bool isListed = false;
  bool isAAlongDepth = false;
  bool isBAlongDepth = false;
  std::uint8_t wordLanes = 1;  ///< The inputs that an aligned load of up to 16 bytes may take, from either factor.

  /// For the parts of a split depth, which are plain sums.
  [[nodiscard]] GemmParameters forParts() const;
  /// Without those of the elements.
  [[nodiscard]] std::string definitions() const;
};

struct Plan {
  const compute::CompiledKernel* kernel;
  std::int64_t items;                                                  ///< Of the group that makes a tile.
  std::int64_t mostGroups = std::numeric_limits<std::int64_t>::max();  ///< If there are more tiles, each makes several.
  std::optional<std::array<cl_tensor_map_treadle, 2>> maps{};  ///< Of the factors, as the kernel's last arguments.
};

// These cut the problem, of which there are `count`. If they split its depth, the kernel is that for the parts.
Plan planForCpu(Problem& problem, std::int64_t count, GemmParameters parameters, compute::Context& context);
Plan planForGpu(Problem& problem, std::int64_t count, GemmParameters parameters, compute::Context& context);

std::span<const compute::Knob> cpuGemmKnobs();
std::span<const compute::Knob> gpuGemmKnobs();

}  // namespace treadle::blas
