#include "compiler/math/evaluate.hpp"

#include <fmt/format.h>

#include "compiler/math/limits.hpp"

namespace treadle::test {
namespace {

constexpr std::size_t kGroupSize = 64;

constexpr const char* kKernel = R"(
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void evaluate(global const {real}* xs, global const {real}* ys, global const {real}* zs, global const int* ns,
                     global {real}* values, global {real}* reals, global int* integers) {{
  local {real}16 localReals[{groupSize}];
  local int16 localIntegers[{groupSize}];
  const size_t i = get_global_id(0) * {stride};
  {calls}
}})";

constexpr const char* kCall = R"({{
    typedef {real}{width} Real;
    typedef int{width} Integer;
    const Real x = *(global const Real*)(xs + i), y = *(global const Real*)(ys + i), z = *(global const Real*)(zs + i);
    const Integer n = *(global const Integer*)(ns + i);
    const size_t out = {offset} + i;
    Real value = 0, privateReal;
    Integer privateInteger;
    {space} Real* real = ({space} Real*){realAddress};
    {space} Integer* integer = ({space} Integer*){integerAddress};
    *real = 0;
    *integer = 0;
    {target} = {call};
    *(global Real*)(values + out) = value;
    *(global Real*)(reals + out) = *real;
    *(global Integer*)(integers + out) = *integer;
  }}
  )";

std::string call(const Subject& subject, const std::string& real, const Form& form, std::size_t offset) {
  const auto address = [&](const char* inGlobal, const char* inLocal, const char* inPrivate) {
    if (form.space == "global") return fmt::format("({} + out)", inGlobal);
    return form.space == "local" ? fmt::format("({} + get_local_id(0))", inLocal) : fmt::format("&{}", inPrivate);
  };
  using fmt::arg;
  return fmt::format(fmt::runtime(kCall), arg("real", real), arg("offset", offset), arg("space", form.space),
                     arg("width", form.width == 1 ? "" : std::to_string(form.width)),
                     arg("realAddress", address("reals", "localReals", "privateReal")),
                     arg("integerAddress", address("integers", "localIntegers", "privateInteger")),
                     arg("target", subject.function.call.starts_with("ilogb") ? "*integer" : "value"),
                     arg("call", subject.function.call));
}

template <typename Real>
std::vector<std::vector<Results>> run(const Device& device, const Subject& subject, std::span<const Arguments> inputs,
                                      std::span<const Form> forms, std::size_t stride) {
  const std::size_t groups = (inputs.size() + kGroupSize * stride - 1) / (kGroupSize * stride);
  const std::size_t size = groups * kGroupSize * stride;
  const auto column = [&]<typename Element>(Element /*type*/, auto member) {
    std::vector<Element> values(size);
    for (std::size_t i = 0; i < inputs.size(); ++i) values[i] = static_cast<Element>(inputs[i].*member);
    return device.buffer(values);
  };

  const std::string real = nameOf(subject.type);
  std::string calls;
  for (std::size_t form = 0; form < forms.size(); ++form) calls += call(subject, real, forms[form], form * size);
  const std::string source = fmt::format(fmt::runtime(kKernel), fmt::arg("real", real), fmt::arg("stride", stride),
                                         fmt::arg("groupSize", kGroupSize), fmt::arg("calls", calls));

  const auto valueBuffer = device.buffer<Real>(forms.size() * size);
  const auto realBuffer = device.buffer<Real>(forms.size() * size);
  const auto integerBuffer = device.buffer<int>(forms.size() * size);
  device.launch(device.kernel(source, "evaluate", subject.options), {.global = {size / stride}, .local = {kGroupSize}},
                column(Real{}, &Arguments::x), column(Real{}, &Arguments::y), column(Real{}, &Arguments::z),
                column(int{}, &Arguments::n), valueBuffer, realBuffer, integerBuffer);

  const auto values = device.read(valueBuffer);
  const auto reals = device.read(realBuffer);
  const auto integers = device.read(integerBuffer);
  std::vector<std::vector<Results>> results(forms.size());
  for (std::size_t form = 0; form < forms.size(); ++form) {
    for (std::size_t i = form * size; i < form * size + inputs.size(); ++i) {
      results[form].push_back({values[i], reals[i], integers[i]});
    }
  }
  return results;
}

auto runFor(Type type) { return type == Type::Half ? run<Half> : type == Type::Float ? run<float> : run<double>; }

}  // namespace

std::vector<Results> evaluate(const Device& device, const Subject& subject, std::span<const Arguments> inputs) {
  const Form scalar;
  return runFor(subject.type)(device, subject, inputs, {&scalar, 1}, 1).front();
}

std::vector<std::vector<Results>> evaluate(const Device& device, const Subject& subject,
                                           std::span<const Arguments> inputs, std::span<const Form> forms) {
  return runFor(subject.type)(device, subject, inputs, forms, kWidestVector);
}

}  // namespace treadle::test
