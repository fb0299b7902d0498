// Plans for kernels/nvidia/gemm_mma.cl.
#include "blas/gemm/mma.hpp"

#include "blas/kernels/sources.hpp"
#include "compute/integers.hpp"
#include "compute/launch.hpp"

namespace treadle::blas {
namespace {

using namespace compute;

constexpr std::int64_t kWarps = 4;
constexpr std::int64_t kMostSumBytesOfWarp = 16 << 10;
constexpr std::int64_t kLineBytes = 128;
/// Two groups then fit a multiprocessor.
constexpr std::int64_t kMostLocalBytes = 111 << 10;
/// For the rest of a kernel, and what NVIDIA's driver keeps of the memory that it reports.
constexpr std::int64_t kSpareBytes = 1280;
/// A group that is alone on its multiprocessor needs more, to hide the time that a copy takes.
constexpr std::int64_t kUsualStages = 3;
constexpr std::int64_t kMostStages = 6;

struct Parameters {
  GemmParameters gemm;
  bool conjugatesA;
  bool conjugatesB;
  Pipeline pipeline;

  [[nodiscard]] Source source() const {
    const auto runLanes = static_cast<std::int64_t>(16 / sizeOf(gemm.output));
    return {"gemm", fmt::format("{}{}{}{}", define({{"CONJUGATES_A", conjugatesA}, {"CONJUGATES_B", conjugatesB}}),
                                pipeline.definitions(gemm.input),
                                defineTiles(gemm, pipeline.rows, pipeline.columns, runLanes), kernels::kGemmMma)};
  }
};

}  // namespace

TileModel mmaModel(DType input) {
  const auto size = static_cast<double>(sizeOf(input));
  return {.leastRows = 32,
          .leastColumns = 32,
          .mostRows = 128,
          .mostColumns = 128,
          .mostSums = kWarps * kMostSumBytesOfWarp / static_cast<std::int64_t>(sizeOf(workingOf(input))),
          .productsPerCycle = size >= 8 ? 8192 / (size * size) : 2048 / size,
          .inputsPerCycle = 80 / size,
          .cyclesToWait = size};
}

Pipeline::Pipeline(const GemmParameters& gemm, std::int64_t tileRows, std::int64_t tileColumns,
                   std::int64_t lineAlignment, std::int64_t groups, const Properties& device)
    : architecture(device.nvidiaArchitecture),
      rows(tileRows),
      columns(tileColumns),
      warpsAcross(tileColumns >= 64 ? 2 : 1),
      warpsDown(std::min(kWarps / warpsAcross, tileRows / 16)),
      depth(kLineBytes / sizeOf(gemm.input)),
      copyBytes(lineAlignment) {
  const auto size = static_cast<std::int64_t>(sizeOf(gemm.input));
  // As kernels/nvidia/slices.cl lays it out.
  const auto slice = [&](std::int64_t sides, bool isAlongDepth) {
    const std::int64_t padding = size == 2 ? 8 : (isAlongDepth ? 4 : 32 / size);
    return size * (isAlongDepth ? sides * (depth + padding) : depth * (sides + padding));
  };
  const auto fitting = [&] {
    const std::int64_t room = std::min(device.localBytes - kSpareBytes, kMostLocalBytes);
    return room / (slice(rows, gemm.isAAlongDepth) + slice(columns, gemm.isBAlongDepth));
  };
  // A slice has at least two steps, of 4 or more.
  if (fitting() < kUsualStages && depth > 8) depth /= 2;
  stages = std::min(fitting(), groups <= device.computeUnits ? kMostStages : kUsualStages);
}

std::string Pipeline::definitions(DType input) const {
  return define({{"ARCHITECTURE", architecture},
                 {"ITEMS", items()},
                 {"TILE_DEPTH", depth},
                 {"STAGES", stages},
                 {"COPY_BYTES", copyBytes}}) +
         defineWarps(input, rows / warpsDown, columns / warpsAcross);
}

Plan planForMma(Problem& problem, std::int64_t count, GemmParameters gemm, std::int64_t lineAlignment,
                Context& context) {
  const Properties& device = context.properties;
  gemm.wordLanes = 1;
  TileModel model = mmaModel(gemm.input);
  const bool isComplex = kindOf(gemm.input) == Kind::Complex;
  if (isComplex) {
    // Two stages must fit, also into the 48 KiB of NVIDIA's driver.
    model.mostRows = model.mostColumns = 64;
    if (device.localBytes < kMostLocalBytes / 2) model.mostSums = 2048;
  }
  tileForGpu(problem, count, gemm, model, device.computeUnits);
  const std::int64_t groups = problem.groups(count);
  const Parameters parameters{gemm, isComplex && problem.conjugatesA != 0, isComplex && problem.conjugatesB != 0,
                              Pipeline(gemm, problem.tileRows, problem.tileColumns, lineAlignment, groups, device)};
  return {&context.programs.get(parameters), parameters.pipeline.items()};
}

}  // namespace treadle::blas
