#include "blas/gemm/launch.hpp"

#include <numeric>

#include "blas/gemm/mma.hpp"
#include "blas/gemm/wgmma.hpp"
#include "blas/kernels/sources.hpp"
#include "compute/integers.hpp"
#include "compute/launch.hpp"
#include "compute/require.hpp"
#include "compute/shapes.hpp"

namespace treadle::blas {
namespace {

using namespace compute;

/// Below it, starting the copy engine takes longer than a warp's own copies.
constexpr double kLeastProductsForWgmma = 1 << 21;
constexpr std::int64_t kPartsPerShare = 8;
/// The kernels number them in 32 bits.
constexpr std::int64_t kMostTiles = std::numeric_limits<std::int32_t>::max();

struct SumParameters {
  GemmParameters gemm;
  std::uint16_t items;
  std::uint16_t shares;

  [[nodiscard]] Source source() const {
    return {"gemm_sums", fmt::format("{}{}{}{}", define({{"ITEMS", items}, {"SHARES", shares}}), gemm.definitions(),
                                     defineElements(gemm.input, gemm.output), kernels::kGemmSums)};
  }
};

Nest batchOf(const Product& product) {
  Nest nest;
  for (std::size_t axis = 0; axis + 2 < product.c.rank(); ++axis) {
    nest.push_back({product.c.shape()[axis],
                    {product.c.strides()[axis], product.a.strides()[axis], product.b.strides()[axis],
                     product.bias ? product.bias->strides()[axis] : 0}});
  }
  return fuse(std::move(nest));
}

Problem problemOf(const Product& product, std::span<const Loop> batch) {
  Problem problem{rowsOf(product.c),
                  columnsOf(product.c),
                  columnsOf(product.a),
                  stridesOf(product.a),
                  stridesOf(product.b),
                  stridesOf(product.c),
                  product.bias ? stridesOf(*product.bias) : Strides(),
                  product.lower,
                  product.upper};
  if (hasNoFactors(product)) problem.depth = 0;
  problem.splitDepth = problem.depth;
  problem.conjugatesA = product.conjugatesA;
  problem.conjugatesB = product.conjugatesB;
  problem.hasRealDiagonal = product.hasRealDiagonal;
  for (const auto& [extent, strides] : batch) {
    const BatchAxis axis{extent, strides[0], strides[1], strides[2], strides[3]};
    // Products that share b, and whose rows follow each other, are one.
    const bool continuesRows = isWhole(product) && problem.rows > 1 && axis.b == 0 &&
                               axis.a == problem.rows * problem.a.row && axis.c == problem.rows * problem.c.row &&
                               axis.bias == problem.rows * problem.bias.row;
    if (continuesRows) {
      problem.rows *= extent;
    } else if (extent > 1) {
      problem.batch.at(problem.batchAxes++) = axis;
    }
  }
  return problem;
}

std::uint8_t wordLanesOf(const Product& product, const Problem& problem, const GemmParameters& parameters) {
  if (product.entries) return 1;
  const auto size = static_cast<std::int64_t>(sizeOf(parameters.input));
  std::int64_t lanes = std::min<std::int64_t>(std::min(alignmentOf(product.a), alignmentOf(product.b)) / size, 4);
  const auto divide = [&](std::int64_t first, std::int64_t second) {
    lanes = std::gcd(lanes, std::gcd(first, second));
  };
  parameters.isAAlongDepth ? divide(problem.depth, problem.a.row) : divide(problem.rows, problem.a.column);
  parameters.isBAlongDepth ? divide(problem.depth, problem.b.column) : divide(problem.columns, problem.b.row);
  for (const BatchAxis& axis : std::span(problem.batch).first(problem.batchAxes)) divide(axis.a, axis.b);
  return lanes;
}

class Launcher {
 public:
  Launcher(const Product& product, std::span<const Loop> batch)
      : product_(product),
        context_(contextOf(product.c.device())),
        problem_(problemOf(product, batch)),
        count_(product.entries ? product.entries->shape()[0] : 1),
        parameters_{product.a.dtype(),        product.c.dtype(),           product.activation,
                    product.bias.has_value(), product.entries.has_value(), problem_.a.column == 1,
                    problem_.b.column != 1} {
    for (const BatchAxis& axis : std::span(problem_.batch).first(problem_.batchAxes)) count_ *= axis.extent;
    parameters_.wordLanes = wordLanesOf(product, problem_, parameters_);
  }

  void run() {
    const Plan plan = makePlan();
    require(problem_.groups(count_) <= kMostTiles, "a batch of {} products has more than {} tiles", count_, kMostTiles);
    const Range range = Range::ofGroups(std::min(problem_.groups(count_), plan.mostGroups), plan.items);
    if (problem_.splits == 1) {
      enqueue(plan, range, problem_, product_.a, product_.c, product_.alpha, product_.beta);
      return;
    }
    const Array parts = Array::empty({count_, problem_.splits, problem_.rows, problem_.columns},
                                     workingOf(parameters_.input), product_.c.device());
    enqueue(plan, range, problemOfParts(), product_.a, parts, 1, 0);
    addUp(parts);
  }

