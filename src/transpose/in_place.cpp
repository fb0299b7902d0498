#include "transpose/in_place.hpp"

#include <algorithm>
#include <bit>

#include "compute/internals.hpp"
#include "compute/shapes.hpp"
#include "compute/types.hpp"
#include "transpose/cycles.hpp"
#include "transpose/slide.hpp"
#include "transpose/swap.hpp"
#include "treadle/operations.hpp"

namespace treadle::transposition {
namespace {

using namespace compute;

/// With the tables and the pool's rounding, it stays under 2%.
constexpr double kScratchShare = 0.015;
constexpr std::int64_t kLeastScratchBytes = 256 << 10;
// Runs from which following cycles is the fastest way, and beyond which it gains no more.
constexpr std::int64_t kLongRunBytes = 256;
constexpr std::int64_t kLongSwappedRunBytes = 64;
constexpr std::int64_t kLongestRunBytes = 4096;

/// A batch of matrices, whose entries are runs.
struct Matrices {
  std::int64_t count;
  std::int64_t rows;
  std::int64_t columns;
  std::int64_t run;

  [[nodiscard]] std::int64_t elementsEach() const { return rows * columns * run; }
};

/// Cuts a matrix into strips of so many rows, or of so many columns. What is left over is the rim.
struct Cut {
  bool isOfRows;
  std::int64_t thickness;
};

Array from(const Array& row, std::int64_t first) { return row.slice(0, {.start = first}); }

}  // namespace

class InPlace::Planner {
 public:
  Planner(InPlace& plan, Array data)
      : plan_(plan),
        data_(std::move(data)),
        wordBytes_(sizeOf(data_.dtype())),
        capacity_(std::max<std::int64_t>(data_.size() * kScratchShare, kLeastScratchBytes / wordBytes_)) {}

  void add(const Permutation& permutation) {
    if (permutation.axes.size() == 1) return;
    const std::int64_t run = permutation.run();
    const Permutation item = permutation.withoutBatch();
    if (permutation.isSwap() && addTileSwap(permutation)) return;
    if (permutation.isSwap() && run * wordBytes_ >= kLongSwappedRunBytes) {
      plan_.steps_.emplace_back([=](const Array& data, const Array&) { swapRuns(permutation, data); });
    } else if (volume(item.shape) <= capacity_) {
      plan_.steps_.push_back(stepOf(Slide(data_, item, permutation.batch(), capacity_, Slide::Leaves::InOrder)));
    } else if (run * wordBytes_ >= kLongRunBytes) {
      plan_.steps_.push_back(stepOf(Cycles(data_.device(), permutation.withoutRun(), run)));
    } else {
      lengthenRun(permutation);
    }
  }

 private:
  Step stepOf(const Slide& slide) {
    plan_.scratchWords_ = std::max(plan_.scratchWords_, slide.chunkElements());
    return std::bind_front(&Slide::run, slide);
  }

  Step stepOf(Cycles cycles) {
    plan_.scratchWords_ = std::max(plan_.scratchWords_, cycles.scratchElements());
    plan_.tableBytes_ += cycles.tableBytes();
    return std::bind_front(&Cycles::run, std::move(cycles));
  }

  bool addTileSwap(const Permutation& swap) {
    const Layout source{data_.dtype(), swap.shape, swap.sourceStrides()};
    const Layout target{data_.dtype(), swap.shape};
    const std::optional<StridedCopy> tiles = StridedCopy::inPlace(data_.viewed(source), data_.viewed(target));
    if (!tiles) return false;
    plan_.steps_.emplace_back(
        [=](const Array& data, const Array&) { tiles->run(data.viewed(source), data.viewed(target)); });
    return true;
  }

  /// Brings the axis that belongs next to the run to its place, which is a transpose of matrices. The rest comes after.
  void lengthenRun(const Permutation& permutation) {
    const auto& [shape, axes] = permutation;
    const std::int64_t run = permutation.run();
    const std::int64_t place = std::ssize(axes) - (run == 1 ? 1 : 2);
    const std::int64_t moved = axes[place];
    const std::int64_t stride = contiguousStrides(shape)[moved];
    const Matrices matrices{data_.size() / stride / shape[moved], shape[moved], stride / run, run};
    const Permutation first =
        Permutation{{matrices.count, matrices.rows, matrices.columns, run}, {0, 2, 1, 3}}.simplified();
    if (first == permutation) {
      addMatrices(matrices);
      return;
    }
    add(first);
    Permutation rest = permutation;
    std::rotate(rest.shape.begin() + moved, rest.shape.begin() + moved + 1, rest.shape.begin() + place + 1);
    for (std::int64_t& axis : rest.axes) axis = axis == moved ? place : axis - (axis > moved && axis <= place ? 1 : 0);
    add(rest.simplified());
  }

  void addMatrices(const Matrices& matrices) {
    const Cut cut = chooseCut(matrices);
    if ((cut.isOfRows ? matrices.rows : matrices.columns) % cut.thickness == 0) {
      std::ranges::move(transposeStrips(matrices, cut), std::back_inserter(plan_.steps_));
      return;
    }
    plan_.steps_.emplace_back(
        [matrices, steps = transposeWithRim(matrices, cut)](const Array& data, const Array& scratch) {
          for (std::int64_t index = 0; index < matrices.count; ++index) {
            for (const Step& step : steps) step(from(data, index * matrices.elementsEach()), scratch);
          }
        });
  }

