// How Python gives each type of parameter that the operations on images have.
#pragma once

#include <nanobind/stl/array.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string_view.h>

#include "compute/require.hpp"
#include "image/names.hpp"
#include "python/image/signature.hpp"
#include "python/operands.hpp"

namespace treadle::python {

class ImageLike : public nb::object {
  NB_OBJECT_DEFAULT(ImageLike, object, "treadle.image.Chain | treadle.Array | ArrayLike", isAnything)
};

class NumbersLike : public nb::object {
  NB_OBJECT_DEFAULT(NumbersLike, object, "ArrayLike", isAnything)
};

class DepthLike : public nb::object {
  NB_OBJECT_DEFAULT(DepthLike, object, "DTypeLike | int", isAnything)
};

using IntPair = std::pair<int, int>;

/// What the arguments of one call have in common.
class ImageCall {
 public:
  explicit ImageCall(nb::handle out = Py_None) : out_(out) {}

  /// Each argument is shown here before any is converted.
  void notice(const nb::object& given);
  void notice(const std::vector<ImageLike>& given) {
    for (const ImageLike& each : given) notice(each);
  }
  template <typename T>
    requires(!std::derived_from<T, nb::object>)
  void notice(const T& /*given*/) {}

  [[nodiscard]] Device device() const;
  [[nodiscard]] bool hasBatch() const { return hasBatch_; }
  [[nodiscard]] bool isLazy() const { return isLazy_; }

  image::Chain chain(nb::handle given);
  /// Runs it, unless the call is lazy and has no `out`.
  Anything finish(const image::Chain& result, nb::handle mask = nb::none());

 private:
  nb::handle out_;
  std::optional<Device> device_;
  bool isLazy_ = false;  ///< A Chain was given, and so one is returned.
  bool hasBatch_ = false;
};

template <typename T>
struct Parameter {
  static T from(T given, ImageCall& /*call*/) { return given; }
  using Given = T;
};

template <image::Named Enum>
struct Parameter<Enum> {
  using Given = std::string_view;
  static Enum from(Given name, ImageCall& /*call*/) { return image::named<Enum>(name); }
};

template <typename T>
  requires std::same_as<T, image::Size> || std::same_as<T, image::Point>
struct Parameter<T> {
  using Given = IntPair;
  static T from(Given given, ImageCall& /*call*/) { return {given.first, given.second}; }
};

template <>
struct Parameter<image::Chain> {
  using Given = ImageLike;
  static image::Chain from(nb::handle given, ImageCall& call) { return call.chain(given); }
};

template <>
struct Parameter<std::vector<image::Chain>> {
  using Given = std::vector<ImageLike>;
  static std::vector<image::Chain> from(const Given& given, ImageCall& call);
};

template <>
struct Parameter<Array> {
  using Given = ArrayLike;
  static Array from(nb::handle given, ImageCall& call) { return toArray(given, call.device()); }
};

template <>
struct Parameter<image::Operand> {
  using Given = ImageLike;
  static image::Operand from(nb::handle given, ImageCall& call);
};

template <>
struct Parameter<image::Matrix> {
  using Given = NumbersLike;
  static image::Matrix from(nb::handle given, ImageCall& call);
};

template <>
struct Parameter<std::vector<double>> {
  using Given = NumbersLike;
  static std::vector<double> from(nb::handle given, ImageCall& call);
};

template <>
struct Parameter<image::Values> {
  using Given = NumbersLike;
  static image::Values from(nb::handle given, ImageCall& call) {
    return image::Values(Parameter<std::vector<double>>::from(given, call));
  }
};

/// OpenCV's -1 means what None does.
template <>
struct Parameter<image::Depth> {
  using Given = DepthLike;
  static image::Depth from(nb::handle given, ImageCall& call);
};

template <typename T>
  requires std::derived_from<typename Parameter<T>::Given, nb::object>
struct Parameter<std::optional<T>> {
  using Given = Parameter<T>::Given;
  static std::optional<T> from(nb::handle given, ImageCall& call) {
    return given.is_none() ? std::optional<T>() : Parameter<T>::from(given, call);
  }
};

template <typename T>
using ParameterOf = Parameter<std::remove_cvref_t<T>>;

template <typename Result, typename... Parameters>
auto argumentsFor(ImageCall& call, Result (* /*function*/)(Parameters...),
                  const typename ParameterOf<Parameters>::Given&... given) {
  (call.notice(given), ...);
  return std::tuple<std::remove_cvref_t<Parameters>...>{ParameterOf<Parameters>::from(given, call)...};
}

/// For a function that gives an image, of arguments that are not lazy.
Array runAtOnce(auto* function, const auto& arguments) {
  const auto operation = [&]() -> Array { return std::apply(function, arguments); };
  return withoutGil([&] { return ImageSignature(function, arguments).run(operation); });
}

template <typename Result, typename... Parameters>
Result invoke(ImageCall& call, Result (*function)(Parameters...),
              const typename ParameterOf<Parameters>::Given&... given) {
  const auto arguments = argumentsFor(call, function, given...);
  if constexpr (std::same_as<Result, Array>) {
    if (!call.isLazy()) return runAtOnce(function, arguments);
  }
  return withoutGil([&] { return std::apply(function, arguments); });
}

/// For a function that gives an image. It gains the keywords `mask` and `out`.
template <typename... Parameters>
void defineImage(nb::module_& module, const char* name, image::Chain (*function)(Parameters...), const auto&... names) {
  const auto run = [function](const ParameterOf<Parameters>::Given&... given, const ImageLike& mask,
                              const Anything& out) {
    ImageCall call(out);
    call.notice(mask);
    const auto arguments = argumentsFor(call, function, given...);
    if (!call.isLazy() && mask.is_none() && out.is_none())
      return nb::borrow<Anything>(nb::cast(runAtOnce(function, arguments)));
    return call.finish(withoutGil([&] { return std::apply(function, arguments); }), mask);
  };
  module.def(name, run, names..., nb::kw_only(), "mask"_a = nb::none(), "out"_a = nb::none());
}

/// For any other. `present` makes Python's result of the function's, and of the call.
template <typename Result, typename... Parameters>
void defineWith(nb::module_& module, const char* name, Result (*function)(Parameters...), auto present,
                const auto&... names) {
  const auto run = [function, present](const ParameterOf<Parameters>::Given&... given) {
    ImageCall call;
    return nb::borrow<Anything>(nb::cast(present(invoke(call, function, given...), call)));
  };
  module.def(name, run, names...);
}

inline constexpr auto kAsItIs = [](const auto& result, ImageCall& /*call*/) { return result; };

/// Presents a list for a batch, and otherwise its one element.
auto forEach(auto presentOne) {
  return [presentOne](const auto& results, ImageCall& call) -> nb::object {
    nb::list all;
    for (const auto& result : results) all.append(presentOne(result));
    return call.hasBatch() ? nb::object(all) : all[0];
  };
}

void bindPointOperations(nb::module_& module);
void bindFilters(nb::module_& module);
void bindAnalysis(nb::module_& module);

}  // namespace treadle::python
