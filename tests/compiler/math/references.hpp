// Independent values of the math functions: from MPFR, or from the C library where the result is exact.
#pragma once

// MPFR declares some functions only after these.
#include <cstdint>
#include <cstdio>

#include <mpfr.h>

#include "compiler/math/functions.hpp"

namespace treadle::test {

Reference precise(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t));
Reference precise(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t));
Reference precise(int (*function)(mpfr_ptr, mpfr_srcptr, long, mpfr_rnd_t));

Results precisePowr(const Arguments& arguments, Type type);
Results preciseSincos(const Arguments& arguments, Type type);
Results preciseLgamma(const Arguments& arguments, Type type);
/// With the sign that lgamma_r stores.
Results preciseLgammaAndSign(const Arguments& arguments, Type type);

/// `function(x, y, z, n)` computes in the type of x. For half that is long double, which holds even an fma exactly.
Reference exact(auto function) {
  return [function](const Arguments& a, Type type) {
    if (type == Type::Half) return Results{function(1.0L * a.x, 1.0L * a.y, 1.0L * a.z, a.n)};
    if (type == Type::Double) return Results{function(a.x, a.y, a.z, a.n)};
    return Results{function(static_cast<float>(a.x), static_cast<float>(a.y), static_cast<float>(a.z), a.n)};
  };
}

Results exactFract(const Arguments& arguments, Type type);
Results exactFrexp(const Arguments& arguments, Type type);
Results exactIlogb(const Arguments& arguments, Type type);
Results exactMaxmag(const Arguments& arguments, Type type);
Results exactMinmag(const Arguments& arguments, Type type);
Results exactModf(const Arguments& arguments, Type type);
Results exactNextafter(const Arguments& arguments, Type type);
Results exactRemquo(const Arguments& arguments, Type type);

}  // namespace treadle::test
