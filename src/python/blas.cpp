// matmul, and the module treadle.blas.
#include "treadle/blas.hpp"

#include <fmt/format.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/string_view.h>

#include <functional>

#include "compute/names.hpp"
#include "python/bindings.hpp"

namespace treadle::python {
namespace {

using namespace blas;
using compute::named;
using Pair = std::array<std::int64_t, 2>;

/// A Matrix whose elements are not on a device yet, since the routine decides which that is.
struct Described {
  nb::object elements;
  std::function<Matrix(const Array&)> describe = [](const Array& array) { return Matrix(array); };

  template <typename... Arguments>
  [[nodiscard]] Described then(Matrix (Matrix::*step)(Arguments...) const, Arguments... arguments) const {
    return {elements, [=, before = describe](const Array& array) { return (before(array).*step)(arguments...); }};
  }
};

class MatrixLike : public nb::object {
  NB_OBJECT_DEFAULT(MatrixLike, object, "treadle.blas.Matrix | treadle.Array | ArrayLike", isAnything)
};

Described described(nb::handle given) {
  return nb::isinstance<Described>(given) ? nb::cast<Described>(given) : Described{nb::borrow(given)};
}

Triangle toTriangle(std::string_view name) { return named<Triangle>(name, {"upper", "lower"}); }

/// The operands of one routine, on one device.
class Call {
 public:
  Call(nb::handle out, nb::handle first, nb::handle second = nb::none())
      : device_(deviceFor(described(out).elements, {described(first).elements, described(second).elements})) {}

  [[nodiscard]] Array in(nb::handle given) const { return toArray(given, device_); }
  [[nodiscard]] Matrix matrix(nb::handle given) const {
    return described(given).describe(in(described(given).elements));
  }
  Array out(nb::handle given) { return outputs_.emplace_back(given, device_).array(); }
  Matrix outMatrix(nb::handle given) { return described(given).describe(out(described(given).elements)); }

  void run(auto routine, const auto&... arguments) const {
    withoutGil([&] { routine(arguments...); });
    for (const Output& output : outputs_) static_cast<void>(output.finish());
  }

