// The descriptions of kernels. Sizes and alignments are those of the OpenCL C specification.

#include <CL/cl.h>

#include <stdexcept>

#include "compiler/frontend/jobs.hpp"

namespace treadle::test {
namespace {

using abi::ArgumentKind;
using testing::ElementsAre;

abi::Kernel describe(const std::string& source, const std::string& options = {}) {
  const abi::Reply reply = build(source, options);
  if (reply.outcome != abi::Outcome::Success) throw std::runtime_error(reply.log);
  return reply.program.kernels.at(reply.program.kernels.size() - 1);
}

template <typename T>
std::vector<T> each(const abi::Kernel& kernel, T abi::Argument::* member) {
  std::vector<T> values;
  values.reserve(kernel.arguments.size());
  for (const abi::Argument& argument : kernel.arguments) values.push_back(argument.*member);
  return values;
}

TEST(Kernel, SlotsAreNaturallyAligned) {
  const abi::Kernel kernel = describe(R"(
      typedef struct { char c; float3 v; } Padded;
      typedef struct __attribute__((packed)) { char c; int i; } Packed;
      typedef struct __attribute__((aligned(64))) { char c; } Aligned;
      kernel void k(char a, char3 b, Padded c, Packed d, sampler_t e, local int* f, Aligned g, double16 h, short i) {})");
  EXPECT_THAT(each(kernel, &abi::Argument::size), ElementsAre(1, 4, 32, 5, 4, 8, 64, 128, 2));
  EXPECT_THAT(each(kernel, &abi::Argument::offset), ElementsAre(0, 4, 16, 48, 56, 64, 128, 256, 384));
  EXPECT_EQ(kernel.argumentBytes, 386U);
}

TEST(Kernel, ArgumentInfo) {
  const abi::Kernel kernel = describe(R"(
      typedef sampler_t Sampler;
      struct S { int i; };
      kernel void k(global const unsigned int* restrict a, constant float4* b, local volatile char* c, const int d,
                    Sampler e, struct S f) {})");
  EXPECT_THAT(each(kernel, &abi::Argument::name), ElementsAre("a", "b", "c", "d", "e", "f"));
  EXPECT_THAT(each(kernel, &abi::Argument::typeName),
              ElementsAre("uint*", "float4*", "char*", "int", "Sampler", "struct S"));
  EXPECT_THAT(each(kernel, &abi::Argument::kind),
              ElementsAre(ArgumentKind::GlobalPointer, ArgumentKind::ConstantPointer, ArgumentKind::LocalPointer,
                          ArgumentKind::Value, ArgumentKind::Sampler, ArgumentKind::Value));
  EXPECT_THAT(each(kernel, &abi::Argument::isConst), ElementsAre(true, true, false, false, false, false));
  EXPECT_THAT(each(kernel, &abi::Argument::isRestrict), ElementsAre(true, false, false, false, false, false));
  EXPECT_THAT(each(kernel, &abi::Argument::isVolatile), ElementsAre(false, false, true, false, false, false));
}

TEST(Kernel, Images) {
  const abi::Kernel kernel = describe(R"(
      kernel void k(image1d_t a, write_only image1d_array_t b, image1d_buffer_t c, read_write image2d_t d,
                    image2d_array_t e, image3d_t f) {})",
                                      "-cl-std=CL3.0");
  EXPECT_THAT(each(kernel, &abi::Argument::imageType),
              ElementsAre(CL_MEM_OBJECT_IMAGE1D, CL_MEM_OBJECT_IMAGE1D_ARRAY, CL_MEM_OBJECT_IMAGE1D_BUFFER,
                          CL_MEM_OBJECT_IMAGE2D, CL_MEM_OBJECT_IMAGE2D_ARRAY, CL_MEM_OBJECT_IMAGE3D));
  using enum abi::ImageAccess;
  EXPECT_THAT(each(kernel, &abi::Argument::access),
              ElementsAre(ReadOnly, WriteOnly, ReadOnly, ReadWrite, ReadOnly, ReadOnly));
}

TEST(Kernel, Attributes) {
  const abi::Kernel kernel = describe(R"(
      __attribute__((reqd_work_group_size(4, 2, 1), work_group_size_hint(8, 1, 1), vec_type_hint(ushort8)))
      kernel void k() {})");
  EXPECT_EQ(kernel.attributes, "reqd_work_group_size(4,2,1) work_group_size_hint(8,1,1) vec_type_hint(ushort8)");
  EXPECT_EQ(kernel.requiredLocalSize, (abi::Size3{4, 2, 1}));
  EXPECT_EQ(describe("kernel void k() {}").requiredLocalSize, std::nullopt);
}

TEST(Kernel, LocalBytesAreThoseThatItReaches) {
  const abi::Kernel kernel = describe(R"(
      kernel void unrelated(int i) { local int huge[9999]; huge[i] = 1; }
      kernel void inner(int i) { local char line[65]; line[i] = 1; }
      kernel void k(int i) { local char flag; local int pair[2]; flag = 1; pair[1] = 2; inner(i); })");
  EXPECT_EQ(kernel.localBytes, 65U + 3 + 8 + 1);
}

TEST(Kernel, PrivateBytesCountEachFunctionOnce) {
  const abi::Kernel kernel = describe(R"(
      int small(int i) { int a[10]; a[i] = 1; return a[0]; }
      int large(int i) { int a[100]; a[i] = 1; return a[0]; }
      kernel void k(global int* p, int i) { int a[1000]; int scalar = i; a[i] = small(i) + large(scalar); *p = a[0]; })");
  EXPECT_EQ(kernel.privateBytes, 4440U);
}

TEST(Kernel, ObservesGroups) {
  const auto observes = [](const std::string& statement) {
    return describe("void f(global int* p) { " + statement + "; } kernel void k(global int* p) { f(p); }")
        .observesGroups;
  };
  for (const char* statement : {"*p = get_local_id(0)", "*p = get_local_size(1)", "*p = get_group_id(0)",
                                "*p = get_num_groups(2)", "barrier(CLK_GLOBAL_MEM_FENCE)"}) {
    EXPECT_TRUE(observes(statement)) << statement;
  }
  EXPECT_FALSE(observes("p[get_global_id(0)] = get_global_size(0); mem_fence(CLK_GLOBAL_MEM_FENCE)"));
  EXPECT_TRUE(describe("kernel void k(local int* p) {}").observesGroups);
  EXPECT_TRUE(describe("kernel void k(int i) { local int a[4]; a[i] = 1; }").observesGroups);
}

TEST(Kernel, Prints) {
  const std::string printer = "void f() { printf(\"x\"); } kernel void k() { f(); }";
  EXPECT_TRUE(describe(printer).prints);
  EXPECT_FALSE(describe(printer + "kernel void quiet() {}").prints);
}

TEST(Kernel, ArgumentsAndVariablesHaveLimits) {
  EXPECT_TRUE(says(build("typedef struct { char c[1L << 31]; } S; kernel void k(S s) {}"), "is too large"));
  for (const std::string variable : {"char v[(1L << 46) + 1];", "char v[1] __attribute__((aligned(8192)));"}) {
    abi::CompileJob job = compileJob("global " + variable + "kernel void k(int i) { v[i] = 1; }", "-cl-std=CL3.0");
    job.features.emplace_back("__opencl_c_program_scope_global_variables");
    EXPECT_TRUE(says(runJob(job), "the variable 'v' is too large, or aligned to more than a page"));
  }
}

TEST(Kernel, AlignmentHasALimit) {
  const std::string type = "typedef struct __attribute__((aligned(256))) { int i; } S;";
  EXPECT_TRUE(
      says(build(type + "kernel void k(S s) {}"), "argument 's' of the kernel 'k' is aligned to more than 128"));
  EXPECT_TRUE(says(build(type + "kernel void k() { local S s; s.i = 1; }"), "aligned to more than 128"));
}

}  // namespace
}  // namespace treadle::test
