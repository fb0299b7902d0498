// Plans for kernels/gemm_gpu.cl.
#include <fmt/format.h>

#include "blas/gemm/tiling.hpp"
#include "blas/kernels/sources.hpp"
#include "compute/integers.hpp"
#include "compute/launch.hpp"
#include "compute/require.hpp"

namespace treadle::blas {
namespace {

using namespace compute;

/// Of a slice, in bytes of values.
constexpr std::array kDepthBytes{64, 32};
/// The most sums of a work-item, in bytes.
constexpr std::array kSumBytes{256, 128, 64, 512};
constexpr std::array kKnobs{Knob{"gemm.gpu.depth_bytes", kDepthBytes}, Knob{"gemm.gpu.sum_bytes", kSumBytes}};

constexpr std::int64_t kMostEach = 8;

// NVIDIA's GPUs have registers for 16 by 8 floats. In groups of two warps those run fastest, if there are enough
// groups.
constexpr std::int64_t kSlimSide = 8;
constexpr std::int64_t kSlimSums = 8192;
constexpr std::int64_t kSlimDepth = 8;
constexpr std::int64_t kSlimGroupsOfUnit = 3;

struct Parameters {
  GemmParameters gemm;
  std::uint8_t side;
  std::uint8_t rowsEach;
  std::uint8_t columnsEach;
  std::uint8_t depth;

  [[nodiscard]] Source source() const {
    const std::size_t valueBytes = sizeOf(workingOf(gemm.input));
    const auto fragmentLanes =
        std::min<std::int64_t>({rowsEach, columnsEach, static_cast<std::int64_t>(16 / valueBytes)});
    return {"gemm", fmt::format("#define WORD {}\n#define FRAGMENT {}\n{}{}{}",
                                bitsName(gemm.wordLanes * sizeOf(gemm.input)), bitsName(fragmentLanes * valueBytes),
                                define({{"SIDE", side},
                                        {"TILE_DEPTH", depth},
                                        {"WORD_LANES", gemm.wordLanes},
                                        {"FRAGMENT_LANES", fragmentLanes}}),
                                defineTiles(gemm, std::int64_t{side} * rowsEach, std::int64_t{side} * columnsEach,
                                            fragmentLanes),
                                kernels::kGemmGpu)};
  }
};

}  // namespace

std::span<const Knob> gpuGemmKnobs() { return kKnobs; }

Plan planForGpu(Problem& problem, std::int64_t count, GemmParameters parameters, Context& context) {
  const Properties& device = context.properties;
  require<std::runtime_error>(device.maxGroupItems >= 64, "GEMM needs groups of 64 work-items, which {} lacks",
                              device.name);
  std::int64_t side = device.maxGroupItems >= 256 ? 16 : 8;
  const std::int64_t valueBytes = std::max<std::int64_t>(sizeOf(workingOf(parameters.input)), 4);
  const double words = static_cast<double>(valueBytes) / 4;
  const bool maySlim = device.nvidiaArchitecture != 0 && valueBytes == 4;
  const std::int64_t mostSums = side * side * context.tuning[kKnobs[1]] / valueBytes;
  const TileModel model{.leastRows = side,
                        .leastColumns = side,
                        .mostRows = side * kMostEach,
                        .mostColumns = side * kMostEach,
                        .mostSums = maySlim ? std::min(mostSums, kSlimSums) : mostSums,
                        .productsPerCycle = (kindOf(parameters.input) == Kind::Complex ? 64 : 128) / words,
                        .inputsPerCycle = 4.5 / words,
                        .cyclesToWait = 7};
  tileForGpu(problem, count, parameters, model, device.computeUnits);

  std::int64_t depth = std::max<std::int64_t>(context.tuning[kKnobs[0]] / valueBytes, 8);
  if (maySlim && problem.tileRows * problem.tileColumns == kSlimSums &&
      problem.groups(count) > kSlimGroupsOfUnit * device.computeUnits) {
    side = kSlimSide;
    depth = kSlimDepth;
  }
  // Two slices of each factor, and their padding.
  const std::int64_t stepBytes = 2 * (((problem.tileRows + problem.tileColumns) * valueBytes) + 32);
  while (depth > std::max<std::int64_t>(parameters.wordLanes, 2) && depth * stepBytes > device.localBytes) depth /= 2;
  const auto narrow = [](std::int64_t number) { return static_cast<std::uint8_t>(number); };
  return {&context.programs.get(Parameters{parameters, narrow(side), narrow(problem.tileRows / side),
                                           narrow(problem.tileColumns / side), narrow(depth)}),
          side * side};
}

}  // namespace treadle::blas
