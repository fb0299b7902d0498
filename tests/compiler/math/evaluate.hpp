// Runs a math function on the device.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "compiler/math/functions.hpp"
#include "harness/opencl.hpp"

namespace treadle::test {

/// One overload of a function.
struct Form {
  int width = 1;
  /// The address space of its pointer argument, if it has one.
  std::string space = "private";
};

/// The results of the scalar function, one work-item for each input.
std::vector<Results> evaluate(const Device& device, const Subject& subject, std::span<const Arguments> inputs);

constexpr int kWidestVector = 16;

/// The results of each form, from one kernel. A work-item takes kWidestVector inputs, and a narrower form only the
/// first of them: the results for the others mean nothing.
std::vector<std::vector<Results>> evaluate(const Device& device, const Subject& subject,
                                           std::span<const Arguments> inputs, std::span<const Form> forms);

}  // namespace treadle::test
