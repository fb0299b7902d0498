// Arithmetic on short vectors between a load and a store, which a CPU may do in the order of memory.
#include <fmt/format.h>
#include <gtest/gtest.h>
#include <span>

#include <functional>
#include <random>

#include "harness/opencl.hpp"

namespace treadle::test {
namespace {

/// Not a whole number of vectors.
constexpr int kItems = 203;

constexpr const char* kSource = R"(
    typedef int{n} Ints;
    kernel void test(global int* out, global const int* first, global const uchar* second, global const int* own, ulong base) {{
      if (get_global_id(0) >= {items}) return;
      const {index} i = get_global_id(0) + base;
      const Ints a = vload{n}(i, first), b = convert_int{n}(vload{n}(i, second)), steps = vload{n}(0, own);
      Ints c = {expression};
      {change};
      vstore{n}(c, i, out);
    }})";

/// What a component of the result can depend on.
struct Operands {
  std::span<const int> a;
  int b;
  int component;
  int step;
  int own;
};

struct Case {
  const char* expression;
  const char* change;
  std::function<int(const Operands&)> reference;
};

int at(const Operands& given) { return given.a[given.component]; }

TEST(Components, StayInTheirPlaces) {
  const std::vector<Case> cases{
      {"a * 3 + b", "", [](auto& x) { return (at(x) * 3) + x.b; }},
      {"max(a, b) * steps", "", [](auto& x) { return std::max(at(x), x.b) * x.step; }},
      {"a > b ? a / (b + 1) : -a", "", [](auto& x) { return at(x) > x.b ? at(x) / (x.b + 1) : -at(x); }},
      {"(a ^ b) * (a ^ b) + own[i]", "", [](auto& x) { return ((at(x) ^ x.b) * (at(x) ^ x.b)) + x.own; }},
      {"a + b + a.s1", "", [](auto& x) { return at(x) + x.b + x.a[1]; }},
      {"a + b", "c.s1 = a.s1 - b.s1", [](auto& x) { return x.component == 1 ? at(x) - x.b : at(x) + x.b; }},
      {"a + 1", "c.s01 = c.s10", [](auto& x) { return x.a[x.component < 2 ? 1 - x.component : x.component] + 1; }},
  };
  const Device device;
  std::mt19937 random(1);
  for (const std::size_t n : {2, 3, 4, 8}) {
    std::vector<int> first(n * kItems);
    std::vector<std::uint8_t> second(first.size());
    std::vector<int> own(kItems);
    for (int& value : first) value = static_cast<int>(random() % 600) - 200;
    for (std::uint8_t& value : second) value = random();
    for (int& value : own) value = static_cast<int>(random() % 99);

    for (const auto& [expression, change, reference] : cases) {
      std::vector<int> expected(first.size());
      for (std::size_t index = 0; index < expected.size(); ++index) {
        const std::size_t item = index / n;
        expected[index] = reference({std::span(first).subspan(item * n, n), second[index], static_cast<int>(index % n),
                                     own[index % n], own[item]});
      }
      const auto out = device.buffer<int>(expected.size());
      const std::string source =
          fmt::format(kSource, fmt::arg("n", n), fmt::arg("index", n % 4 == 0 ? "int" : "size_t"),
                      fmt::arg("items", kItems), fmt::arg("expression", expression), fmt::arg("change", change));
      device.launch(device.kernel(source, "test"), {.global = {256}, .local = {64}}, out, device.buffer(first),
                    device.buffer(second), device.buffer(own), cl_ulong{0});
      EXPECT_EQ(device.read(out), expected) << source;
    }
  }
}

}  // namespace
}  // namespace treadle::test
