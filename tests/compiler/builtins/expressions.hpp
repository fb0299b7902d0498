// Checks many expressions in one kernel, because each kernel costs a compilation.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compiler/builtins/number.hpp"
#include "harness/opencl.hpp"

namespace treadle::test {

const Device& sharedDevice();
Buffer<std::byte> upload(Type type, const std::vector<Number>& values);
std::vector<Number> download(Type type, const Buffer<std::byte>& buffer);

/// What one element of a result is computed from: its own elements of the operands, and the whole vectors.
struct Operands {
  Number a;
  Number b;
  Number c;
  std::span<const Number> as;
  std::span<const Number> bs;
  std::span<const Number> cs;
  std::size_t lane;
};

/// Nothing where the specification leaves the result open.
using Expected = std::optional<Number>;

struct Expression {
  /// OpenCL C in terms of `a`, `b` and `c`. Each # stands for the width, and for nothing if that is 1.
  std::string text;
  Type result;
  std::function<Expected(const Operands&)> reference;
  /// The allowed absolute error, given the expected value.
  std::function<Number(const Operands&, Number)> tolerance{};
  std::vector<int> widths{};  ///< If empty: 1, and one vector width that varies with the expression and the type.
  bool scalarResult = false;
};

std::function<Number(const Operands&, Number)> ulps(Type type, Number count);

/// A vector width. Any five consecutive turns give them all, and each type starts at another.
int vectorWidth(Type type, std::size_t turn);

/// Operands are of `type`: each edge, each pair of edges if they are few, and then edges mixed with random values.
void checkExpressions(Type type, const std::vector<Expression>& expressions, const std::vector<Number>& edges);

}  // namespace treadle::test