 private:
  Plan makePlan() {
    if (context_.properties.isCpu && kindOf(parameters_.input) >= Kind::Real)
      return planForCpu(problem_, count_, parameters_, context_);
    if (!suitsTensorCores(product_)) return planForGpu(problem_, count_, parameters_, context_);

    const auto size = static_cast<std::int64_t>(sizeOf(parameters_.input));
    const std::int64_t alignment =
        product_.entries ? size : std::min(lineAlignmentOf(product_.a), lineAlignmentOf(product_.b));
    if (alignment < 4) return planForGpu(problem_, count_, parameters_, context_);
    const double productsEach =
        static_cast<double>(problem_.rows * problem_.columns) * static_cast<double>(problem_.depth);
    if (hasWgmma(context_) && size == 2 && alignment == kWordBytes && productsEach >= kLeastProductsForWgmma) {
      if (const std::optional<Plan> plan = planForWgmma(problem_, count_, parameters_, context_)) return *plan;
    }
    return planForMma(problem_, count_, parameters_, alignment, context_);
  }

  [[nodiscard]] Problem problemOfParts() const {
    Problem parts = problem_;
    parts.c = {0, parts.columns, 1};
    parts.splitStride = parts.rows * parts.columns;
    std::int64_t stride = parts.splits * parts.splitStride;
    for (BatchAxis& axis : std::span(parts.batch).first(parts.batchAxes)) {
      axis.c = std::exchange(stride, stride * axis.extent);
    }
    return parts;
  }

  void addUp(const Array& parts) const {
    const std::int64_t mostItems = context_.properties.groupItems();
    // Several work-items share a long sum, as long as neighbours still read whole sectors.
    const std::int64_t wanted =
        context_.properties.isCpu ? 1 : powerOfTwoBelow(divideUp(problem_.splits, kPartsPerShare));
    const std::int64_t shares = std::min(wanted, divideUp(mostItems, 16));
    const std::int64_t items = mostItems / shares;
    // To that kernel the parts are the depth, and a tile is so many elements of C.
    Problem sums = problem_;
    sums.depth = std::exchange(sums.splits, 1);
    sums.rowTiles = divideUp(sums.rows * sums.columns, items);
    const SumParameters parameters{{parts.dtype(), parameters_.output, parameters_.activation, parameters_.hasBias},
                                   static_cast<std::uint16_t>(items),
                                   static_cast<std::uint16_t>(shares)};
    enqueue({&context_.programs.get(parameters), items}, Range::ofGroups(count_ * sums.rowTiles, items, shares), sums,
            parts, product_.c, product_.alpha, product_.beta);
  }

  void enqueue(const Plan& plan, const Range& range, const Problem& problem, const Array& a, const Array& c,
               const Scalar& alpha, const Scalar& beta) const {
    const auto launchWith = [&](const auto&... maps) {
      launch(c.device(), *plan.kernel, range, problem, a, product_.b, c, product_.bias ? *product_.bias : a,
             product_.entries ? *product_.entries : a, PackedScalar(alpha, c.dtype()), PackedScalar(beta, c.dtype()),
             maps...);
    };
    if (plan.maps) {
      launchWith(Argument::of(memoryOf(a), plan.maps->front()), Argument::of(memoryOf(product_.b), plan.maps->back()));
    } else {
      launchWith();
    }
  }

  const Product& product_;
  Context& context_;
  Problem problem_;
  std::int64_t count_;
  GemmParameters parameters_;
};

}  // namespace

Strides stridesOf(const Array& x) {
  return {x.offset(), rowsOf(x) <= 1 ? 1 : x.strides()[x.rank() - 2],
          columnsOf(x) <= 1 ? 1 : x.strides()[x.rank() - 1]};
}

bool suitsTensorCores(const Product& product) {
  const int architecture = contextOf(product.c.device()).properties.nvidiaArchitecture;
  if (architecture < 80) return false;
  switch (product.a.dtype()) {
    case DType::Float16:
    case DType::BFloat16:
      return true;
    case DType::Float32:
      return product.precision == Precision::Tf32;
    case DType::Float64:
    case DType::Complex128:
      // The others have them only in name.
      return architecture % 10 == 0 && architecture <= 100;
    default:
      return false;
  }
}

std::int64_t lineAlignmentOf(const Array& factor) {
  const auto size = static_cast<std::int64_t>(sizeOf(factor.dtype()));
  const Strides strides = stridesOf(factor);
  std::int64_t bits = alignmentOf(factor) | (size * (strides.column == 1 ? strides.row : strides.column));
  for (std::size_t axis = 0; axis + 2 < factor.rank(); ++axis) {
    if (factor.shape()[axis] > 1) bits |= size * factor.strides()[axis];
  }
  return bits & -bits;
}

void multiplyEach(const Product& product) {
  const Nest batch = batchOf(product);
  if (batch.size() <= Problem::kMostBatchAxes) {
    Launcher(product, batch).run();
    return;
  }
  for (std::int64_t index = 0; index < product.c.shape()[0]; ++index) {
    Product part = product;
    for (Array* matrices : {&part.a, &part.b, &part.c}) *matrices = matrices->at(0, index);
    if (part.bias) part.bias = part.bias->at(0, index);
    multiplyEach(part);
  }
}

}  // namespace treadle::blas
