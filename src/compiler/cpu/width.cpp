#include "compiler/cpu/width.hpp"

#include "compiler/cpu/debug_info.hpp"
#include "compiler/cpu/waiting_loops.hpp"
#include "compiler/cpu/work_item.hpp"
#include "compiler/vectorizer/analysis/cost.hpp"

namespace treadle::compiler {
namespace {

using namespace llvm;

constexpr unsigned kMaxRegistersPerValue = 4;
constexpr unsigned kFewLanes = 8;
/// In instructions times registers for each value. More takes long to compile, and outgrows the caches for code.
constexpr unsigned kWidenedSizeBudget = 8000;
/// Wider code takes longer to compile and wastes more on masks, so it must promise this much.
constexpr double kWorthwhileGain = 1.05;
/// The model does not see the branch misses of scalar code.
constexpr double kScalarPenalty = 1.15;

double cyclesPerItem(Function& function, const Tiling& tiling, const abi::CpuJob& job) {
  const Shapes shapes(function, tiling.parameterShapes());
  const double cycles = estimateCycles(shapes, tiling.layout, describeIsa(job.target.isa));
  const std::optional<abi::Size3>& size = job.specialization.localSize;
  if (!size) return cycles / tiling.layout.width();
  return cycles * static_cast<double>(tiling.vectorsIn(*size)) / static_cast<double>(product_of(*size));
}

}  // namespace

VectorIsa describeIsa(abi::CpuIsa isa) {
  using enum abi::CpuIsa;
  return {.registerBits = 8 * abi::registerBytes(isa),
          .registers = isa == Avx512 || isa == Neon ? 32U : 16U,
          .hasGathers = abi::includes(isa, Avx2),
          .hasMaskRegisters = isa == Avx512};
}

WidthChoice chooseWidth(Function& item, Function& scalarised, const abi::CpuJob& job) {
  const auto tilingOf = [&](unsigned width) { return Tiling::of(width, job.specialization); };
  const Tiling scalar = tilingOf(1);
  if (job.kernel.usesSubGroups) {
    return {Tiling::ofSubGroups(subGroupWidth(job.kernel), job.specialization), "each vector is a sub-group"};
  }
  if (job.target.width != 0) return {tilingOf(job.target.width), "as asked for, within the size of a group"};
  if (hasDebugVariables(item)) return {scalar, "with -g and -cl-opt-disable, a debugger follows one work-item"};
  if (tilingOf(2).layout.width() == 1) return {scalar, "a group has one work-item"};
  if (mayTakeLock(scalarised)) {
    return {scalar, "a loop waits for an atomic exchange, which may be a lock"};
  }
  if (spinsOnLocalMemory(item)) return {scalar, "a loop waits for another work-item to change a local variable"};
  if (const unsigned required = job.kernel.requiredSubGroupSize) return {tilingOf(required), "its sub-group size"};
  if (const unsigned asked = job.specialization.bundle.items) return {tilingOf(asked), "the tuner tries it"};

  const unsigned registerLanes = describeIsa(job.target.isa).registerBits / 32;
  WidthChoice best{tilingOf(registerLanes), "one register for each 32-bit value, within the size of a group"};
  double fewestCycles = cyclesPerItem(scalarised, best.tiling, job);
  if (kFewLanes < registerLanes) {
    const double cycles = cyclesPerItem(scalarised, tilingOf(kFewLanes), job);
    if (cycles * kWorthwhileGain < fewestCycles) {
      best = {tilingOf(kFewLanes), "more lanes would only add to its gathers and scatters"};
      fewestCycles = cycles;
    }
  }
  const unsigned registers = std::min(kMaxRegistersPerValue, kWidenedSizeBudget / scalarised.getInstructionCount());
  for (unsigned width = 2 * registerLanes; width <= registers * registerLanes; width *= 2) {
    const double cycles = cyclesPerItem(scalarised, tilingOf(width), job);
    if (cycles * kWorthwhileGain >= fewestCycles) continue;
    best = {tilingOf(width), "several registers for each value, which hides latency and shares scalar work"};
    fewestCycles = cycles;
  }
  if (cyclesPerItem(item, scalar, job) * kScalarPenalty < fewestCycles) {
    return {scalar, "its own vector types fill the registers, or gathers and scatters would cost more than lanes gain"};
  }
  return best;
}

}  // namespace treadle::compiler
