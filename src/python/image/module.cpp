// The module treadle.image, and its conversions of arguments.
#include "python/bindings.hpp"
#include "python/image/parameters.hpp"

namespace treadle::python {
namespace {

using compute::require;
using image::Chain;
using HostNumbers = nb::ndarray<const double, nb::c_contig>;

HostNumbers toHostNumbers(nb::handle given) {
  return nb::cast<HostNumbers>(numpy().attr("ascontiguousarray")(given, "float64"));
}

}  // namespace

void ImageCall::notice(const nb::object& given) {
  const bool isChain = nb::isinstance<Chain>(given);
  isLazy_ = isLazy_ || isChain;
  // A class, such as a type of elements, has the methods of its instances.
  if (device_ || given.is_type()) return;
  device_ = isChain ? nb::cast<const Chain&>(given).device() : deviceAmong({given});
}

Device ImageCall::device() const { return device_ && !deviceAmong({out_}) ? *device_ : deviceFor(out_, {}); }

Chain ImageCall::chain(nb::handle given) {
  Chain image = nb::isinstance<Chain>(given) ? nb::cast<const Chain&>(given) : Chain(toArray(given, device()));
  hasBatch_ = hasBatch_ || image.shape().size() == 4;
  return image;
}

Anything ImageCall::finish(const Chain& result, nb::handle mask) {
  const image::Mask chosen = Parameter<image::Mask>::from(mask, *this);
  if (out_.is_none()) {
    const Chain last = chosen ? withoutGil([&] { return image::masked(result, *chosen); }) : result;
    return nb::borrow<Anything>(isLazy_ ? nb::cast(last) : nb::cast(withoutGil([&] { return last.run(); })));
  }
  const Output output(out_, result.device());
  withoutGil([&] { chosen ? result.into(output.array(), *chosen) : result.into(output.array()); });
  return output.finish();
}

std::vector<Chain> Parameter<std::vector<Chain>>::from(const Given& given, ImageCall& call) {
  std::vector<Chain> images;
  images.reserve(given.size());
  for (const ImageLike& each : given) images.push_back(call.chain(each));
  return images;
}

image::Operand Parameter<image::Operand>::from(nb::handle given, ImageCall& call) {
  const bool isOurs = nb::isinstance<Chain>(given) || nb::isinstance<Array>(given);
  if (isOurs || toIndex(numpy().attr("ndim")(given)) >= 2) return call.chain(given);
  return Parameter<image::Values>::from(given, call);
}

image::Matrix Parameter<image::Matrix>::from(nb::handle given, ImageCall& call) {
  const HostNumbers numbers = toHostNumbers(given);
  require(numbers.ndim() <= 2 && numbers.size() <= image::kMaxElements, "a matrix has two axes, not {}",
          numbers.ndim());
  // As in OpenCV, one axis is a column.
  const int width = numbers.ndim() == 2 ? static_cast<int>(numbers.shape(1)) : 1;
  return {{width, static_cast<int>(numbers.shape(0))}, Parameter<std::vector<double>>::from(given, call)};
}

std::vector<double> Parameter<std::vector<double>>::from(nb::handle given, ImageCall& /*call*/) {
  require(!given.is_none() && !nb::isinstance<nb::str>(given), "numbers are needed, not {}",
          given.is_none() ? "None" : "text");
  if (PyFloat_Check(given.ptr()) != 0) return {nb::cast<double>(given)};
  const HostNumbers numbers = toHostNumbers(given);
  return {numbers.data(), numbers.data() + numbers.size()};
}

image::Depth Parameter<image::Depth>::from(nb::handle given, ImageCall& /*call*/) {
  if (given.is_none()) return std::nullopt;
  if (given.is_type() || PyIndex_Check(given.ptr()) == 0) return toDType(given);
  require(toIndex(given) == -1, "a depth is a type such as 'int16', or -1 for that of the source, not {}",
          toIndex(given));
  return std::nullopt;
}

void bindImage(nb::module_& parent) {
  nb::module_ module = parent.def_submodule("image", "OpenCV's operations, on height x width x channel arrays.");
  const auto run = [](const Chain& self, const Anything& out) { return ImageCall(out).finish(self); };
  nb::class_<Chain>(module, "Chain", "Operations that have not run yet. Those that are given one return one.")
      .def("run", run, "out"_a = nb::none())
      .def_prop_ro("shape", [](const Chain& self) { return toTuple(self.shape()); })
      .def_prop_ro("dtype", [](const Chain& self) { return nb::borrow<Anything>(toNumpy(self.dtype())); });
  const auto start = [](const ImageLike& x) {
    ImageCall call;
    call.notice(x);
    return call.chain(x);
  };
  module.def("chain", start, "src"_a, "Starts operations that will run as one kernel.");
  bindPointOperations(module);
  bindFilters(module);
  bindAnalysis(module);
}

}  // namespace treadle::python
