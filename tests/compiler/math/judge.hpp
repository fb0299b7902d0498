// Measures results against the reference, by the specification's rules for ulps and edge cases.
#pragma once

#include <string>

#include "compiler/math/functions.hpp"

namespace treadle::test {

/// The error in ulps. It is infinite if a result that must be exact is not, and 0 where nothing is promised.
double errorOf(const Subject& subject, const Arguments& arguments, const Results& actual, const Results& expected);

std::string describe(const Arguments& arguments);
std::string describe(const Results& results);

}  // namespace treadle::test
