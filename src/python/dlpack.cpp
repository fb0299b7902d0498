// Lends arrays to other libraries. operands.cpp borrows theirs.
#include <fmt/format.h>
#include <nanobind/stl/pair.h>

#include "python/bindings.hpp"

namespace treadle::python {
namespace {

using Pair = std::pair<int, int>;

constexpr Pair kHost{nb::device::cpu::value, 0};

Pair placeOf(const Array& x) {
  if (const std::optional<int> ordinal = x.device().cudaOrdinal()) return {nb::device::cuda::value, *ordinal};
  return x.device().sharesMemory() ? kHost : Pair{nb::device::opencl::value, 0};
}

bool sharesThroughSvm(const Array& x) {
  try {
    withoutGil([&] { return x.share(); });
    return true;
  } catch (const std::invalid_argument&) {
    return false;
  }
}

template <typename... Access>
nb::object lend(const Array& x, Pair place) {
  const nb::object owner = nb::cast(x, nb::rv_policy::copy);
  const std::vector<std::size_t> shape(x.shape().begin(), x.shape().end());
  const auto [kind, ordinal] = place;
  void* data = withoutGil([&] { return x.share(); });
  return nb::ndarray<nb::array_api, Access...>(data, x.rank(), shape.data(), owner, x.strides().begin(),
                                               toDlpack(x.dtype()), kind, ordinal)
      .cast();
}

Anything toCapsule(const Array& given, std::optional<std::int64_t> stream, std::optional<Pair> version,
                   std::optional<Pair> place, std::optional<bool> copies) {
  const bool isOfOpenCl = placeOf(given).first == nb::device::opencl::value;
  const bool isInSvm = isOfOpenCl && place == kHost && copies == false && sharesThroughSvm(given);
  const bool moves = !isInSvm && place && place != placeOf(given);
  if (moves ? place != kHost || copies == false : isOfOpenCl && !isInSvm) {
    throw nb::buffer_error(
        fmt::format("an array on '{}' can only be copied to the host", given.device().name()).c_str());
  }
  if (moves) return nb::borrow<Anything>(copyToNumpy(given).attr("__dlpack__")("max_version"_a = version));
  const Array x = withoutGil([&] {
    Array lent = copies == true ? astype(given, given.dtype()) : given;
    // -1 asks for no order. Any stream but the default one, which is 1, may run beside that.
    if (lent.device().cudaOrdinal() && stream != -1 &&
        (stream.value_or(1) != 1 || lent.device() != Device::ofCudaOrdinal(*lent.device().cudaOrdinal()))) {
      lent.device().synchronize();
    }
    return lent;
  });
  const Pair there = isInSvm ? kHost : placeOf(x);
  const nb::object tensor = x.isWritable() ? lend(x, there) : lend<nb::ro>(x, there);
  return nb::borrow<Anything>(tensor.attr("__dlpack__")("max_version"_a = version));
}

}  // namespace

void bindDlpack(nb::module_& module, ArrayClass& array) {
  array.def("__dlpack__", toCapsule, nb::kw_only(), "stream"_a = nb::none(), "max_version"_a = nb::none(),
            "dl_device"_a = nb::none(), "copy"_a = nb::none());
  array.def("__dlpack_device__", placeOf);
  module.def(
      "from_dlpack", [](const Anything& given) { return toArray(given, deviceFor(given, {})); }, "x"_a,
      "The same memory, on the device that has it.");
}

}  // namespace treadle::python