  /// The cheapest, counted in passes over the memory.
  [[nodiscard]] Cut chooseCut(const Matrices& matrices) const {
    Cut best{};
    double least = INFINITY;
    for (const bool isOfRows : {true, false}) {
      const std::int64_t side = isOfRows ? matrices.rows : matrices.columns;
      const std::int64_t line = matrices.elementsEach() / side;
      const std::int64_t thickest = std::min({side, capacity_ / line, kLongestRunBytes / (matrices.run * wordBytes_)});
      for (std::int64_t thickness = 1; thickness <= thickest; ++thickness) {
        const std::int64_t runBytes = thickness * matrices.run * wordBytes_;
        const std::int64_t rim = side % thickness * line;
        const double slide = 1.0 * capacity_ / (capacity_ - (capacity_ % (thickness * line)));
        const double cycles = (runBytes % 16 == 0 ? 1 : 1.5) + (1.0 * kLongRunBytes / runBytes);
        const double respacing = rim == 0 ? 0 : 2.0 * capacity_ / (capacity_ - rim);
        if (const double cost = slide + cycles + respacing; cost < least) {
          least = cost;
          best = {isOfRows, thickness};
        }
      }
    }
    return best;
  }

  /// A strip of rows is transposed where it lies, and then its columns are runs that go to their places. With strips of
  /// columns it is the other way round.
  std::vector<Step> transposeStrips(const Matrices& matrices, const Cut& cut) {
    const auto [count, rows, columns, run] = matrices;
    const std::int64_t strips = (cut.isOfRows ? rows : columns) / cut.thickness;
    const std::int64_t length = cut.thickness * run;
    const Permutation strip{{cut.isOfRows ? cut.thickness : rows, cut.isOfRows ? columns : cut.thickness, run},
                            {1, 0, 2}};
    const Permutation runs{{count, cut.isOfRows ? strips : rows, cut.isOfRows ? columns : strips}, {0, 2, 1}};

    const Slide slide(data_, strip.simplified(), count * strips, capacity_, Slide::Leaves::Rotated);
    const auto back = static_cast<std::uint32_t>(slide.chunkElements() / length);
    const auto ahead = static_cast<std::uint32_t>(volume(runs.shape) - back);
    const Cycles cycles(data_.device(), runs.simplified(), length,
                        cut.isOfRows ? Rotation{.ofSource = back} : Rotation{.ofTarget = ahead});
    return cut.isOfRows ? std::vector{stepOf(slide), stepOf(cycles)} : std::vector{stepOf(cycles), stepOf(slide)};
  }

  /// For one matrix. Its rim waits in the scratch memory, while the other rows open up for it or close up behind it.
  std::vector<Step> transposeWithRim(const Matrices& matrices, const Cut& cut) {
    const std::int64_t side = cut.isOfRows ? matrices.rows : matrices.columns;
    const std::int64_t lines = cut.isOfRows ? matrices.columns : matrices.rows;
    const std::int64_t run = matrices.run;
    const std::int64_t rim = side % cut.thickness;
    const std::int64_t length = (side - rim) * run;
    const bool opensUp = cut.isOfRows;
    const Respacing respacing{lines, length, opensUp ? length : side * run, opensUp ? side * run : length};
    plan_.scratchWords_ = std::max(plan_.scratchWords_, capacity_);

    const Step moveRim = [=](const Array& data, const Array& scratch) {
      const Dims shape{lines, rim, run};
      const Array atEnd = data.viewed({data.dtype(), shape, {run, lines * run, 1}}, lines * length);
      const Array inRows = data.viewed({data.dtype(), shape, {side * run, run, 1}}, length);
      const Array held = scratch.viewed({data.dtype(), shape}, scratch.size() - volume(shape));
      copy(opensUp ? atEnd : inRows, held);
      respacing.run(data, scratch.slice(0, {.stop = -volume(shape)}));
      copy(held, opensUp ? inRows : atEnd);
    };
    std::vector<Step> steps =
        transposeStrips({1, opensUp ? side - rim : lines, opensUp ? lines : side - rim, run}, cut);
    steps.insert(opensUp ? steps.end() : steps.begin(), moveRim);
    return steps;
  }

  InPlace& plan_;
  Array data_;
  std::int64_t wordBytes_;
  std::int64_t capacity_;  ///< Of the scratch memory, in words.
};

InPlace::InPlace(const Array& source, const Array& target) : words_{source.dtype(), {source.size()}} {
  if (source.size() == 0) return;
  Permutation permutation = Permutation::between(source.shape(), source.strides(), target.strides());
  // A run of a few bytes is better taken as one word.
  const std::size_t runBytes = permutation.run() * sizeOf(source.dtype());
  if (alignmentOf(source) % runBytes == 0) {
    words_ = {wordOf(runBytes), {source.size() / permutation.run()}};
    permutation = permutation.withoutRun();
  }
  Planner(*this, source.viewed(words_)).add(permutation);
}

bool InPlace::suits(const Array& source) const { return alignmentOf(source) % sizeOf(words_.dtype) == 0; }

std::int64_t InPlace::scratchBytes() const { return (scratchWords_ * sizeOf(words_.dtype)) + tableBytes_; }

void InPlace::run(const Array& source) const {
  const Array data = source.viewed(words_);
  // Nothing has moved yet if there is no memory for it.
  const Array scratch = Array::empty({scratchWords_}, words_.dtype, source.device());
  for (const Step& step : steps_) step(data, scratch);
}

}  // namespace treadle::transposition
