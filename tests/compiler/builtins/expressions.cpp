#include "compiler/builtins/expressions.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <random>

namespace treadle::test {
namespace {

constexpr std::size_t kWorkItems = 512;
constexpr std::size_t kElements = kWorkItems * 16;

using Inputs = std::array<std::vector<Number>, 3>;

/// An expression at one width.
struct Instance {
  const Expression* expression;
  int width;
  std::size_t offset;  ///< Of its results, in bytes.

  int resultWidth() const { return expression->scalarResult ? 1 : width; }
};

std::string atWidth(const std::string& text, int width) {
  std::string result;
  for (const char letter : text) {
    if (letter != '#') {
      result += letter;
    } else if (width > 1) {
      result += std::to_string(width);
    }
  }
  return result;
}

Inputs makeInputs(Type type, const std::vector<Number>& edges) {
  const std::size_t count = edges.size();
  const std::size_t systematic = count * count <= kWorkItems ? count * count : count;
  Inputs inputs;
  for (unsigned operand = 0; operand < inputs.size(); ++operand) {
    std::mt19937 random(operand);
    inputs[operand] = randomValues(type, kElements, operand);
    for (Number& value : inputs[operand]) {
      if (random() % 3 == 0) value = edges[random() % count];
    }
  }
  for (std::size_t i = 0; i < systematic; ++i) {
    inputs[0][i] = edges[i % count];
    inputs[1][i] = edges[i / count];
  }
  return inputs;
}

std::string kernelSource(Type type, std::vector<Instance> instances) {
  std::string source = fmt::format(R"(
    #pragma OPENCL EXTENSION cl_khr_fp16 : enable
    #define vload(i, p) (p)[i]
    #define vstore(x, i, p) (p)[i] = (x)
    kernel void evaluate(global char* out, global const {0}* as, global const {0}* bs, global const {0}* cs) {{
      const int i = get_global_id(0);
      {{)",
                                   type.name());
  std::ranges::sort(instances, {}, &Instance::width);
  int width = 0;
  for (const Instance& instance : instances) {
    if (std::exchange(width, instance.width) != instance.width) {
      source +=
          atWidth("} { const " + type.name() + "# a = vload#(i, as), b = vload#(i, bs), c = vload#(i, cs);\n", width);
    }
    source +=
        fmt::format("{}({}, i, (global {}*)(out + {}));\n", atWidth("vstore#", instance.resultWidth()),
                    atWidth(instance.expression->text, width), instance.expression->result.name(), instance.offset);
  }
  return source + "}}";
}

/// Reports the first wrong element.
void verify(const Instance& instance, const Inputs& inputs, const std::byte* results) {
  const Expression& expression = *instance.expression;
  std::size_t defined = 0;
  for (std::size_t i = 0; i < kWorkItems * instance.resultWidth(); ++i) {
    const std::size_t lane = i % instance.resultWidth();
    const std::size_t first = i / instance.resultWidth() * instance.width;
    const auto vector = [&](int operand) { return std::span(&inputs[operand][first], instance.width); };
    const Operands in{inputs[0][first + lane],
                      inputs[1][first + lane],
                      inputs[2][first + lane],
                      vector(0),
                      vector(1),
                      vector(2),
                      lane};

    Expected expected = expression.reference(in);
    if (!expected) continue;
    ++defined;
    if (!expression.result.isFloating() && *expected == 0) expected = 0;  // Integers have no negative zero.
    const Number actual = expression.result.load(results + (i * expression.result.size()));
    if (matches(actual, *expected, expression.tolerance ? expression.tolerance(in, *expected) : 0)) continue;
    ADD_FAILURE() << fmt::format("{} gave {} in element {}, not {}, for a = {}, b = {}, c = {}",
                                 atWidth(expression.text, instance.width), actual, lane, *expected, in.as, in.bs,
                                 in.cs);
    return;
  }
  EXPECT_GT(defined, 0U) << expression.text << " was never checked";
}

}  // namespace

const Device& sharedDevice() {
  static const Device kDevice;
  return kDevice;
}

Buffer<std::byte> upload(Type type, const std::vector<Number>& values) {
  std::vector<std::byte> bytes(values.size() * type.size());
  for (std::size_t i = 0; i < values.size(); ++i) type.store(values[i], &bytes[i * type.size()]);
  return sharedDevice().buffer(bytes);
}

std::vector<Number> download(Type type, const Buffer<std::byte>& buffer) {
  const std::vector<std::byte> bytes = sharedDevice().read(buffer);
  std::vector<Number> values(bytes.size() / type.size());
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = type.load(&bytes[i * type.size()]);
  return values;
}

std::function<Number(const Operands&, Number)> ulps(Type type, Number count) {
  return
      [=](const Operands&, Number expected) { return std::isfinite(expected) ? count * type.lastPlace(expected) : 0; };
}

int vectorWidth(Type type, std::size_t turn) {
  constexpr std::array kWidths{2, 3, 4, 8, 16};
  return kWidths[(turn + (std::ranges::find(kAllTypes, type) - kAllTypes.begin())) % kWidths.size()];
}

void checkExpressions(Type type, const std::vector<Expression>& expressions, const std::vector<Number>& edges) {
  std::vector<Instance> instances;
  std::size_t bytes = 0;
  for (std::size_t turn = 0; const Expression& expression : expressions) {
    for (const int width : expression.widths.empty() ? std::vector{1, vectorWidth(type, turn++)} : expression.widths) {
      instances.push_back({&expression, width, bytes});
      bytes += kWorkItems * width * expression.result.size();
    }
  }

  const Device& device = sharedDevice();
  const Inputs inputs = makeInputs(type, edges);
  const Buffer<std::byte> out = device.buffer<std::byte>(bytes);
  const Kernel kernel = device.kernel(kernelSource(type, instances), "evaluate", "-cl-std=CL3.0");
  device.launch(kernel, {.global = {kWorkItems}}, out, upload(type, inputs[0]), upload(type, inputs[1]),
                upload(type, inputs[2]));

  const std::vector<std::byte> results = device.read(out);
  for (const Instance& instance : instances) verify(instance, inputs, &results[instance.offset]);
}

}  // namespace treadle::test
