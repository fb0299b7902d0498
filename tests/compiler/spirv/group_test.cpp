// Group and sub-group instructions, against a plain model.
#include <algorithm>
#include <functional>
#include <numeric>
#include <span>

#include "compiler/spirv/sketch.hpp"

namespace treadle::test {
namespace {

using std::uint32_t;
using Lanes = std::span<const int>;

constexpr std::size_t kGroupSize = 24;
constexpr std::size_t kSubGroupSize = 8;

struct Case {
  std::string text;
  /// From the values of %a in the scope, and the work-item's place among them.
  std::function<int(Lanes, std::size_t)> expected;
};

int sum(Lanes lanes) { return std::reduce(lanes.begin(), lanes.end()); }
bool isNegative(int value) { return value < 0; }
uint32_t asUnsigned(int value) { return value; }
int negatives(Lanes lanes) { return static_cast<int>(std::ranges::count_if(lanes, isNegative)); }

template <typename Operation>
int fold(Lanes lanes, Operation operation) {
  return static_cast<int>(std::accumulate(lanes.begin() + 1, lanes.end(), asUnsigned(lanes[0]), operation));
}

int ballot(Lanes lanes) {
  int mask = 0;
  for (std::size_t lane = 0; lane < lanes.size(); ++lane) mask |= static_cast<int>(lanes[lane] < 0) << lane;
  return mask;
}

#define IS(...) []([[maybe_unused]] Lanes a, [[maybe_unused]] std::size_t lane) -> int { return __VA_ARGS__; }

class Groups : public Spirv {
 public:
  void check(const std::string& scope, std::size_t lanes, const std::vector<Case>& cases,
             const std::string& capabilities) {
    // The sub-groups have mixed signs, only negative values, and only one value.
    const std::vector<int> values = {3, -1, 4, 1, -5, -9, 2, 6, -5, -3, -5, -8, -9, -7, -9, -3, 2, 2, 2, 2, 2, 2, 2, 2};
    std::vector<int> inputs;
    for (const int value : values) inputs.insert(inputs.end(), {value, value + 100, 0});
    std::vector<Expression> expressions;
    expressions.reserve(cases.size());
    for (const Case& each : cases) expressions.push_back({each.text});
    const Sketch rest{.capabilities = "OpCapability SubgroupDispatch\nOpCapability Groups\n" + capabilities,
                      .annotations = R"(
                        OpExecutionMode %k SubgroupSize 8
                        OpDecorate %laneId BuiltIn SubgroupLocalInvocationId)",
                      .declarations = "%scope = OpConstant %uint " + scope + "\n%laneId = OpVariable %input_uint Input",
                      .body = "%p = OpSLessThan %bool %a %uint_0\n%lane = OpLoad %uint %laneId"};
    const Buffer<int> out = device.buffer<int>(kGroupSize * cases.size());
    device.launch(kernel(elementwise("uint", "uint", expressions, rest)),
                  {.global = {kGroupSize}, .local = {kGroupSize}}, out, device.buffer(inputs));

