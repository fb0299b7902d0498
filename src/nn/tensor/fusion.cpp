// What a fused kernel reads, and the axes that it runs over.
#include "nn/tensor/fusion.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "compute/internals.hpp"
#include "compute/shapes.hpp"
#include "compute/types.hpp"
#include "nn/kernels/sources.hpp"
#include "nn/tensor/target.hpp"
#include "nn/tensor/views.hpp"

namespace treadle::nn {
namespace {

using namespace compute;

/// Any device takes the arguments of so many.
constexpr std::size_t kMostLeaves = 10;

/// The pending tensors below one, and how often each is an operand there.
struct Census {
  explicit Census(const Tensor& root) { visit(root); }

  void visit(const Tensor& x) {
    const std::optional<Pending>& pending = x.data().pending;
    if (!pending) return;
    for (const Tensor& operand : pending->operands) {
      if (++uses[&operand.data()] > 1) continue;
      if (!operand.data().pending && (!operand.isSmallOnHost() || operand.size() != 1)) ++leaves;
      visit(operand);
      if (operand.data().pending) lowestFirst.push_back(&operand);
    }
  }

  std::unordered_map<const Tensor::Data*, std::int64_t> uses;
  std::vector<const Tensor*> lowestFirst;
  std::size_t leaves = 0;
};

std::optional<Scalar> numberIn(const Tensor& x) {
  if (!x.isSmallOnHost() || x.size() != 1 || x.dtype() == DType::UInt64) return std::nullopt;
  if (kindOf(x.dtype()) <= Kind::Integer) return x.integer();
  return workingOf(x.dtype()) == x.dtype() ? std::optional<Scalar>(x.number()) : std::nullopt;
}

Dims inverse(const Dims& order) {
  Dims axes = order;
  for (std::size_t axis = 0; axis < order.size(); ++axis) axes[order[axis]] = static_cast<std::int64_t>(axis);
  return axes;
}

}  // namespace

void detachShared(const Tensor& x) {
  while (true) {
    Census census(x);
    auto shared = std::ranges::find_if(
        census.lowestFirst, [&](const Tensor* each) { return each->holders() > census.uses[&each->data()]; });
    if (shared == census.lowestFirst.end()) {
      if (census.leaves <= kMostLeaves || census.lowestFirst.empty()) return;
      --shared;
    }
    std::ignore = (*shared)->array();
  }
}

Array evaluate(const Tensor& x) {
  detachShared(x);
  const Fusion fusion(x, std::nullopt);
  fusion.run();
  return fusion.out();
}

void evaluateInto(const Tensor& x, const Array& out) {
  if (out.size() == 0) return;
  // A head writes whole vectors of columns, and is not worth a kernel for each destination.
  if (const std::optional<Pending>& pending = x.data().pending; pending && pending->head != nullptr)
    std::ignore = x.array();
  detachShared(x);
  Fusion(x, out).run();
}

Fusion::Fusion(const Tensor& root, std::optional<Array> out) : out_(prepare(root, std::move(out))) {}

// `shape` is that of its user. A leaf may be used again beyond a reshape, and then it is another view.
std::size_t Fusion::add(const Tensor& x, const Dims& shape) {
  const Tensor::Data& data = x.data();
  if (const auto found = known_.find(&data); found != known_.end()) {
    const std::optional<std::size_t> place = terms_[found->second].place;
    if (!place || places_[*place].shape() == shape) return found->second;
  }
  Term term{.data = &data};
  if (data.pending) {
    for (const Tensor& operand : data.pending->operands) {
      const bool keepsShape = data.pending->reshapes || std::holds_alternative<Fold>(data.pending->work);
      term.operands.push_back(add(operand, keepsShape ? operand.shape() : data.shape));
      if (std::holds_alternative<Fold>(data.pending->work)) foldedLength_ = operand.extent(-1);
    }
    if (std::holds_alternative<std::shared_ptr<const Head>>(data.pending->work)) head_ = &data;
  } else if (term.number = numberIn(x); !term.number) {
    term.place = places_.size();
    places_.push_back(x.array().broadcast(shape));
  }
  terms_.push_back(std::move(term));
  return known_[&data] = terms_.size() - 1;
}

Array Fusion::prepare(const Tensor& root, std::optional<Array> out) {
  add(root, root.shape());
  domain_ = head_ != nullptr ? head_->shape : root.shape();
  if (foldedLength_) domain_[domain_.size() - 1] = *foldedLength_;
  for (Array& place : places_) {
    const bool isWhole = !foldedLength_ && place.size() == volume(domain_);
    place = isWhole ? reshape(Tensor(place), domain_).array() : place.broadcast(domain_);
  }

  if (out) places_.push_back(out->broadcast(domain_));
  const Dims order = chooseOrder();
  if (!out) {
    const std::optional<Pending>& pending = root.data().pending;
    const bool isNarrow = pending && pending->isNarrow && root.dtype() == DType::Float32;
    const Dims shape = head_ != nullptr ? domain_ : root.shape();
    const Array memory =
        allocate(select(shape, order), isNarrow ? DType::Float16 : root.dtype()).permuted(inverse(order));
    places_.push_back(memory.broadcast(domain_));
    out = shape == root.shape() ? memory : memory.reshaped(root.shape());
  }
  arrange(order);
  return *out;
}

// As the last place that has every element: the destination, if one is given.
Dims Fusion::chooseOrder() const {
  if (head_ != nullptr) return headIn(*head_).order();
  Dims order = axesBetween(0, std::ssize(domain_));
  for (const Array& place : std::views::reverse(places_)) {
    Dims moving;
    std::ranges::for_each(order, [&](std::int64_t axis) {
      if (domain_[axis] != 1) moving.append(axis);
    });
    const auto strideOf = [&](std::int64_t axis) { return std::abs(place.strides()[axis]); };
    if (std::ranges::any_of(moving, [&](std::int64_t axis) { return strideOf(axis) == 0; })) continue;
    std::ranges::sort(moving, std::greater(), strideOf);
    const std::int64_t* next = moving.begin();
    for (std::int64_t& axis : order) {
      if (domain_[axis] != 1) axis = *next++;
    }
    break;
  }
  return order;
}

void Fusion::arrange(const Dims& order) {
  const auto axisAt = [&](std::int64_t index) {
    Axis axis{.extent = domain_[index]};
    axis.strides.reserve(places_.size());
    for (const Array& place : places_) axis.strides.push_back(axis.extent == 1 ? 0 : place.strides()[index]);
    return axis;
  };
  const auto continues = [](const Axis& inner, const Axis& outer) {
    return std::ranges::equal(inner.strides, outer.strides,
                              [&](std::int64_t step, std::int64_t next) { return step * inner.extent == next; });
  };
  const auto takeInnermost = [&] {
    if (rows_.empty()) return Axis{.strides = std::vector<std::int64_t>(places_.size())};
    Axis axis = std::move(rows_.front());
    rows_.erase(rows_.begin());
    return axis;
  };

  std::optional<std::int64_t> fixed;
  if (foldedLength_) fixed = std::ssize(domain_) - 1;
  if (head_ != nullptr) fixed = order[order.size() - 1];
  for (const std::int64_t index : std::views::reverse(order)) {
    if (index == fixed || domain_[index] == 1) continue;
    if (Axis axis = axisAt(index); !rows_.empty() && continues(rows_.back(), axis)) {
      rows_.back().extent *= axis.extent;
    } else {
      rows_.push_back(std::move(axis));
    }
  }
  if (!fixed) {
    column_ = takeInnermost();
    return;
  }
  column_ = axisAt(*fixed);
  const bool isAcrossMemory = std::ranges::none_of(column_.strides, [](std::int64_t stride) { return stride == 1; });
  if (foldedLength_ && !rows_.empty() && rows_.front().extent >= target().lanes() &&
      (isAcrossMemory || column_.extent < target().lanes())) {
    depth_ = std::exchange(column_, takeInnermost());
  }
}

void Fusion::run() const {
  if (out_.size() == 0) return;
  const std::optional<Pending>& root = terms_.back().data->pending;
  const InLayer layer(root ? root->layer : target().layer, target().varies);
  if (head_ != nullptr) {
    headIn(*head_).launch(*this);
    return;
  }
  const bool sharesRows = foldedLength_ && !depth_;
  Kernel kernel(sharesRows ? "fold_rows" : "map", kernels::kFused);
  attachTo(kernel);
  if (sharesRows) {
    kernel.runGroups(rowCount(), target().lanes());
  } else {
    kernel.run(rowCount(), column_.extent);
  }
}

void Fusion::runAfter(const std::function<void(const Array&)>& write, bool converts) const {
  if (terms_.size() == 1 && (converts || out_.dtype() == head_->dtype)) {
    write(out_);
    return;
  }
  const Dims order = chooseOrder();
  const Array results = allocate(select(domain_, order), head_->dtype);
  write(results.permuted(inverse(order)));
  Kernel kernel("map", kernels::kFused);
  attachTo(kernel.memory("results", results));
  kernel.run(rowCount(), column_.extent);
}

bool Fusion::isInRuns() const {
  const auto isAligned = [&](std::size_t place) {
    const auto keepsRuns = [&](const Axis& axis) { return axis.strides[place] % kRunLanes == 0; };
    return column_.strides[place] == 1 && places_[place].offset() % kRunLanes == 0 &&
           memoryOf(places_[place]).alignment() == 16 && std::ranges::all_of(rows_, keepsRuns);
  };
  const auto suits = [&](std::size_t place) { return column_.strides[place] == 0 || isAligned(place); };
  return !foldedLength_ && column_.extent % kRunLanes == 0 && isAligned(places_.size() - 1) &&
         std::ranges::all_of(std::views::iota(std::size_t{0}, places_.size()), suits);
}

std::int64_t Fusion::rowCount() const {
  std::int64_t rows = 1;
  for (const Axis& axis : rows_) rows *= axis.extent;
  return rows;
}

}  // namespace treadle::nn
