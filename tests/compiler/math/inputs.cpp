#include "compiler/math/inputs.hpp"

#include <algorithm>
#include <bit>
#include <climits>
#include <cmath>
#include <numbers>
#include <random>

#include "compiler/math/limits.hpp"

namespace treadle::test {
namespace {

/// With fewer `arguments` the list is longer, so that the combinations stay few.
template <typename Real>
std::vector<double> specialValues(int arguments) {
  constexpr double kEpsilon = Limits<Real>::epsilon();
  std::vector<double> values = {0, Limits<Real>::denorm_min(), Limits<Real>::min(),     1, 1 + kEpsilon,
                                3, Limits<Real>::max(),        Limits<Real>::infinity()};
  if (arguments <= 2) {
    values.insert(values.end(),
                  {Limits<Real>::min() - Limits<Real>::denorm_min(), kEpsilon, 0.5, 1 - kEpsilon / 2, 1.5, 2, 2.5, 4,
                   1 / kEpsilon - 0.5, 1 / kEpsilon + 1, 2 / kEpsilon, Limits<Real>::max() / 3});
  }
  if (arguments == 1) {
    // The limits of exponentials and of gamma, and the float and the double nearest to a multiple of pi / 2.
    values.insert(values.end(), {0.25,
                                 0.5 - kEpsilon / 4,
                                 0.75,
                                 35.04,
                                 38.53,
                                 44.9,
                                 88.72,
                                 88.73,
                                 89.41,
                                 89.42,
                                 103.9,
                                 127.99,
                                 128,
                                 149,
                                 150,
                                 171.62,
                                 171.63,
                                 308.25,
                                 323.4,
                                 709.78,
                                 709.79,
                                 710.47,
                                 710.48,
                                 745.1,
                                 1023.99,
                                 1024,
                                 1074,
                                 1075,
                                 0x1.47d0fep+34,
                                 0x1.f37c8ap+95,
                                 0x1.6ac5b262ca1ffp+849});
  }
  std::vector<double> result = {Limits<Real>::quiet_NaN()};
  for (const double value : values) result.insert(result.end(), {static_cast<Real>(value), -static_cast<Real>(value)});
  return result;
}

template <typename Real>
class Generator {
 public:
  explicit Generator(Interval focus) : focus_(focus) {}

  Arguments next() {
    const Real x = first();
    const Real y = second(x);
    return {x, y, third(x, y), exponent(x)};
  }

 private:
  using Bits = std::conditional_t<sizeof(Real) == 4, std::uint32_t, std::uint64_t>;
  static constexpr int kDigits = Limits<Real>::digits;
  static constexpr int kRange = Limits<Real>::max_exponent + kDigits;

  int integer(int low, int high) { return std::uniform_int_distribution(low, high)(engine_); }
  double uniform(double low, double high) { return std::uniform_real_distribution(low, high)(engine_); }
  double magnitude(int low, int high) { return std::exp2(uniform(low, high)) * (integer(0, 1) == 0 ? 1 : -1); }
  Real anyBits() { return std::bit_cast<Real>(static_cast<Bits>(engine_())); }
  Real near(double x) { return std::bit_cast<Real>(std::bit_cast<Bits>(static_cast<Real>(x)) + integer(-2, 2)); }

  /// Few set bits, which make exact results and ties.
  Real sparse() {
    const double significand = 1 + std::ldexp(1, -integer(1, kDigits)) - std::ldexp(1, -integer(1, kDigits));
    return std::ldexp(significand, integer(-kDigits, kDigits));
  }

  Real first() {
    switch (integer(0, 9)) {
      case 0:
      case 1:
        return anyBits();
      case 2:
        return magnitude(-kDigits, kDigits);
      case 3:
        return magnitude(-4, 11);
      case 4:
        return near(std::round(magnitude(0, kDigits)) * (integer(0, 1) == 0 ? std::numbers::pi / 2 : 0.5));
      case 5:
        return integer(0, 1) == 0 ? sparse() : integer(-2, 2) + magnitude(-kDigits, 0);
      default:
        return uniform(focus_.low, focus_.high);
    }
  }

