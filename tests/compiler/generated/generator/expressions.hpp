// Random expressions over what a scope holds. They have no side effects and no undefined behaviour, have exactly the
// type asked for and at most the shape asked for, and bind as tightly as a cast.
#pragma once

#include <optional>
#include <string>

#include "compiler/generated/generator/draft.hpp"

namespace treadle::generated {

/// An element that exists only where the condition holds.
struct GuardedPlace {
  std::string condition;
  std::string place;
};

Type randomInteger(Random& random);
/// Any scalar or vector type that the kernel's features allow.
Type randomType(Draft& draft);
/// The selector of `count` different lanes of a vector, such as ".s20".
std::string randomSwizzle(Random& random, Type vector, int count);

/// `value` cast to an integer type, in which it may wrap.
Bounded convert(const Bounded& value, Type type);

class Expressions {
 public:
  Expressions(Draft& draft, const Scope& scope) : draft_(draft), random_(draft.random), scope_(scope) {}

  // expressions.cpp
  std::string value(Type type, Shape shape, int depth);
  /// A value that may be kept in a variable. Reals are clamped, so that no loop can take them to infinity.
  std::string storable(Type type, Shape shape, int depth);
  /// Of type int or bool, and true for a fair share of work-items.
  std::string condition(Shape shape, int depth);
  /// The variable, with random indices.
  std::string place(const Variable& variable, Shape shape, int depth);

  // indices.cpp
  Bounded bounded(Shape shape, int depth);
  /// From 0 to `extent` - 1.
  Bounded index(std::int64_t extent, Shape shape, int depth);
  /// For a variable with one index. The guard turns off the first or the last lanes.
  GuardedPlace guardedPlace(const Variable& array);
  /// The offset and pointer arguments of a vload or vstore.
  std::string vectorAddress(const Variable& array, int lanes, Shape shape);

 private:
  // expressions.cpp
  Shape atMost(Shape shape);
  std::optional<Variable> readable(Shape shape, auto predicate);
  std::string integer(Type type, Shape shape, int depth);
  std::string integerLeaf(Type type, Shape shape, int depth);
  std::string integerLiteral(Type type);
  std::string wrappingArithmetic(Type type, Shape shape, int depth);
  std::string integerBuiltin(Type type, Shape shape, int depth);
  std::string division(Type type, Shape shape, int depth);
  std::string guardedLoad(Type type, int depth);
  std::string unreachedTrap(Type type, int depth);
  std::string real(Type type, Shape shape, int depth);
  std::string vector(Type type, Shape shape, int depth);
  std::string vectorLeaf(Type type, Shape shape, int depth);
  std::string record(Shape shape, int depth);
  std::string choice(Type type, Shape shape, int depth);

  // indices.cpp
  Bounded boundedLeaf(Shape shape);
  Bounded combine(const Bounded& left, const std::string& operation, const Bounded& right, std::int64_t low,
                  std::int64_t high);
  Bounded plus(const Bounded& value, std::int64_t amount);
  Bounded nonNegative(const Bounded& value);
  Bounded wrapped(const Bounded& value);
  static Bounded clamped(const Bounded& value, std::int64_t low, std::int64_t high);
  std::int64_t pivot(const Bounded& value);

  Draft& draft_;
  Random& random_;
  const Scope& scope_;
};

}  // namespace treadle::generated