 private:
  Device device_;
  std::vector<Output> outputs_;
};

Anything multiply(nb::handle first, nb::handle second, nb::handle out) {
  const Device device = deviceFor(out, {first, second});
  const Array a = toArray(first, device);
  const Array b = toArray(second, device);
  return produce(out, device, [&](const std::optional<Array>& target) { return matmul(a, b, target); });
}

void bindMatmul(nb::module_& module, ArrayClass& array) {
  module.def(
      "matmul", [](const ArrayLike& a, const ArrayLike& b, const Anything& out) { return multiply(a, b, out); }, "a"_a,
      "b"_a, "out"_a = nb::none());
  using Self = const nb::handle_t<Array>&;
  defineOperator(array, "matmul", [](Self self, const ArrayLike& other) { return multiply(self, other, nb::none()); });
  defineOperator(array, "rmatmul", [](Self self, const ArrayLike& other) { return multiply(other, self, nb::none()); });
  defineOperator(array, "imatmul", [](Self self, const ArrayLike& other) { return multiply(self, other, self); });
}

void bindMatrix(nb::module_& module) {
  const auto banded = [](const ArrayLike& bands, std::int64_t columns, std::int64_t lower) {
    return Described{bands, [=](const Array& array) { return Matrix::banded(array, columns, lower); }};
  };
  const auto packed = [](const ArrayLike& elements, std::string_view name) {
    return Described{elements,
                     [triangle = toTriangle(name)](const Array& array) { return Matrix::packed(array, triangle); }};
  };
  const auto triangular = [](const Described& self, std::string_view name, bool isUnit) {
    return self.then(&Matrix::triangular, toTriangle(name), isUnit ? Diagonal::Unit : Diagonal::Stored);
  };
  const auto mirrored = [](auto step) {
    return [=](const Described& self, std::string_view name) { return self.then(step, toTriangle(name)); };
  };
  nb::class_<Described>(module, "Matrix", "How a routine takes an array. A triangle is 'upper' or 'lower'.")
      .def(
          "__init__", [](Described* self, const ArrayLike& elements) { new (self) Described{elements}; }, "elements"_a)
      .def_static("banded", banded, "bands"_a, "columns"_a, "lower"_a, "Element (i, j) is bands[i, lower + j - i].")
      .def_static("packed", packed, "elements"_a, "triangle"_a, "The rows of a triangle, one after another.")
      .def("triangular", triangular, "triangle"_a, "unit"_a = false)
      .def("symmetric", mirrored(&Matrix::symmetric), "triangle"_a)
      .def("hermitian", mirrored(&Matrix::hermitian), "triangle"_a)
      .def("conj", [](const Described& self) { return self.then(&Matrix::conjugated); })
      .def_prop_ro("T", [](const Described& self) { return self.then(&Matrix::transposed); })
      .def_prop_ro("H", [](const Described& self) { return self.then(&Matrix::adjoint); });
}

void bindReductions(nb::module_& module) {
  for (const auto& [name, routine] : {std::pair("dot", &dot), std::pair("dotc", &dotc)}) {
    const auto run = [routine](const ArrayLike& first, const ArrayLike& second, const Anything& out) {
      const Device device = deviceFor(out, {first, second});
      return produce(out, device, std::bind_front(routine, toArray(first, device), toArray(second, device)));
    };
    module.def(name, run, "x"_a, "y"_a, "out"_a = nb::none());
  }
  for (const auto& [name, routine] :
       {std::pair("nrm2", &nrm2), std::pair("asum", &asum), std::pair("sum", &sum), std::pair("amax", &amax),
        std::pair("amin", &amin), std::pair("max", &max), std::pair("min", &min)}) {
    const auto run = [routine](const ArrayLike& x, const Anything& out) {
      const Device device = deviceFor(out, {x});
      return produce(out, device, std::bind_front(routine, toArray(x, device)));
    };
    module.def(name, run, "x"_a, "out"_a = nb::none());
  }
}

using In = const ArrayLike&;
using Out = const Anything&;
using Factor = const Number&;
using AnyMatrix = const MatrixLike&;

void bindLevel1(nb::module_& module) {
  const auto swapVectors = [](Out x, Out y) {
    Call call(x, y);
    call.run(blas::swap, call.out(x), call.out(y));
  };
  const auto scaleVector = [](Factor alpha, Out x) {
    Call call(x, x);
    call.run(scal, toScalar(alpha), call.out(x));
  };
  const auto addVector = [](Factor alpha, In x, Out y) {
    Call call(y, x);
    call.run(axpy, toScalar(alpha), call.in(x), call.out(y));
  };
  const auto multiplyElements = [](Factor alpha, In x, In y, Factor beta, Out z) {
    Call call(z, x, y);
    call.run(had, toScalar(alpha), call.in(x), call.in(y), toScalar(beta), call.out(z));
  };
  const auto findRotation = [](Out a, Out b, Out c, Out s) {
    Call call(a, b);
    call.run(rotg, call.out(a), call.out(b), call.out(c), call.out(s));
  };
  const auto rotate = [](Out x, Out y, double c, Factor s) {
    Call call(x, y);
    call.run(rot, call.out(x), call.out(y), c, toScalar(s));
  };
  const auto findModified = [](Out d1, Out d2, Out x1, In y1, Out parameters) {
    Call call(parameters, d1);
    call.run(rotmg, call.out(d1), call.out(d2), call.out(x1), call.in(y1), call.out(parameters));
  };
  const auto rotateModified = [](Out x, Out y, In parameters) {
    Call call(x, y);
    call.run(rotm, call.out(x), call.out(y), call.in(parameters));
  };
  module.def("swap", swapVectors, "x"_a, "y"_a);
  module.def("scal", scaleVector, "alpha"_a, "x"_a, "x *= alpha");
  module.def("axpy", addVector, "alpha"_a, "x"_a, "y"_a, "y += alpha * x");
  module.def("had", multiplyElements, "alpha"_a, "x"_a, "y"_a, "beta"_a, "z"_a, "z = alpha * x * y + beta * z");
  module.def("rotg", findRotation, "a"_a, "b"_a, "c"_a, "s"_a, "Each is an array of one element.");
  module.def("rot", rotate, "x"_a, "y"_a, "c"_a, "s"_a);
  module.def("rotmg", findModified, "d1"_a, "d2"_a, "x1"_a, "y1"_a, "parameters"_a);
  module.def("rotm", rotateModified, "x"_a, "y"_a, "parameters"_a);
}

void bindLevel2(nb::module_& module) {
  const auto multiplyVector = [](Factor alpha, AnyMatrix a, In x, Factor beta, Out y) {
    Call call(y, a, x);
    call.run(gemv, toScalar(alpha), call.matrix(a), call.in(x), toScalar(beta), call.out(y));
  };
  module.def("gemv", multiplyVector, "alpha"_a, "a"_a, "x"_a, "beta"_a, "y"_a, "y = alpha * a @ x + beta * y");
  for (const auto& [name, routine] : {std::pair("trmv", &trmv), std::pair("trsv", &trsv)}) {
    const auto run = [routine](AnyMatrix a, Out x) {
      Call call(x, a);
      call.run(routine, call.matrix(a), call.out(x));
    };
    module.def(name, run, "a"_a, "x"_a);
  }
  for (const auto& [name, routine] : {std::pair("ger", &ger), std::pair("gerc", &gerc), std::pair("syr2", &syr2)}) {
    const auto run = [routine](Factor alpha, In x, In y, AnyMatrix a) {
      Call call(a, x, y);
      call.run(routine, toScalar(alpha), call.in(x), call.in(y), call.outMatrix(a));
    };
    module.def(name, run, "alpha"_a, "x"_a, "y"_a, "a"_a);
  }
  const auto updateMirrored = [](Factor alpha, In x, AnyMatrix a) {
    Call call(a, x);
    call.run(syr, toScalar(alpha), call.in(x), call.outMatrix(a));
  };
  module.def("syr", updateMirrored, "alpha"_a, "x"_a, "a"_a);
}

void bindLevel3(nb::module_& module) {
  const auto multiplyMatrices = [](Factor alpha, AnyMatrix a, AnyMatrix b, Factor beta, Out c, In bias,
                                   std::string_view activation, bool tf32) {
    Call call(c, a, b);
    const Epilogue epilogue{bias.is_none() ? std::nullopt : std::optional(call.in(bias)),
                            named<Activation>(activation, {"none", "relu", "sigmoid", "tanh", "gelu", "silu"})};
    call.run([&](const auto&... operands) { gemm(operands..., epilogue, tf32 ? Precision::Tf32 : Precision::Full); },
             toScalar(alpha), call.matrix(a), call.matrix(b), toScalar(beta), call.out(c));
  };
  const auto updateByOne = [](Factor alpha, AnyMatrix a, Factor beta, AnyMatrix c) {
    Call call(c, a);
    call.run(syrk, toScalar(alpha), call.matrix(a), toScalar(beta), call.outMatrix(c));
  };
  const auto updateByTwo = [](Factor alpha, AnyMatrix a, AnyMatrix b, Factor beta, AnyMatrix c) {
    Call call(c, a, b);
    call.run(syr2k, toScalar(alpha), call.matrix(a), call.matrix(b), toScalar(beta), call.outMatrix(c));
  };
  module.def(
      "gemm", multiplyMatrices, "alpha"_a, "a"_a, "b"_a, "beta"_a, "c"_a, nb::kw_only(), "bias"_a = nb::none(),
      "activation"_a = "none", "tf32"_a = false,
      "c = activation(alpha * a @ b + beta * c + bias). With tf32, a GPU may round factors of float32 to 11 bits.");
  module.def("syrk", updateByOne, "alpha"_a, "a"_a, "beta"_a, "c"_a);
  module.def("syr2k", updateByTwo, "alpha"_a, "a"_a, "b"_a, "beta"_a, "c"_a);
  for (const auto& [name, routine] : {std::pair("trmm", &trmm), std::pair("trsm", &trsm)}) {
    const auto run = [routine](std::string_view side, Factor alpha, AnyMatrix a, Out b) {
      Call call(b, a);
      call.run(routine, named<Side>(side, {"left", "right"}), toScalar(alpha), call.matrix(a), call.out(b));
    };
    module.def(name, run, "side"_a, "alpha"_a, "a"_a, "b"_a, "The side is 'left' or 'right'.");
  }
}

void bindConvolution(nb::module_& module) {
  const auto makeWindow = [](Window* self, const Pair& padding, const Pair& stride, const Pair& dilation, bool flips) {
    new (self) Window{padding, stride, dilation, flips};
  };
  nb::class_<Window>(module, "Window", "How a window moves over an image. The first of each pair is for the height.")
      .def("__init__", makeWindow, "padding"_a = nb::make_tuple(0, 0), "stride"_a = nb::make_tuple(1, 1),
           "dilation"_a = nb::make_tuple(1, 1), "flips"_a = false)
      .def("places", &Window::places, "axis"_a, "extent"_a, "size"_a);
  for (const auto& [name, routine] : {std::pair("im2col", &im2col), std::pair("col2im", &col2im)}) {
    const auto run = [routine](In x, const Window& window, Out out) {
      Call call(out, x);
      call.run(routine, call.in(x), window, call.out(out));
    };
    module.def(name, run, "x"_a, "window"_a, "out"_a);
  }
  const auto convolve = [](In images, In kernels, const Window& window, Out out) {
    Call call(out, images, kernels);
    call.run(convgemm, call.in(images), call.in(kernels), window, call.out(out));
  };
  module.def("convgemm", convolve, "images"_a, "kernels"_a, "window"_a, "out"_a);
}

}  // namespace

void bindBlas(nb::module_& module, ArrayClass& array) {
  bindMatmul(module, array);
  nb::module_ routines = module.def_submodule("blas", "BLAS on arrays, as in include/treadle/blas.hpp.");
  bindMatrix(routines);
  bindReductions(routines);
  bindLevel1(routines);
  bindLevel2(routines);
  bindLevel3(routines);
  bindConvolution(routines);
}

}  // namespace treadle::python
