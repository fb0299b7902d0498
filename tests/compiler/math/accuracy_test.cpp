#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>

#include "compiler/math/evaluate.hpp"
#include "compiler/math/inputs.hpp"
#include "compiler/math/judge.hpp"

namespace treadle::test {
namespace {

using testing::Each;
using testing::ElementsAre;

std::size_t sampleCount() {
  const char* samples = std::getenv("MATH_TEST_SAMPLES");
  return samples != nullptr ? std::stoul(samples) : 2000;
}

class Accuracy : public testing::TestWithParam<Subject> {};

TEST_P(Accuracy, IsWithinTheLimit) {
  const Device device;
  const Subject subject = device.isGpu() ? onGpu(GetParam()) : GetParam();
  std::vector<Arguments> inputs = specialInputs(subject);
  for (const Arguments& input : randomInputs(subject, sampleCount())) inputs.push_back(input);
  const std::vector<Results> results = evaluate(device, subject, inputs);

  double worst = 0;
  std::string evidence;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const Results expected = subject.function.reference(inputs[i], subject.type);
    const double error = errorOf(subject, inputs[i], results[i], expected);
    if (error <= worst) continue;
    worst = error;
    evidence = describe(inputs[i]) + " gives " + describe(results[i]) + ", not " + describe(expected);
  }
  RecordProperty("ulps", std::to_string(worst));
  EXPECT_LE(worst, subject.limit()) << evidence;
}

INSTANTIATE_TEST_SUITE_P(Standard, Accuracy, testing::ValuesIn(standardSubjects()), testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Rounded, Accuracy, testing::ValuesIn(roundedSubjects()), testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Relaxed, Accuracy, testing::ValuesIn(relaxedSubjects()), testing::PrintToStringParamName());

/// The values of `expressions` at the type `T`. In them `one` is 1, but not known to the compiler.
std::vector<double> valuesOf(const std::string& type, const std::vector<std::string>& expressions,
                             const char* options = "") {
  std::string source = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\ntypedef " + type +
                       " T; kernel void values(global double* out, int unit) { T one = unit;";
  for (const std::string& expression : expressions) source += "*out++ = " + expression + ";";
  const Device device;
  const auto out = device.buffer<double>(expressions.size());
  device.launch(device.kernel(source + "}", "values", options), {.global = {1}}, out, 1);
  return device.read(out);
}

TEST(RelaxedLogarithm, OfASubnormalIsRightOrThatOfZero) {
  const auto rightOrFlushed = [](double right) { return testing::AnyOf(testing::DoubleNear(right, 1e-4), -INFINITY); };
  EXPECT_THAT(valuesOf("float", {"log2(as_float(unit << 12))", "log(as_float(unit))"}, "-cl-unsafe-math-optimizations"),
              ElementsAre(rightOrFlushed(-137), rightOrFlushed(std::log(0x1p-149))));
}

class EachType : public testing::TestWithParam<std::string> {};

TEST_P(EachType, FamiliarResultsAreExact) {
  EXPECT_THAT(valuesOf(GetParam(), {"exp2(10 * one)", "log2(8 * one)", "log10(1000 * one)", "pow(2 * one, 10 * one)",
                                    "pow(7 * one, 2 * one)", "cbrt(27 * one)", "hypot(3 * one, 4 * one)",
                                    "tgamma(11 * one)", "mad(2 * one, 3 * one, one)"}),
              ElementsAre(1024, 3, 3, 1024, 49, 3, 5, 3628800, 7));
}

TEST_P(EachType, ConstantArgumentsTakeTheRarePathsToo) {
  const auto values = valuesOf(GetParam(), {"sin((T)0x1p100f)", "fmod((T)0x1p100f, (T)7)"});
  EXPECT_THAT(values, ElementsAre(testing::DoubleNear(std::sin(0x1p100), 1e-6), 2));
}

INSTANTIATE_TEST_SUITE_P(Math, EachType, testing::Values("float", "double"));

TEST(Math, ExtremesIgnoreASignallingNan) {
  const std::string nan = "as_float(0x7f800000 + unit)";
  EXPECT_THAT(valuesOf("float", {"fmax(one, " + nan + ")", "fmax(" + nan + ", one)", "fmin(one, " + nan + ")",
                                 "fmin(" + nan + ", one)", "maxmag(one, " + nan + ")", "minmag(" + nan + ", one)"}),
              Each(1));
}

// Each product lies midway between two halves, and the addend is too small to change a float.
TEST(Math, HalfFmaRoundsOnce) {
  EXPECT_THAT(valuesOf("half", {"fma(683 * one, 3 * one, 0x1p-24h)", "fma(293 * one, 7 * one, -0x1p-24h)",
                                "fma((half4)(-683 * one), (half4)3, (half4)-0x1p-24h).w"}),
              ElementsAre(2050, 2050, -2050));
}

TEST(Math, NanIsQuietAndCarriesItsCode) {
  EXPECT_THAT(valuesOf("float", {"as_uint(nan((uint)unit + 4))", "as_uint(nan((uint4)(0, 0, unit, 0)).z)",
                                 "as_ulong(nan((ulong)unit)) >> 51", "as_ulong(nan((ulong2)(0, unit)).y) & 0xff",
                                 "as_ushort(nan((ushort)unit))"}),
              ElementsAre(0x7fc00005, 0x7fc00001, 0xfff, 1, 0x7e01));
}

TEST(Math, AScalarSecondArgumentAppliesToEachComponent) {
  EXPECT_THAT(valuesOf("float", {"fmax((float2)(0, 2), one).x", "fmax((double3)(0, 2, 3), (double)one).z",
                                 "fmin((float2)(0, 2), one).y", "ldexp((float4)(1, 2, 3, 4), unit).w",
                                 "fmax((half2)(0, 2), (half)one).x", "fmin((half2)(0, 2), (half)one).y",
                                 "ldexp((half2)(1, 3), unit).y"}),
              ElementsAre(1, 3, 1, 8, 1, 1, 6));
}

}  // namespace
}  // namespace treadle::test
