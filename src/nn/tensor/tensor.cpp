#include "nn/tensor/tensor.hpp"

#include <algorithm>
#include <cmath>

#include "compute/require.hpp"
#include "compute/shapes.hpp"
#include "compute/tape.hpp"
#include "compute/types.hpp"
#include "nn/tensor/data.hpp"
#include "nn/tensor/fusion.hpp"
#include "nn/tensor/kernel.hpp"
#include "nn/tensor/target.hpp"

namespace treadle::nn {
namespace {

using namespace compute;

constexpr std::int64_t kMostOnHost = 64;
/// A CPU reads constants of this size where they are. Commands on such memory wait, so smaller ones are copied.
constexpr std::size_t kSharedBytes = std::size_t{1} << 18;

/// Calls `use` with a value of the host's type.
template <typename Use>
void withType(DType dtype, const Use& use) {
  const auto tryEach = [&](auto... values) {
    return ((dtypeOf<decltype(values)>() == dtype && (use(values), true)) || ...);
  };
  require(tryEach(bool{}, std::int8_t{}, std::int16_t{}, std::int32_t{}, std::int64_t{}, std::uint8_t{},
                  std::uint16_t{}, std::uint32_t{}, std::uint64_t{}, float{}, double{}),
          "no parameter can be {}", dtype);
}

template <typename To>
std::vector<To> converted(const Tensor& x) {
  if (workingOf(x.dtype()) != x.dtype()) return converted<To>(cast(x, DType::Float32));
  std::vector<To> result(x.size());
  withType(x.dtype(), [&]<typename From>(From) {
    // Files may have any byte for true.
    using Stored = std::conditional_t<std::is_same_v<From, bool>, std::uint8_t, From>;
    const std::span values(reinterpret_cast<const Stored*>(x.values().bytes().data()), result.size());
    std::ranges::transform(values, result.begin(), [](From value) { return static_cast<To>(value); });
  });
  return result;
}

template <typename From>
Constant constantOf(const std::vector<From>& values, DType dtype, const Dims& shape) {
  Constant result(dtype, shape);
  withType(dtype, [&]<typename To>(To) {
    std::ranges::transform(values, reinterpret_cast<To*>(result.bytes().data()),
                           [](From value) { return static_cast<To>(value); });
  });
  return result;
}

bool isHuge(const Constant& values) {
  constexpr float kLargestHalf = 65504;
  const DType dtype = values.dtype();
  if (target().options.precision != Precision::Float16 || sizeOf(dtype) < 4 || kindOf(dtype) == Kind::Complex)
    return false;
  bool isFound = false;
  withType(dtype, [&]<typename T>(T) {
    const std::span numbers(reinterpret_cast<const T*>(values.bytes().data()), volume(values.shape()));
    isFound = std::ranges::any_of(numbers, [](T value) { return std::abs(static_cast<float>(value)) > kLargestHalf; });
  });
  return isFound;
}

Array toDevice(const Constant& values) {
  const Tape::Pause pause;
  const Layout layout{values.dtype(), values.shape()};
  if (target().properties().sharesMemory && values.bytes().size() >= kSharedBytes) {
    const void* start = values.bytes().data();
    return Array::wrap(start, layout, target().device, values.storage());
  }
  return Array::upload(values.bytes().data(), layout, target().device);
}

}  // namespace

Tensor::Tensor(Constant values)
    : Tensor(std::make_shared<Data>(Data{.dtype = values.dtype(),
                                         .shape = values.shape(),
                                         .hasNibbles = values.hasNibbles,
                                         .isHuge = isHuge(values),
                                         .values = values})) {}

Tensor::Tensor(const Array& array)
    : Tensor(std::make_shared<Data>(
          Data{.dtype = array.dtype(), .shape = array.shape(), .varies = target().varies, .array = array})) {}

Tensor Tensor::scalar(double value, DType dtype) {
  if (workingOf(dtype) != dtype) return cast(scalar(value, DType::Float32), dtype);
  return Tensor(constantOf(std::vector{value}, dtype, {}));
}

DType Tensor::dtype() const { return data_->dtype; }
const Dims& Tensor::shape() const { return data_->shape; }
std::int64_t Tensor::rank() const { return std::ssize(shape()); }
std::int64_t Tensor::size() const { return volume(shape()); }
std::int64_t Tensor::extent(std::int64_t axis) const { return shape()[checkAxis(axis, rank())]; }
bool Tensor::varies() const { return data_->varies; }
bool Tensor::hasNibbles() const { return data_->hasNibbles; }
bool Tensor::isSmallOnHost() const { return data_->values && !varies() && size() <= kMostOnHost; }

const Array& Tensor::array() const {
  if (data_->array) return *data_->array;
  if (data_->pending) {
    std::optional<Tape::Pause> pause;
    if (!varies()) pause.emplace();
    data_->array = evaluate(*this);
    if (data_->pending->notify) data_->pending->notify(data_->pending->layer, *data_->array);
    data_->pending.reset();
    return *data_->array;
  }
  if (!data_->values) throw std::logic_error("the elements of a constant were let go");
  data_->array = toDevice(*data_->values);
  if (!isSmallOnHost()) data_->values.reset();
  return *data_->array;
}

void Tensor::whenStored(Notify notify) const {
  if (data_->array) notify({}, *data_->array);
  if (data_->pending && !data_->pending->notify) data_->pending->notify = std::move(notify);
}

const Constant& Tensor::values() const {
  if (data_->values) return *data_->values;
  if (varies()) Tape::spoil();
  const Array source = array().dtype() == dtype() ? array() : copyOf(*this);
  const Tape::Pause pause;
  Constant values(dtype(), shape());
  source.read(values.bytes().data());
  return data_->values.emplace(std::move(values));
}

std::vector<std::int64_t> Tensor::integers() const {
  require(kindOf(dtype()) <= Kind::Integer, "a tensor of {} stands where integers are needed", dtype());
  return converted<std::int64_t>(*this);
}

std::vector<double> Tensor::numbers() const { return converted<double>(*this); }

std::int64_t Tensor::integer() const {
  require(size() == 1, "a tensor of the shape {} stands where one integer is needed", shape());
  return integers().front();
}

double Tensor::number() const {
  require(size() == 1, "a tensor of the shape {} stands where one number is needed", shape());
  return numbers().front();
}

Tensor fromIntegers(const std::vector<std::int64_t>& values, DType dtype, const Dims& shape) {
  return Tensor(constantOf(values, dtype, shape));
}

}  // namespace treadle::nn
