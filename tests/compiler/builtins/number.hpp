// OpenCL C's scalar types as run-time values, so that one plain reference serves them all.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <vector>

namespace treadle::test {

/// Holds each value of each type exactly.
using Number = long double;
using Wide = __int128;

enum class Rounding : std::uint8_t { kNearest, kTowardZero, kUp, kDown };

struct RoundingMode {
  const char* suffix;
  Rounding rounding;
};

inline constexpr std::array kRoundingModes{RoundingMode{"_rte", Rounding::kNearest},
                                           RoundingMode{"_rtz", Rounding::kTowardZero},
                                           RoundingMode{"_rtp", Rounding::kUp}, RoundingMode{"_rtn", Rounding::kDown}};

Number roundToInteger(Number x, Rounding rounding);

struct Type {
  enum class Kind : std::uint8_t { kSigned, kUnsigned, kFloating };
  Kind kind;
  int bits;

  bool isFloating() const { return kind == Kind::kFloating; }
  bool isSigned() const { return kind == Kind::kSigned; }
  std::size_t size() const { return bits / 8; }
  Type asSigned() const { return {Kind::kSigned, bits}; }
  Type asUnsigned() const { return {Kind::kUnsigned, bits}; }

  /// Such as "uchar" or "float4".
  std::string name(int width = 1) const;
  /// Of the significand, or of the magnitude of an integer.
  int digits() const;
  Number lowest() const;
  Number highest() const;
  Number saturate(Number x) const;
  /// The integer of this type with the same low bits.
  Number wrap(Wide x) const;

  /// Of a floating-point type.
  Number smallestNormal() const;
  Number lastPlace(Number x) const;
  Number round(Number x, Rounding rounding = Rounding::kNearest) const;

  std::uint64_t encode(Number x) const;
  Number decode(std::uint64_t pattern) const;
  void store(Number x, std::byte* place) const;
  Number load(const std::byte* place) const;

  bool operator==(const Type&) const = default;
};

std::ostream& operator<<(std::ostream& out, Type type);

inline constexpr Type kChar{Type::Kind::kSigned, 8};
inline constexpr Type kUchar{Type::Kind::kUnsigned, 8};
inline constexpr Type kShort{Type::Kind::kSigned, 16};
inline constexpr Type kUshort{Type::Kind::kUnsigned, 16};
inline constexpr Type kInt{Type::Kind::kSigned, 32};
inline constexpr Type kUint{Type::Kind::kUnsigned, 32};
inline constexpr Type kLong{Type::Kind::kSigned, 64};
inline constexpr Type kUlong{Type::Kind::kUnsigned, 64};
inline constexpr Type kHalf{Type::Kind::kFloating, 16};
inline constexpr Type kFloat{Type::Kind::kFloating, 32};
inline constexpr Type kDouble{Type::Kind::kFloating, 64};

inline constexpr std::array kIntegerTypes{kChar, kUchar, kShort, kUshort, kInt, kUint, kLong, kUlong};
inline constexpr std::array kFloatingTypes{kHalf, kFloat, kDouble};
inline constexpr std::array kAllTypes{kChar, kUchar, kShort, kUshort, kInt,   kUint,
                                      kLong, kUlong, kHalf,  kFloat,  kDouble};

/// Zeros, ones, limits and the like.
std::vector<Number> edgeValues(Type type);

/// Seeded values of every magnitude.
std::vector<Number> randomValues(Type type, std::size_t count, unsigned seed);

/// Zeros must agree in sign, unless there is a tolerance. Any NaN matches any other.
bool matches(Number actual, Number expected, Number tolerance = 0);

}  // namespace treadle::test
