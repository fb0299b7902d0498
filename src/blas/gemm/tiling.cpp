#include "blas/gemm/tiling.hpp"

#include <algorithm>
#include <limits>

#include "blas/elements.hpp"
#include "compute/integers.hpp"
#include "compute/launch.hpp"

namespace treadle::blas {
namespace {

using namespace compute;

constexpr std::int64_t kLeastSplitDepth = 128;
constexpr std::int64_t kLeastSplits = 4;
// Fitted to an H100.
constexpr double kCyclesToStartTile = 300;
constexpr double kCyclesToStartKernel = 14000;
constexpr double kSumsPerCycle = 6;
constexpr double kPartsPerCycle = 1.2;
/// Of one tile's work, what the other groups of its unit cannot hide.
constexpr double kIdleShare = 0.2;
constexpr std::int64_t kMostGroupsOfUnit = 4;

double cyclesOf(const Cut& cut, std::int64_t tiles, std::int64_t depth, const TileModel& model, std::int64_t units) {
  const auto rounds = static_cast<double>(divideUp(tiles * cut.splits, units));
  const auto sums = static_cast<double>(cut.rows * cut.columns);
  const auto inputs = static_cast<double>(cut.rows + cut.columns);
  const double work = (sums / model.productsPerCycle) + (inputs / model.inputsPerCycle);
  const double step = ((rounds + kIdleShare) * work) + model.cyclesToWait;
  const double ending = kCyclesToStartTile + (sums / (cut.splits == 1 ? kSumsPerCycle : kPartsPerCycle));
  return (step * static_cast<double>(depth) / static_cast<double>(cut.splits)) + (rounds * ending) +
         (cut.splits == 1 ? 0 : kCyclesToStartKernel);
}

}  // namespace

Cut chooseCut(const Extents& extents, std::int64_t mostSplits, const TileModel& model, std::int64_t computeUnits) {
  const std::int64_t mostRows = std::clamp(powerOfTwoAbove(extents.rows), model.leastRows, model.mostRows);
  const std::int64_t mostColumns = std::clamp(powerOfTwoAbove(extents.columns), model.leastColumns, model.mostColumns);
  // The second launch must be worth it.
  const bool maySplit = mostSplits >= kLeastSplits;
  Cut best{model.leastRows, model.leastColumns, 1};
  double leastCycles = std::numeric_limits<double>::infinity();
  for (std::int64_t rows = model.leastRows; rows <= mostRows; rows *= 2) {
    for (std::int64_t columns = model.leastColumns; columns <= mostColumns && rows * columns <= model.mostSums;
         columns *= 2) {
      const std::int64_t tiles = extents.count * divideUp(extents.rows, rows) * divideUp(extents.columns, columns);
      const auto consider = [&](std::int64_t splits) {
        const Cut cut{rows, columns, splits};
        if (const double cycles = cyclesOf(cut, tiles, extents.depth, model, computeUnits); cycles <= leastCycles) {
          best = cut;
          leastCycles = cycles;
        }
      };
      consider(1);
      for (std::int64_t groups = computeUnits; maySplit && groups <= kMostGroupsOfUnit * computeUnits; groups *= 2) {
        if (groups >= 2 * tiles) consider(std::min(groups / tiles, mostSplits));
      }
    }
  }
  return best;
}

void tileForGpu(Problem& problem, std::int64_t count, GemmParameters& parameters, const TileModel& model,
                std::int64_t computeUnits) {
  const std::int64_t mostSplits = parameters.isListed ? 1 : problem.depth / kLeastSplitDepth;
  const Cut best = chooseCut({count, problem.rows, problem.columns, problem.depth}, mostSplits, model, computeUnits);
  problem.cutIntoTiles(best.rows, best.columns);
  problem.splitDepthInto(best.splits);
  if (problem.splits > 1) parameters = parameters.forParts();
}

std::string defineTiles(const GemmParameters& gemm, std::int64_t rows, std::int64_t columns, std::int64_t runLanes) {
  return fmt::format("#define RUN {}\n{}{}{}", bitsName(runLanes * sizeOf(gemm.output)),
                     define({{"TILE_ROWS", rows}, {"TILE_COLUMNS", columns}, {"RUN_LANES", runLanes}}),
                     gemm.definitions(), defineElements(gemm.input, gemm.output));
}

std::string defineWarps(DType input, std::int64_t rows, std::int64_t columns) {
  return fmt::format("#define NARROW \"{}\"\n{}", input == DType::BFloat16 ? "bf16" : "f16",
                     define({{"WARP_ROWS", rows},
                             {"WARP_COLUMNS", columns},
                             {"INPUT_BYTES", sizeOf(input)},
                             {"VALUE_BYTES", sizeOf(workingOf(input))}}));
}

}  // namespace treadle::blas
