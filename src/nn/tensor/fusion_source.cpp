// The OpenCL C of a fused kernel. It depends on no extent, so that new shapes compile nothing.
#include <fmt/args.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>

#include "compute/require.hpp"
#include "compute/types.hpp"
#include "nn/kernels/sources.hpp"
#include "nn/tensor/fusion.hpp"

namespace treadle::nn {
namespace {

using namespace compute;

/// A place is a vector of its offset, the strides of the column and the depth, and those of the rows' axes.
constexpr std::size_t kFirstRowStride = 3;
constexpr std::size_t kUsualRowAxes = 3;

std::string_view valueName(DType dtype) { return storedName(workingOf(dtype)); }

std::string extreme(DType dtype, bool isHighest) {
  if (kindOf(dtype) == Kind::Real) return isHighest ? "INFINITY" : "-INFINITY";
  if (dtype == DType::Bool) return isHighest ? "1" : "0";
  if (!isSigned(dtype)) return isHighest ? "-1" : "0";
  const std::uint64_t highest = (std::uint64_t{1} << ((8 * sizeOf(dtype)) - 1)) - 1;
  return isHighest ? fmt::format("{}L", highest) : fmt::format("-{}L - 1", highest);
}

/// So that batches of one and of many have the same kernel. A head that needs one axis always will, and finds it
/// faster.
std::size_t rowAxesFor(std::size_t needed, bool hasHead) {
  return hasHead && needed <= 1 ? 1 : std::max(needed, kUsualRowAxes);
}

}  // namespace

std::string identityOf(Fold kind, DType dtype) {
  if (kind == Fold::Min || kind == Fold::Max) return extreme(dtype, kind == Fold::Min);
  return kind == Fold::Product ? "1" : "0";
}

std::string Fusion::element(std::size_t place) const {
  std::string index = fmt::format("row.at{}", place);
  if (const std::int64_t stride = column_.strides[place]; stride != 0)
    index += stride == 1 ? " + column" : fmt::format(" + column * place{}.s1", place);
  if (depth_) index += fmt::format(" + depth * place{}.s2", place);
  return fmt::format("memory{}[{}]", place, index);
}

// Folds are known by then.
std::string Fusion::statementsFor(std::size_t last, bool inRuns) const {
  std::vector<bool> isNeeded(last + 1);
  isNeeded[last] = true;
  std::string text;
  for (std::size_t index = last + 1; index-- > 0;) {
    const Term& term = terms_[index];
    const std::optional<Pending>& pending = term.data->pending;
    if (!isNeeded[index] || term.number || (pending && std::holds_alternative<Fold>(pending->work))) continue;
    std::string value = "head";
    if (term.place) {
      const bool isInRun = inRuns && column_.strides[*term.place] != 0;
      value = decode(places_[*term.place].dtype(),
                     isInRun ? fmt::format("run{}.at[lane]", *term.place) : element(*term.place));
    } else if (const auto* expression = pending ? std::get_if<std::string>(&pending->work) : nullptr) {
      fmt::dynamic_format_arg_store<fmt::format_context> names;
      for (const std::size_t operand : term.operands) {
        names.push_back(fmt::format("v{}", operand));
        isNeeded[operand] = true;
      }
      value = fmt::vformat(*expression, names);
      if (term.data->dtype == DType::Bool) value = fmt::format("({}) != 0", value);
    }
    text.insert(0, fmt::format("const {} v{} = {};\n", valueName(term.data->dtype), index, value));
  }
  return text;
}

std::string Fusion::locating() const {
  const std::size_t axes = rowAxesFor(rows_.size(), head_ != nullptr);
  std::string text = "typedef struct {\n";
  for (std::size_t place = 0; place < places_.size(); ++place) text += fmt::format("long at{};\n", place);
  text += "} Row;\nINLINE Row locate(uint i0, PARAMETERS) {\nRow row;\n";
  for (std::size_t axis = 0; axis + 1 < axes; ++axis)
    text += fmt::format("uint i{} = carry(&i{}, row_extents.s{:x});\n", axis + 1, axis, axis);
  for (std::size_t place = 0; place < places_.size(); ++place) {
    text += fmt::format("row.at{0} = place{0}.s0", place);
    for (std::size_t axis = 0; axis < axes; ++axis)
      text += fmt::format(" + i{} * place{}.s{:x}", axis, place, kFirstRowStride + axis);
    text += ";\n";
  }
  return text + "return row;\n}\n";
}

std::string Fusion::body() const {
  constexpr std::array kCombine{"SUM", "PRODUCT", "SUM", "LEAST", "MOST"};
  std::string text;
  for (std::size_t index = 0; index < terms_.size(); ++index) {
    const Term& term = terms_[index];
    const Fold* kind = term.data->pending ? std::get_if<Fold>(&term.data->pending->work) : nullptr;
    if (kind == nullptr) continue;
    text += fmt::format(
        "{type} v{0} = {identity};\nEACH {{\n{statements}v{0} = {combine}(v{0}, v{1});\n}}\n"
        "JOIN({type}, v{0}, {combine});\n",
        index, term.operands[0], fmt::arg("type", valueName(term.data->dtype)),
        fmt::arg("identity", identityOf(*kind, term.data->dtype)),
        fmt::arg("statements", statementsFor(term.operands[0])),
        fmt::arg("combine", kCombine.at(static_cast<std::size_t>(*kind))));
    if (*kind == Fold::Mean)
      text += fmt::format("v{} /= {};\n", index, kindOf(term.data->dtype) == Kind::Real ? "length" : "max(length, 1L)");
  }
  const std::size_t root = terms_.size() - 1;
  if (foldedLength_) text += out_.shape() == domain_ ? "EACH " : "ONCE ";
  return text + fmt::format("{{\n{}{} = {};\n}}\n", statementsFor(root), element(places_.size() - 1),
                            encode(out_.dtype(), fmt::format("v{}", root)));
}

void Fusion::passPlaces(Kernel& kernel) const {
  const std::size_t axes = rowAxesFor(rows_.size(), head_ != nullptr);
  require(axes + kFirstRowStride <= kMaxRank, "operands differ in layout along {} axes, and may along {}", axes + 1,
          kMaxRank - kFirstRowStride + 1);
  Dims extents;
  for (std::size_t axis = 0; axis < axes; ++axis)
    extents.append(axis + 1 < rows_.size() ? rows_[axis].extent : std::numeric_limits<std::uint32_t>::max());
  if (axes > 1) kernel.pass("row_extents", extents);

  for (std::size_t place = 0; place < places_.size(); ++place) {
    Dims steps{places_[place].offset(), column_.strides[place], depth_ ? depth_->strides[place] : 0};
    for (std::size_t axis = 0; axis < axes; ++axis) steps.append(axis < rows_.size() ? rows_[axis].strides[place] : 0);
    kernel.buffer(fmt::format("memory{}", place), places_[place], place + 1 == places_.size());
    kernel.pass(fmt::format("place{}", place), steps);
  }
  for (std::size_t index = 0; index < terms_.size(); ++index) {
    if (const Term& term = terms_[index]; term.number)
      kernel.pass(fmt::format("v{}", index), *term.number, term.data->dtype);
  }
  kernel.add(locating());
}

void Fusion::attachAsFunction(Kernel& kernel) const {
  passPlaces(kernel);
  const std::size_t root = terms_.size() - 1;
  kernel.add(fmt::format("INLINE {} finish(Row row, long column, {} head, PARAMETERS) {{\n{}return v{};\n}}\n",
                         valueName(out_.dtype()), valueName(head_->dtype), statementsFor(root), root));
}

void Fusion::attachInRuns(Kernel& kernel) const {
  passPlaces(kernel);
  const std::size_t root = terms_.size() - 1;
  const std::size_t result = places_.size() - 1;
  std::string runs;
  for (std::size_t place = 0; place <= result; ++place) {
    if (column_.strides[place] == 0) continue;
    runs += fmt::format("RUN({}, {});\n", storedName(places_[place].dtype()), place);
    if (place != result) runs += fmt::format("run{0}.all = *(global const Run{0}*)&{1};\n", place, element(place));
  }
  kernel.define("RUN_LANES", kRunLanes);
  kernel.add(
      fmt::format("INLINE void finish_run(Row row, long column, const {type}* heads, PARAMETERS) {{\n{}"
                  "UNROLLED for (int lane = 0; lane < RUN_LANES; ++lane) {{\nconst {type} head = heads[lane];\n"
                  "{}run{result}.at[lane] = {};\n}}\n*(global Run{result}*)&{} = run{result}.all;\n}}\n",
                  runs, statementsFor(root, /*inRuns=*/true), encode(out_.dtype(), fmt::format("v{}", root)),
                  element(result), fmt::arg("type", valueName(head_->dtype)), fmt::arg("result", result)));
}

void Fusion::attachTo(Kernel& kernel) const {
  passPlaces(kernel);
  std::string extra = fmt::format("{} head", head_ != nullptr ? valueName(head_->dtype) : "int");
  if (foldedLength_) {
    kernel.pass("length", *foldedLength_).define("SHARES_ROWS", depth_ ? 0 : 1).add(kernels::kFolding);
    if (!depth_) extra = "local long* shares";
  }
  kernel.add(fmt::format("INLINE void finish(Row row, long column, {}, PARAMETERS) {{\n{}}}\n", extra, body()));
}

}  // namespace treadle::nn