    const std::vector<int> results = device.read(out);
    for (std::size_t index = 0; index < results.size(); ++index) {
      const std::size_t item = index / cases.size();
      const Case& each = cases[index % cases.size()];
      EXPECT_EQ(results[index], each.expected(Lanes(values).subspan(item / lanes * lanes, lanes), item % lanes))
          << each.text << " at " << item;
    }
  }
};

TEST_F(Groups, UniformInstructions) {
  const std::vector<Case> cases = {
      {"OpGroupAll %bool %scope %p", IS(std::ranges::all_of(a, isNegative))},
      {"OpGroupAny %bool %scope %p", IS(std::ranges::any_of(a, isNegative))},
      {"OpGroupBroadcast %uint %scope %a %uint_4", IS(a[4])},
      {"OpGroupIAdd %uint %scope Reduce %a", IS(sum(a))},
      {"OpGroupIAdd %uint %scope InclusiveScan %a", IS(sum(a.first(lane + 1)))},
      {"OpGroupIAdd %uint %scope ExclusiveScan %a", IS(sum(a.first(lane)))},
      {"OpGroupSMin %uint %scope Reduce %a", IS(std::ranges::min(a))},
      {"OpGroupSMax %uint %scope Reduce %a", IS(std::ranges::max(a))},
      {"OpGroupUMin %uint %scope Reduce %a", IS(std::ranges::min(a, {}, asUnsigned))},
      {"OpGroupUMax %uint %scope Reduce %a", IS(std::ranges::max(a, {}, asUnsigned))},
      {"$x = OpConvertSToF %float %a\n$y = OpGroupFAdd %float %scope Reduce $x\nOpConvertFToS %uint $y", IS(sum(a))},
  };
  check("2", kGroupSize, cases, "");
  check("3", kSubGroupSize, cases, "");
}

TEST_F(Groups, NonUniformInstructions) {
  const std::string mask = "$mask = OpGroupNonUniformBallot %uint4 %scope %p\n";
  const std::string op = "OpGroupNonUniform";
  check(
      "3", kSubGroupSize,
      {
          {"OpCopyObject %uint %lane", IS(lane)},
          {op + "Elect %bool %scope", IS(lane == 0)},
          {op + "All %bool %scope %p", IS(negatives(a) == 8)},
          {op + "Any %bool %scope %p", IS(negatives(a) > 0)},
          {op + "AllEqual %bool %scope %a", IS(std::ranges::count(a, a[0]) == 8)},
          {mask + "OpCompositeExtract %uint $mask 0", IS(ballot(a))},
          {mask + op + "InverseBallot %bool %scope $mask", IS(a[lane] < 0)},
          {mask + op + "BallotBitExtract %bool %scope $mask %uint_4", IS(a[4] < 0)},
          {mask + op + "BallotBitCount %uint %scope Reduce $mask", IS(negatives(a))},
          {mask + op + "BallotBitCount %uint %scope ExclusiveScan $mask", IS(negatives(a.first(lane)))},
          {"$mask = OpCompositeConstruct %uint4 %uint_22 %i %i %i\n" + op + "BallotFindLSB %uint %scope $mask", IS(1)},
          {"$mask = OpCompositeConstruct %uint4 %uint_22 %i %i %i\n" + op + "BallotFindMSB %uint %scope $mask", IS(4)},
          {op + "Broadcast %uint %scope %a %uint_5", IS(a[5])},
          {op + "BroadcastFirst %uint %scope %a", IS(a[0])},
          {"$from = OpISub %uint %uint_7 %lane\n" + op + "Shuffle %uint %scope %a $from", IS(a[7 - lane])},
          {"$v = OpCompositeConstruct %uint2 %b %a\n$w = " + op +
               "ShuffleXor %uint2 %scope $v %uint_3\n"
               "OpCompositeExtract %uint $w 1",
           IS(a[lane ^ 3])},
          {op + "ShuffleUp %uint %scope %a %lane", IS(a[0])},
          {"$by = OpISub %uint %uint_7 %lane\n" + op + "ShuffleDown %uint %scope %a $by", IS(a[7])},
          {op + "RotateKHR %uint %scope %a %uint_3", IS(a[(lane + 3) % 8])},
          {op + "RotateKHR %uint %scope %a %uint_3 %uint_4", IS(a[lane / 4 * 4 + (lane + 3) % 4])},
          {op + "IAdd %uint %scope InclusiveScan %a", IS(sum(a.first(lane + 1)))},
          {op + "IAdd %uint %scope ClusteredReduce %a %uint_2", IS(a[lane] + a[lane ^ 1])},
          {op + "IMul %uint %scope Reduce %a", IS(fold(a, std::multiplies()))},
          {op + "SMin %uint %scope Reduce %a", IS(std::ranges::min(a))},
          {op + "UMax %uint %scope Reduce %a", IS(std::ranges::max(a, {}, asUnsigned))},
          {op + "BitwiseAnd %uint %scope Reduce %a", IS(fold(a, std::bit_and()))},
          {op + "BitwiseOr %uint %scope Reduce %a", IS(fold(a, std::bit_or()))},
          {op + "BitwiseXor %uint %scope Reduce %a", IS(fold(a, std::bit_xor()))},
          {op + "LogicalAnd %bool %scope Reduce %p", IS(negatives(a) == 8)},
          {op + "LogicalOr %bool %scope Reduce %p", IS(negatives(a) > 0)},
          {op + "LogicalXor %bool %scope InclusiveScan %p", IS(negatives(a.first(lane + 1)) % 2)},
      },
      R"(OpCapability GroupNonUniformVote
           OpCapability GroupNonUniformBallot
           OpCapability GroupNonUniformShuffle
           OpCapability GroupNonUniformShuffleRelative
           OpCapability GroupNonUniformArithmetic
           OpCapability GroupNonUniformClustered
           OpCapability GroupNonUniformRotateKHR
           OpExtension "SPV_KHR_subgroup_rotate")");
}

constexpr const char* kIntel = R"(
  OpCapability SubgroupShuffleINTEL
  OpCapability SubgroupBufferBlockIOINTEL
  OpExtension "SPV_INTEL_subgroups")";

TEST_F(Groups, IntelShuffles) {
  check("3", kSubGroupSize,
        {
            {"OpSubgroupShuffleINTEL %uint %a %uint_2", IS(a[2])},
            {"OpSubgroupShuffleXorINTEL %uint %a %uint_5", IS(a[lane ^ 5])},
            {"OpSubgroupShuffleDownINTEL %uint %a %b %uint_3", IS(lane < 5 ? a[lane + 3] : a[lane - 5] + 100)},
            {"OpSubgroupShuffleUpINTEL %uint %b %a %uint_3", IS(lane >= 3 ? a[lane - 3] : a[lane + 5] + 100)},
        },
        kIntel);
}

TEST_F(Groups, IntelBlocks) {
  const Kernel swap = kernel({.capabilities = std::string("OpCapability SubgroupDispatch") + kIntel,
                              .annotations = "OpExecutionMode %k SubgroupSize 8",
                              .parameters = {"global_uint out", "global_uint in"},
                              .body = R"(
    %rows = OpSubgroupBlockReadINTEL %uint2 %in
    %swapped = OpVectorShuffle %uint2 %rows %rows 1 0
    OpSubgroupBlockWriteINTEL %out %swapped)"});
  std::vector<int> values(16);
  std::iota(values.begin(), values.end(), 0);
  const Buffer<int> out = device.buffer<int>(16);
  device.launch(swap, {.global = {8}, .local = {8}}, out, device.buffer(values));
  std::ranges::rotate(values, values.begin() + 8);
  EXPECT_EQ(device.read(out), values);
}

}  // namespace
}  // namespace treadle::test