  /// An exponent that takes x anywhere between underflow and overflow.
  double spanningPower(Real x) { return uniform(-kRange, kRange) / std::log2(std::abs(double{x})); }

  Real second(Real x) {
    switch (integer(0, 6)) {
      case 0:
      case 1:
        return spanningPower(x);
      case 2:
        return near(x / (std::round(magnitude(0, kDigits + 4)) / 2));
      case 3:
        return integer(0, 1) == 0 ? sparse() : integer(-20, 20);
      case 4:
        // The product is near underflow.
        return Limits<Real>::min() * magnitude(-kDigits, 2 * kDigits) / x;
      default:
        return first();
    }
  }

  Real third(Real x, Real y) {
    switch (integer(0, 3)) {
      case 0:
        return near(-x * y);
      case 1:
        return x * y * magnitude(-2 * kDigits, 2 * kDigits);
      case 2:
        return sparse();
      default:
        return first();
    }
  }

  int exponent(Real x) {
    const double power = spanningPower(x);
    switch (integer(0, 3)) {
      case 0:
        return integer(-10, 10);
      case 1:
        return integer(-2 * kRange, 2 * kRange);
      default:
        return std::abs(power) < INT_MAX ? static_cast<int>(power) : integer(INT_MIN, INT_MAX);
    }
  }

  Interval focus_;
  std::mt19937_64 engine_{1};
};

template <typename Real>
std::vector<Arguments> draw(Interval focus, std::size_t count) {
  Generator<Real> generator(focus);
  std::vector<Arguments> inputs(count);
  std::ranges::generate(inputs, [&] { return generator.next(); });
  return inputs;
}

/// Those for float, rounded. In each 65536 of them, x takes every value.
std::vector<Arguments> drawHalves(Interval focus, std::size_t count) {
  constexpr unsigned kOddStep = 40503;
  std::vector<Arguments> inputs = draw<float>(focus, count);
  std::mt19937 engine(1);
  for (std::uint16_t bits = 0; Arguments& input : inputs) {
    const auto anyOr = [&](double value) {
      return engine() % 2 == 0 ? std::bit_cast<Half>(static_cast<std::uint16_t>(engine())) : static_cast<Half>(value);
    };
    input = {std::bit_cast<Half>(bits += kOddStep), anyOr(input.x), anyOr(input.y), input.n % 48};
  }
  return inputs;
}

}  // namespace

std::vector<Arguments> specialInputs(const Subject& subject) {
  const auto takes = [&](const char* name) { return subject.function.call.find(name) != std::string::npos; };
  const int arguments = takes(", z") ? 3 : takes(", y") || takes(", n") ? 2 : 1;
  const auto reals = subject.type == Type::Half    ? specialValues<Half>(arguments)
                     : subject.type == Type::Float ? specialValues<float>(arguments)
                                                   : specialValues<double>(arguments);
  const std::vector integers = {0, 1, -1, 2, -2, 3, -3, 127, -150, 1024, -1075, 2098, INT_MAX, INT_MIN, INT_MIN + 1};

  std::vector<Arguments> inputs(1);
  const auto cross = [&](auto member, const auto& values) {
    std::vector<Arguments> crossed;
    for (Arguments input : inputs) {
      for (const auto value : values) {
        input.*member = value;
        crossed.push_back(input);
      }
    }
    inputs = std::move(crossed);
  };
  cross(&Arguments::x, reals);
  if (takes(", y")) cross(&Arguments::y, reals);
  if (takes(", z")) cross(&Arguments::z, reals);
  if (takes(", n")) cross(&Arguments::n, integers);
  return inputs;
}

std::vector<Arguments> randomInputs(const Subject& subject, std::size_t count) {
  const Interval focus = subject.function.focus;
  if (subject.type == Type::Half) return drawHalves(focus, count);
  return subject.type == Type::Float ? draw<float>(focus, count) : draw<double>(focus, count);
}

}  // namespace treadle::test
