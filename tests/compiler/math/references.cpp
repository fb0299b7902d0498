#include "compiler/math/references.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <limits>

#include "compiler/math/limits.hpp"

namespace treadle::test {
namespace {

/// An MPFR number as precise as long double, which leaves a reference within a thousandth of a double's ulp.
class Number {
 public:
  explicit Number(double value = 0) {
    mpfr_init2(value_, std::numeric_limits<long double>::digits);
    mpfr_set_d(value_, value, MPFR_RNDN);
  }
  Number(const Number&) = delete;
  Number& operator=(const Number&) = delete;
  ~Number() { mpfr_clear(value_); }

  mpfr_ptr get() { return value_; }
  long double value() const { return mpfr_get_ld(value_, MPFR_RNDN); }

 private:
  mpfr_t value_;
};

}  // namespace

Reference precise(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t)) {
  return [function](const Arguments& a, Type) {
    Number result;
    function(result.get(), Number(a.x).get(), MPFR_RNDN);
    return Results{result.value()};
  };
}

Reference precise(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t)) {
  return [function](const Arguments& a, Type) {
    Number result;
    function(result.get(), Number(a.x).get(), Number(a.y).get(), MPFR_RNDN);
    return Results{result.value()};
  };
}

Reference precise(int (*function)(mpfr_ptr, mpfr_srcptr, long, mpfr_rnd_t)) {
  return [function](const Arguments& a, Type) {
    Number result;
    function(result.get(), Number(a.x).get(), a.n, MPFR_RNDN);
    return Results{result.value()};
  };
}

Results precisePowr(const Arguments& arguments, Type type) {
  // MPFR makes powr(1, NaN) 1.
  return std::isnan(arguments.y) ? Results{arguments.y} : precise(mpfr_powr)(arguments, type);
}

Results preciseSincos(const Arguments& arguments, Type /*type*/) {
  Number sine;
  Number cosine;
  mpfr_sin_cos(sine.get(), cosine.get(), Number(arguments.x).get(), MPFR_RNDN);
  return {.value = sine.value(), .real = cosine.value()};
}

Results preciseLgammaAndSign(const Arguments& arguments, Type /*type*/) {
  const double x = arguments.x;
  Number result;
  int sign = 0;
  mpfr_lgamma(result.get(), &sign, Number(x).get(), MPFR_RNDN);
  const bool hasSign = x > 0 || x > std::floor(x);
  return {.value = result.value(), .integer = hasSign ? sign : 0};
}

Results preciseLgamma(const Arguments& arguments, Type type) { return {preciseLgammaAndSign(arguments, type).value}; }

Results exactFract(const Arguments& arguments, Type type) {
  const double x = arguments.x;
  if (x == 0 || std::isinf(x)) return {.value = std::copysign(0.0, x), .real = x};
  const auto fraction = [](auto value, auto...) {
    using Real = decltype(value);
    return std::min(value - std::floor(value), std::nextafter(Real{1}, Real{0}));
  };
  const long double belowOne = type == Type::Half ? 1 - (Limits<Half>::epsilon() / 2) : 1;
  return {.value = std::min(exact(fraction)(arguments, type).value, belowOne), .real = std::floor(x)};
}

Results exactFrexp(const Arguments& arguments, Type /*type*/) {
  int exponent = 0;
  const double significand = std::frexp(arguments.x, &exponent);
  return {.value = significand, .integer = std::isfinite(arguments.x) ? exponent : 0};
}

Results exactIlogb(const Arguments& arguments, Type /*type*/) {
  const double x = arguments.x;
  return {.integer = x == 0 ? INT_MIN : std::isnan(x) ? INT_MAX : std::ilogb(x)};
}

Results exactMaxmag(const Arguments& a, Type /*type*/) {
  return {std::abs(a.x) > std::abs(a.y) ? a.x : std::abs(a.y) > std::abs(a.x) ? a.y : std::fmax(a.x, a.y)};
}

Results exactMinmag(const Arguments& a, Type /*type*/) {
  return {std::abs(a.x) < std::abs(a.y) ? a.x : std::abs(a.y) < std::abs(a.x) ? a.y : std::fmin(a.x, a.y)};
}

Results exactModf(const Arguments& arguments, Type /*type*/) {
  double whole = 0;
  const double fraction = std::modf(arguments.x, &whole);
  return {.value = fraction, .real = whole};
}

Results exactNextafter(const Arguments& a, Type type) {
  const Results next = exact([](auto x, auto y, auto...) { return std::nextafter(x, y); })(a, type);
  if (type != Type::Half || std::isunordered(a.x, a.y) || a.x == a.y) return next;
  if (std::isinf(a.x)) return {std::copysign(Limits<Half>::max(), a.x)};
  const int exponent = std::max(std::ilogb(next.value), Limits<Half>::min_exponent - 1);
  const double result = a.x + std::ldexp(a.y > a.x ? 1 : -1, exponent + 1 - Limits<Half>::digits);
  return {result == 0 ? std::copysign(0.0, a.x) : result};
}

Results exactRemquo(const Arguments& arguments, Type /*type*/) {
  Number rest;
  long quotient = 0;
  mpfr_remquo(rest.get(), &quotient, Number(arguments.x).get(), Number(arguments.y).get(), MPFR_RNDN);
  return {.value = rest.value(), .integer = std::isnan(rest.value()) ? 0 : static_cast<int>(quotient % 128)};
}

}  // namespace treadle::test
