#include "nn/tensor/formulas.hpp"

#include <algorithm>

#include "compute/require.hpp"
#include "compute/shapes.hpp"
#include "compute/types.hpp"
#include "nn/tensor/data.hpp"
#include "nn/tensor/fusion.hpp"
#include "nn/tensor/target.hpp"
#include "nn/tensor/views.hpp"

namespace treadle::nn {
namespace {

using namespace compute;

/// Longer chains would take long to compile.
constexpr std::int64_t kDeepest = 32;

std::int64_t lastOf(const Dims& shape) { return shape.empty() ? 1 : shape[shape.size() - 1]; }

/// Whether one kernel can compute the operand too, and each of its elements once.
bool canJoin(const Pending& whole, const Dims& shape, const Tensor& operand, const Pending& part) {
  if (part.depth >= kDeepest) return false;
  if (part.head != nullptr) {
    const bool isAlone = !whole.foldedLength && (whole.head == nullptr || whole.head == part.head);
    return isAlone && operand.size() == volume(shape);
  }
  if (!part.foldedLength) return operand.size() == volume(shape);
  if (whole.head != nullptr || whole.foldedLength.value_or(*part.foldedLength) != part.foldedLength) return false;
  const std::int64_t last = lastOf(shape);
  return (last == 1 || last == part.foldedLength) && operand.size() * last == volume(shape) * lastOf(operand.shape());
}

bool isNarrow(const Tensor& x) {
  const Tensor::Data& data = x.data();
  if (data.dtype != DType::Float32) return false;
  return data.pending ? data.pending->isNarrow : data.array && data.array->dtype() == DType::Float16;
}

Tensor defer(Pending pending, DType dtype, const Dims& shape) {
  requireSupport(target().properties(), dtype);
  require(kindOf(dtype) != Kind::Complex, "networks have no {}", dtype);
  const bool varies = std::ranges::any_of(pending.operands, &Tensor::varies);
  if (pending.layer.empty()) pending.layer = target().layer;
  const bool isHuge = std::ranges::any_of(pending.operands, [](const Tensor& x) { return x.data().isHuge; });
  return Tensor(std::make_shared<Tensor::Data>(Tensor::Data{.dtype = dtype,
                                                            .shape = checkLayout({dtype, shape}).shape,
                                                            .varies = varies,
                                                            .isHuge = isHuge && !varies,
                                                            .pending = std::move(pending)}));
}

Tensor arithmetic(const char* text, const Tensor& a, const Tensor& b) {
  require(a.dtype() == b.dtype(), "the operands are {} and {}, and must have one type", a.dtype(), b.dtype());
  return formula(text, a.dtype(), {a, b});
}

Tensor foldLast(Fold kind, const Tensor& x) {
  Pending pending{.work = kind, .operands = {x}, .foldedLength = x.extent(-1)};
  if (const std::optional<Pending>& part = x.data().pending) {
    if (part->head == nullptr && canJoin(pending, x.shape(), x, *part)) {
      pending.depth = part->depth + 1;
    } else {
      std::ignore = x.array();
    }
  }
  return defer(std::move(pending), x.dtype(), joined(part(x.shape(), 0, x.rank() - 1), {1}));
}

class Later final : public Head {
 public:
  Later(std::function<Tensor()> make, std::int64_t rank) : make_(std::move(make)), rank_(rank) {}

  [[nodiscard]] Dims order() const override { return axesBetween(0, rank_); }
  void launch(const Fusion& ending) const override {
    ending.runAfter([&](const Array& out) { evaluateInto(make_(), out); });
  }

 private:
  std::function<Tensor()> make_;
  std::int64_t rank_;
};

}  // namespace

bool needsFloat32(const Tensor& x) {
  return x.dtype() == DType::Float32 && (x.data().isHuge || (x.varies() && !isNarrow(x)));
}

// What was pending below may have been computed since.
const Tensor::Data* headBelow(const Tensor& x) {
  std::vector<const Tensor::Data*> reached{&x.data()};
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const std::optional<Pending>& pending = reached[next]->pending;
    if (!pending || pending->head == nullptr) continue;
    if (pending->operands.empty()) return reached[next];
    for (const Tensor& operand : pending->operands) {
      if (std::ranges::find(reached, &operand.data()) == reached.end()) reached.push_back(&operand.data());
    }
  }
  return nullptr;
}

const Head& headIn(const Tensor::Data& result) {
  return *std::get<std::shared_ptr<const Head>>(result.pending.value().work);
}

