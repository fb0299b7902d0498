#include "compiler/generated/generator/type.hpp"

#include <array>
#include <bit>
#include <limits>

namespace treadle::generated {

std::string Type::name() const {
  if (kind == Kind::Record) return "Record";
  const std::string suffix = isVector() ? std::to_string(lanes) : "";
  if (kind == Kind::Real) return (bits == 32 ? "float" : "double") + suffix;
  constexpr std::array kNames{"char", "short", "int", "long"};
  return std::string(kind == Kind::Unsigned ? "u" : "") + kNames.at(std::countr_zero(bits / 8U)) + suffix;
}

std::int64_t Type::lowest() const { return kind == Kind::Unsigned ? 0 : -highest() - 1; }

std::int64_t Type::highest() const {
  if (bits == 64) return std::numeric_limits<std::int64_t>::max();
  return (std::int64_t{1} << (kind == Kind::Unsigned ? bits : bits - 1)) - 1;
}

std::string Type::cast(const std::string& operand) const {
  // After a vector type, an operand that starts with a parenthesis would be read as the list of its lanes.
  return "(" + name() + ")" + (isVector() ? "(" + operand + ")" : operand);
}

std::string Type::literal(std::int64_t value) const {
  if (bits < 32) return cast(std::to_string(value));
  if (kind == Kind::Signed && value == lowest()) return bits == 32 ? "INT_MIN" : "LONG_MIN";
  const std::string text = std::to_string(value) + (kind == Kind::Unsigned ? "u" : "") + (bits == 64 ? "L" : "");
  return value < 0 ? "(" + text + ")" : text;
}

}  // namespace treadle::generated
