// The OpenCL C types of generated kernels.
#pragma once

#include <cstdint>
#include <string>

namespace treadle::generated {

/// `Record` is the one struct that a program defines.
enum class Kind { Signed, Unsigned, Real, Record };

struct Type {
  Kind kind = Kind::Signed;
  int bits = 32;
  int lanes = 1;

  bool operator==(const Type&) const = default;

  std::string name() const;
  bool isInteger() const { return kind == Kind::Signed || kind == Kind::Unsigned; }
  bool isVector() const { return lanes > 1; }
  Type element() const { return withLanes(1); }
  Type withLanes(int count) const { return {kind, bits, count}; }
  Type withKind(Kind other) const { return {other, bits, lanes}; }

  /// The range of an integer type, as far as std::int64_t reaches.
  std::int64_t lowest() const;
  std::int64_t highest() const;
  bool holds(std::int64_t low, std::int64_t high) const { return lowest() <= low && high <= highest(); }

  /// A constant of exactly this scalar integer type, which holds `value`.
  std::string literal(std::int64_t value) const;
  std::string cast(const std::string& operand) const;
};

constexpr Type kUchar{Kind::Unsigned, 8};
constexpr Type kUshort{Kind::Unsigned, 16};
constexpr Type kUint{Kind::Unsigned, 32};
constexpr Type kUlong{Kind::Unsigned, 64};
constexpr Type kInt{Kind::Signed, 32};
constexpr Type kLong{Kind::Signed, 64};
constexpr Type kFloat{Kind::Real, 32};
constexpr Type kRecord{Kind::Record};

}  // namespace treadle::generated