Tensor later(std::function<Tensor()> make, const Dims& shape, DType dtype) {
  return resultOf(std::make_shared<Later>(std::move(make), std::ssize(shape)), shape, dtype);
}

Tensor resultOf(std::shared_ptr<const Head> head, const Dims& shape, DType dtype) {
  const Head* address = head.get();
  const bool narrows = target().options.precision == Precision::Float16 && target().varies;
  Tensor result = defer({.work = std::move(head), .head = address, .isNarrow = narrows}, dtype, shape);
  result.data().varies = target().varies;
  return result;
}

Tensor formula(std::string text, DType dtype, std::vector<Tensor> operands) {
  Dims shape;
  for (const Tensor& operand : operands) shape = broadcastShapes(shape, operand.shape());
  Pending pending{.work = std::move(text), .operands = std::move(operands)};
  for (const Tensor& operand : pending.operands) {
    const std::optional<Pending>& part = operand.data().pending;
    if (!part) continue;
    if (!canJoin(pending, shape, operand, *part)) {
      std::ignore = operand.array();
      continue;
    }
    if (part->head != nullptr) {
      pending.head = part->head;
      pending.layer = part->layer;
    }
    if (part->foldedLength) pending.foldedLength = part->foldedLength;
    pending.depth = std::max(pending.depth, part->depth + 1);
  }
  pending.isNarrow =
      std::ranges::any_of(pending.operands, isNarrow) && std::ranges::none_of(pending.operands, needsFloat32);
  return defer(std::move(pending), dtype, shape);
}

Tensor bounded(Tensor x) {
  const bool narrows = target().options.precision == Precision::Float16 && target().hasTensorCores() && x.varies();
  if (std::optional<Pending>& pending = x.data().pending; pending && narrows) {
    pending->isNarrow = std::ranges::none_of(pending->operands, [](const Tensor& each) { return each.data().isHuge; });
  }
  return x;
}

Tensor cast(const Tensor& x, DType dtype) {
  if (x.dtype() == dtype) return x;
  if (x.isSmallOnHost() && kindOf(x.dtype()) <= Kind::Integer && x.dtype() != DType::UInt64 &&
      workingOf(dtype) == dtype)
    return fromIntegers(x.integers(), dtype, x.shape());
  const std::string value = convert(x.dtype(), dtype, "{0}");
  return formula(workingOf(dtype) == dtype ? value : decode(dtype, encode(dtype, value)), dtype, {x});
}

Tensor operator+(const Tensor& a, const Tensor& b) { return arithmetic("{0} + {1}", a, b); }
Tensor operator-(const Tensor& a, const Tensor& b) { return arithmetic("{0} - {1}", a, b); }
Tensor operator*(const Tensor& a, const Tensor& b) { return arithmetic("{0} * {1}", a, b); }

Tensor operator/(const Tensor& a, const Tensor& b) {
  return arithmetic(kindOf(a.dtype()) == Kind::Real ? "{0} / {1}" : "QUOTIENT({0}, {1})", a, b);
}

Tensor operator+(const Tensor& a, double b) {
  return formula("{0} + {1}", a.dtype(), {a, Tensor::scalar(b, workingOf(a.dtype()))});
}

Tensor operator*(const Tensor& a, double b) {
  return formula("{0} * {1}", a.dtype(), {a, Tensor::scalar(b, workingOf(a.dtype()))});
}

Tensor where(const Tensor& condition, const Tensor& a, const Tensor& b) {
  require(a.dtype() == b.dtype(), "the choices are {} and {}, and must have one type", a.dtype(), b.dtype());
  return formula("{0} ? {1} : {2}", a.dtype(), {condition, a, b});
}

Tensor fold(Fold kind, const Tensor& x, const Dims& axes) {
  Dims folded = checkAxes(axes, x.rank());
  std::ranges::sort(folded);
  if (folded.empty()) return x;
  // It may be squares, which leave float16's range early.
  if (std::optional<Pending>& pending = x.data().pending) pending->isNarrow = false;
  if (folded == Dims{x.rank() - 1}) return foldLast(kind, x);

  Dims kept;
  Dims shape = x.shape();
  for (std::int64_t axis = 0; axis < x.rank(); ++axis) {
    if (std::ranges::binary_search(folded, axis)) {
      shape[axis] = 1;
    } else {
      kept.append(axis);
    }
  }
  const Dims rows = joined(select(x.shape(), kept), {volume(select(x.shape(), folded))});
  const Tensor result = foldLast(kind, reshape(permute(x, joined(kept, folded)), rows));
  return reshape(result, shape);
}

}  // namespace treadle::nn
