#include "nn/layers/attention.hpp"

#include <fmt/format.h>

#include <limits>

#include "blas/gemm/tiling.hpp"
#include "compute/integers.hpp"
#include "compute/internals.hpp"
#include "compute/shapes.hpp"
#include "compute/types.hpp"
#include "nn/kernels/sources.hpp"
#include "nn/tensor/fusion.hpp"
#include "nn/tensor/target.hpp"
#include "nn/tensor/views.hpp"

namespace treadle::nn {
namespace {

using namespace compute;

/// The queries of a group.
constexpr std::int64_t kRows = 6;
constexpr std::int64_t kBatchAxes = 3;
constexpr std::int64_t kWidestValues = 512;
// On tensor cores.
constexpr std::int64_t kWarps = 4;
constexpr std::int64_t kRowsOfWarp = 16;

/// In float32, with contiguous rows.
Array rowsOf(const Tensor& x) {
  const Array& array = x.array();
  if (array.dtype() == DType::Float32 && (x.extent(-1) == 1 || array.strides()[x.rank() - 1] == 1)) return array;
  const Array copy = allocate(x.shape(), DType::Float32);
  evaluateInto(x, copy);
  return copy;
}

/// The side of a slice that holds so many.
std::int64_t sideFor(std::int64_t extent) { return std::max<std::int64_t>(powerOfTwoAbove(extent), 32); }

/// Whether the tensor cores can take its rows as they lie.
bool isInWords(const Tensor& x) {
  const std::int64_t widest = target().properties().localBytes >= 64 << 10 ? 128 : 64;
  const Array& array = x.array();
  for (std::int64_t axis = 0; axis + 1 < x.rank(); ++axis) {
    if (x.extent(axis) > 1 && array.strides()[axis] % 8 != 0) return false;
  }
  return array.dtype() == DType::Float16 && array.strides()[x.rank() - 1] == 1 && alignmentOf(array) == 16 &&
         x.extent(-1) <= widest && x.extent(-2) <= std::numeric_limits<std::int32_t>::max() / 2;
}

Tensor keysInRows(const Tensor& keys) { return moveAxis(keys, -1, -2); }

class Attention final : public Head {
 public:
  Attention(const Tensor& queries, const Tensor& keys, Tensor scores, const Tensor& values, bool usesTensorCores)
      : queries_(usesTensorCores ? queries.array() : rowsOf(queries)),
        keys_(usesTensorCores ? keysInRows(keys).array() : rowsOf(keys)),
        values_(usesTensorCores ? values.array() : rowsOf(values)),
        scores_(std::move(scores)),
        usesTensorCores_(usesTensorCores) {}

  // The heads of a token lie together, since they are joined next.
  [[nodiscard]] Dims order() const override {
    const std::int64_t rank = scores_.rank();
    return rank < 4 ? axesBetween(0, rank) : joined(joined({0, rank - 2}, axesBetween(1, rank - 2)), {rank - 1});
  }

  void launch(const Fusion& ending) const override {
    ending.runAfter([&](const Array& out) { write(out); }, /*converts=*/true);
  }

 private:
  void write(const Array& out) const {
    const Dims batch =
        joined(repeated(kBatchAxes + 2 - scores_.rank(), 1), part(scores_.shape(), 0, scores_.rank() - 2));
    Kernel kernel = support::kHasNnBuffers && usesTensorCores_ ? Kernel("attend_mma", kernels::kAttendMma)
                                                               : Kernel("attend", kernels::kAttend);
    const auto give = [&](const char* name, const Array& array) {
      const auto rank = std::ssize(array.shape());
      const Array view = array.broadcast(joined(batch, part(array.shape(), rank - 2, rank)));
      kernel.memory(name, view).pass(fmt::format("{}_steps", name), part(view.strides(), 0, kBatchAxes + 1));
    };
    give("queries", queries_);
    give("keys", keys_);
    give("values", values_);
    give("out", out);
    const std::int64_t strips = divideUp(scores_.extent(-2), usesTensorCores_ ? kWarps * kRowsOfWarp : kRows);
    kernel.pass("batch", batch)
        .pass("strips", strips)
        .pass("rows", scores_.extent(-2))
        .pass("length", scores_.extent(-1));
    const std::int64_t depth = queries_.shape()[queries_.rank() - 1];
    const std::int64_t width = out.shape()[out.rank() - 1];
    const std::int64_t items = (usesTensorCores_ ? kWarps : 1) * target().lanes();
    kernel.pass("depth", depth);
    if (usesTensorCores_) {
      kernel.pass("width", width).define("DEPTH", sideFor(depth)).define("ITEMS", items).define("COPY_BYTES", 16);
      kernel.add(blas::defineWarps(DType::Float16, kRowsOfWarp, sideFor(width)));
    } else {
      kernel.define("WIDTH", width).define("ROWS", kRows).define("VECTORS", target().lanes() == 16 ? 4 : 2);
    }
    const Fusion scoring(scores_, Tensor::scalar(0, DType::Float32).array());
    scoring.attachAsFunction(kernel);
    kernel.runGroups(volume(batch) * strips, items);
  }

  Array queries_;
  Array keys_;
  Array values_;
  Tensor scores_;
  bool usesTensorCores_;
};

}  // namespace

std::optional<Tensor> attend(const Tensor& queries, const Tensor& keys, const Tensor& scores, const Tensor& values) {
  const Dims batch = part(scores.shape(), 0, scores.rank() - 2);
  const bool isFloat = workingOf(queries.dtype()) == DType::Float32 && workingOf(scores.dtype()) == DType::Float32;
  if (!isFloat || values.extent(-1) > kWidestValues || std::ssize(batch) > kBatchAxes ||
      broadcastShapes(batch, part(values.shape(), 0, values.rank() - 2)) != batch) {
    return std::nullopt;
  }
  const bool usesTensorCores =
      target().hasTensorCores() && isInWords(queries) && isInWords(keysInRows(keys)) && isInWords(values);
  // For fewer queries, transposing the keys takes as long as using them.
  if (!usesTensorCores && scores.extent(-2) < kRows) return std::nullopt;
  const Dims shape = joined(batch, {scores.extent(-2), values.extent(-1)});
  Tensor result =
      resultOf(std::make_shared<Attention>(queries, keys, scores, values, usesTensorCores), shape, values.dtype());
  // Before anything else can store the scores.
  std::ignore = result.array();
  return result;
}

}  // namespace treadle::nn
