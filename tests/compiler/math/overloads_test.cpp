#include <gtest/gtest.h>

#include <cmath>

#include "compiler/math/evaluate.hpp"
#include "compiler/math/inputs.hpp"
#include "compiler/math/judge.hpp"

namespace treadle::test {
namespace {

/// The scalar first, and then every other width with every address space.
std::vector<Form> formsOf(const Function& function) {
  const bool takesPointer = function.call.ends_with("real)") || function.call.ends_with("integer)");
  std::vector<Form> forms;
  for (const int width : {1, 2, 3, 4, 8, 16}) {
    forms.push_back({width, "private"});
    if (takesPointer) forms.insert(forms.end(), {{width, "global"}, {width, "local"}});
  }
  return forms;
}

bool same(long double a, long double b) {
  return std::isnan(a) ? std::isnan(b) : a == b && std::signbit(a) == std::signbit(b);
}

class Overloads : public testing::TestWithParam<Subject> {};

TEST_P(Overloads, AgreeWithTheScalar) {
  const Subject& subject = GetParam();
  std::vector<Arguments> inputs = randomInputs(subject, 1000);
  for (const Arguments& input : specialInputs(subject)) inputs.push_back(input);
  const std::vector<Form> forms = formsOf(subject.function);

  const Device device;
  const std::vector<Results> scalar = evaluate(device, subject, inputs);
  const auto results = evaluate(device, subject, inputs, forms);
  for (std::size_t form = 0; form < forms.size(); ++form) {
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      if (static_cast<int>(i % kWidestVector) >= forms[form].width) continue;
      const Results& actual = results[form][i];
      ASSERT_TRUE(same(actual.value, scalar[i].value) && same(actual.real, scalar[i].real) &&
                  actual.integer == scalar[i].integer)
          << "width " << forms[form].width << ", " << forms[form].space << ": " << describe(inputs[i]) << " gives "
          << describe(actual) << ", not " << describe(scalar[i]);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Math, Overloads, testing::ValuesIn(standardSubjects()), testing::PrintToStringParamName());

}  // namespace
}  // namespace treadle::test
