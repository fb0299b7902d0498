// Plans for kernels/nvidia/gemm_wgmma.cl.
#include "blas/gemm/wgmma.hpp"

#include <limits>

#include "blas/kernels/sources.hpp"
#include "compute/launch.hpp"

namespace treadle::blas {
namespace {

using namespace compute;

constexpr std::int64_t kInputBytes = 2;
constexpr std::int64_t kLineBytes = kWgmmaLine * kInputBytes;
constexpr std::int64_t kStagesBytes = 192 << 10;
constexpr std::int64_t kMostStages = 8;

struct Parameters {
  GemmParameters gemm;
  std::uint16_t rows;
  std::uint16_t columns;

  [[nodiscard]] Source source() const {
    const auto runLanes = static_cast<std::int64_t>(16 / sizeOf(gemm.output));
    return {"gemm", fmt::format("{}{}{}", defineWgmma(gemm.input, rows, columns),
                                defineTiles(gemm, rows, columns, runLanes), kernels::kGemmWgmma)};
  }
};

/// As lines along its contiguous axis.
struct Factor {
  std::int64_t offset;
  std::int64_t length;
  std::int64_t count;
  std::int64_t stride;
  std::int64_t matrices;
  std::int64_t matrixStride;
  bool isAlongDepth;

  [[nodiscard]] bool hasMap() const {
    // A coordinate has 32 bits, also beyond the last tile.
    constexpr std::int64_t kMostExtent = std::numeric_limits<std::int32_t>::max() / 2;
    return stride >= length && matrixStride >= 0 && std::max({length, count, matrices}) <= kMostExtent;
  }

  [[nodiscard]] cl_tensor_map_treadle map(std::int64_t tileSides) const {
    return mapOfLines(
        offset, length,
        {{count, stride, isAlongDepth ? tileSides : kWgmmaLine}, {matrixStride == 0 ? 1 : matrices, matrixStride, 1}});
  }
};

}  // namespace

bool hasWgmma(const Context& context) {
  return context.properties.nvidiaArchitecture == 90 && context.setTensorMap != nullptr;
}

std::string defineWgmma(DType input, std::int64_t rows, std::int64_t columns) {
  std::string names;
  std::string operands;
  for (std::int64_t sum = 0; sum < columns / 2; ++sum) {
    const char* comma = sum == 0 ? "" : ", ";
    names += fmt::format("{}%{}", comma, sum);
    operands += fmt::format(R"({}"+f"(sums->at[0][{}][{}]))", comma, sum / 4, sum % 4);
  }
  const std::int64_t stages = std::min(kStagesBytes / (kLineBytes * (rows + columns)), kMostStages);
  return fmt::format("#define SHAPE \"m64n{}k16\"\n#define SUM_NAMES \"{}\"\n#define SUM_OPERANDS {}\n{}{}", columns,
                     names, operands, define({{"STAGES", stages}}), defineWarps(input, 16, columns));
}

cl_tensor_map_treadle mapOfLines(std::int64_t offset, std::int64_t length, std::initializer_list<MapAxis> axes) {
  cl_tensor_map_treadle map{.element_type = CL_TENSOR_UINT16_TREADLE,
                            .rank = 1,
                            .offset = static_cast<cl_ulong>(offset * kInputBytes),
                            .extents = {static_cast<cl_ulong>(length)},
                            .box = {kWgmmaLine},
                            .swizzle_bytes = kLineBytes,
                            .prefetch_bytes = kLineBytes};
  for (const auto& [extent, stride, box] : axes) {
    map.strides[map.rank - 1] = extent == 1 ? kLineBytes : stride * kInputBytes;
    map.extents[map.rank] = extent;
    map.box[map.rank++] = box;
  }
  return map;
}

std::optional<Plan> planForWgmma(Problem& problem, std::int64_t count, GemmParameters gemm, Context& context) {
  const auto factorOf = [&](std::int64_t offset, std::int64_t sides, std::int64_t sideStride, std::int64_t depthStride,
                            std::int64_t matrixStride, bool isAlongDepth) {
    return isAlongDepth ? Factor{offset, problem.depth, sides, sideStride, count, matrixStride, true}
                        : Factor{offset, sides, problem.depth, depthStride, count, matrixStride, false};
  };
  const BatchAxis& batch = problem.batch[0];
  const Factor a =
      factorOf(problem.a.offset, problem.rows, problem.a.row, problem.a.column, batch.a, gemm.isAAlongDepth);
  const Factor b =
      factorOf(problem.b.offset, problem.columns, problem.b.column, problem.b.row, batch.b, gemm.isBAlongDepth);
  if (problem.batchAxes > 1 || problem.depth == 0 || !a.hasMap() || !b.hasMap()) return std::nullopt;

  gemm.wordLanes = 1;
  tileForGpu(problem, count, gemm, kWgmmaModel, context.properties.computeUnits);
  const Parameters parameters{gemm, static_cast<std::uint16_t>(problem.tileRows),
                              static_cast<std::uint16_t>(problem.tileColumns)};
  return Plan{.kernel = &context.programs.get(parameters),
              .items = wgmmaItems(problem.tileRows),
              .mostGroups = context.properties.computeUnits,
              .maps = {{a.map(problem.tileRows), b.map(problem.tileColumns)}}};
}

}  // namespace treadle::blas
