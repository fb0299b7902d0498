// Half as a type of the language. Its builtins are tested with those of the other types.
#include <gmock/gmock.h>

#include "compiler/builtins/expressions.hpp"

namespace treadle::test {
namespace {

using In = const Operands&;

Kernel kernelWithHalves(const std::string& source) {
  return sharedDevice().kernel("#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n" + source, "k");
}

cl_half bitsOf(Number x) { return kHalf.encode(x); }

TEST(HalfTest, EachOperatorRoundsOnce) {
  const auto rounded = [](Number x) { return kHalf.round(x); };
  const std::vector<Expression> expressions{
      {"a + b", kHalf, [=](In in) { return rounded(in.a + in.b); }},
      {"a - b", kHalf, [=](In in) { return rounded(in.a - in.b); }},
      {"a * b", kHalf, [=](In in) { return rounded(in.a * in.b); }},
      {"a / b", kHalf, [=](In in) { return rounded(in.a / in.b); }},
      {"(a + b) / c", kHalf, [=](In in) { return rounded(rounded(in.a + in.b) / in.c); }},
      {"a < b ? -a : c", kHalf, [](In in) { return in.a < in.b ? -in.a : in.c; }},
      {"__builtin_elementwise_fma(a, b, c)", kHalf, [=](In in) { return rounded((in.a * in.b) + in.c); }},
  };
  checkExpressions(kHalf, expressions, edgeValues(kHalf));
}

TEST(HalfTest, IsPassedToAKernelAndPrinted) {
  const Kernel kernel = kernelWithHalves(R"(
    typedef struct { char tag; half value; } Tagged;
    kernel void k(half scalar, half3 vector, Tagged tagged) {
      printf("%.2f %v3hg %g", scalar, vector * scalar, tagged.value);
    })");
  testing::internal::CaptureStdout();
  sharedDevice().launch(kernel, {.global = {1}}, bitsOf(0.25),
                        std::array{bitsOf(1), bitsOf(-6), bitsOf(400), bitsOf(0)},
                        std::array{bitsOf(0), bitsOf(65504)});
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "0.25 0.25,-1.5,100 65504");
}

TEST(HalfTest, SurvivesDivergentLoopsGathersAndBarriers) {
  constexpr std::size_t kGroup = 50;
  const Kernel kernel = kernelWithHalves(R"(
    kernel void k(global half* out, global const half* in) {
      local half shared[50];
      const int i = get_local_id(0);
      half own[4], sum = 0;
      for (int j = 0; j < 4; ++j) own[j] = in[i * j % 50];
      for (int j = 0; j < i % 7; ++j) sum += own[(i + j) % 4];
      shared[i] = sum;
      barrier(CLK_LOCAL_MEM_FENCE);
      if (sum > 1) out[i] = sum - shared[49 - i];
    })");
  std::vector<Number> in(kGroup);
  std::vector<Number> sums(kGroup);
  std::vector<Number> expected(kGroup);
  for (std::size_t i = 0; i < kGroup; ++i) in[i] = kHalf.round(i / 30.0L);
  for (std::size_t i = 0; i < kGroup; ++i) {
    for (std::size_t j = 0; j < i % 7; ++j) sums[i] = kHalf.round(sums[i] + in[i * ((i + j) % 4) % kGroup]);
  }
  const Buffer<std::byte> out = upload(kHalf, expected);
  for (std::size_t i = 0; i < kGroup; ++i) {
    if (sums[i] > 1) expected[i] = kHalf.round(sums[i] - sums[kGroup - 1 - i]);
  }

  sharedDevice().launch(kernel, {.global = {kGroup}, .local = {kGroup}}, out, upload(kHalf, in));
  EXPECT_EQ(download(kHalf, out), expected);
}

}  // namespace
}  // namespace treadle::test
