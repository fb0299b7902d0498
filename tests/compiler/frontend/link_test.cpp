// Separate compilation, and what an executable may not hold.

#include "compiler/frontend/jobs.hpp"

namespace treadle::test {
namespace {

using abi::Outcome;

constexpr const char* kCaller = "int f(int); extern constant int c; kernel void k(global int* p) { *p = f(c); }";
constexpr const char* kCallee = "constant int c = 1; int f(int x) { return x + get_local_id(0); }";

abi::Program object(const std::string& source) {
  abi::CompileJob job = compileJob(source);
  job.output = abi::ProgramKind::Object;
  const abi::Reply reply = runJob(job);
  EXPECT_TRUE(isClean(reply));
  return reply.program;
}

abi::Reply link(std::vector<abi::Program> inputs, std::string options = {}) {
  return runJob(abi::LinkJob{.inputs = std::move(inputs), .options = std::move(options)});
}

TEST(Link, ThroughALibrary) {
  const abi::Reply library = link({object(kCallee), object("")}, "-create-library -enable-link-options");
  ASSERT_TRUE(isClean(library));
  EXPECT_EQ(library.program.kind, abi::ProgramKind::Library);

  const abi::Reply reply = link({library.program, object(kCaller)}, "-cl-fast-relaxed-math");
  ASSERT_TRUE(isClean(reply));
  EXPECT_EQ(reply.program.kind, abi::ProgramKind::Executable);
  ASSERT_EQ(reply.program.kernels.size(), 1U);
  EXPECT_TRUE(reply.program.kernels[0].observesGroups);
}

TEST(Link, AKernelCallsOneOfAnotherObject) {
  const abi::Reply reply = link({object("kernel void b(global int*); kernel void a(global int* p) { b(p); }"),
                                 object("kernel void b(global int* p) { *p = 1; }")});
  EXPECT_TRUE(isClean(reply));
  EXPECT_EQ(reply.program.kernels.size(), 2U);
}

TEST(Link, InlineFunctionsNeedNoExternalDefinition) {
  for (const std::string prefix : {"inline", "static inline", "inline __attribute__((noinline))"}) {
    const std::string header = prefix + " int f(int x) { return x + 1; }";
    const std::string first = header + "kernel void a(global int* p) { *p = f(*p); }";
    EXPECT_TRUE(isClean(build(first))) << prefix;
    EXPECT_TRUE(isClean(link({object(first), object(header + "kernel void b(global int* p) { *p = f(2); }")})));
  }
  EXPECT_EQ(build("inline kernel void k() {}").program.kernels.size(), 1U);
}

TEST(Link, Errors) {
  EXPECT_TRUE(says(link({object(kCaller)}), "undefined function 'f'"));
  EXPECT_TRUE(says(link({object(kCallee), object(kCallee)}), "multiply defined"));
  EXPECT_TRUE(says(link({object(kCaller), object("constant int c = 1; int f(float x) { return x; }")}),
                   "'k' calls 'f' with other types"));
  EXPECT_TRUE(says(link({abi::Program{.ir = "nonsense"}}), "damaged"));
  EXPECT_TRUE(says(link({build("").program}), "executable"));
  EXPECT_TRUE(says(link({}), "nothing to link"));
  EXPECT_TRUE(says(link({object("")}, "-DA"), "'-DA'", Outcome::InvalidOptions));
  EXPECT_TRUE(says(link({object("")}, "-enable-link-options"), "-create-library", Outcome::InvalidOptions));
}

TEST(Executable, NamesAllThatIsUndefined) {
  const abi::Reply reply = build(kCaller);
  EXPECT_TRUE(says(reply, "error: undefined function 'f'"));
  EXPECT_TRUE(says(reply, "error: undefined variable 'c'"));
  EXPECT_TRUE(says(build("__attribute__((overloadable)) void g(float); kernel void k() { g(1); }"), "'g(float)'"));
}

TEST(Executable, DefinitionsMayComeAnywhere) {
  for (const std::string prefix : {"", "static ", "inline ", "extern inline ", "__attribute__((overloadable)) "}) {
    const std::string declaration = prefix + "int f(int x);";
    const std::string definition = prefix + "int f(int x) { return x; }";
    const std::string kernel = "kernel void k(global int* p) { *p = f(*p); }";
    EXPECT_TRUE(isClean(build(declaration + kernel + definition))) << prefix;
    EXPECT_TRUE(isClean(build(definition + declaration + kernel))) << prefix;
    EXPECT_TRUE(isClean(build(declaration + definition + kernel + declaration))) << prefix;
  }
}

TEST(Executable, HasNoRecursion) {
  EXPECT_TRUE(says(build("int f(int x) { return x ? f(x - 1) : 0; } kernel void k(global int* p) { *p = f(*p); }"),
                   "'f' is recursive"));
  EXPECT_TRUE(
      says(build("void g(); void f() { g(); } void g() { f(); } kernel void k() { f(); }"), "'g' is recursive"));
  EXPECT_TRUE(says(build("kernel void k() { k(); }"), "'k' is recursive"));
}

TEST(Executable, HasNoAssembly) {
  EXPECT_TRUE(says(build("kernel void k() { __asm__ volatile(\"nop\"); }"), "'k' uses inline assembly"));
  EXPECT_TRUE(says(build("__asm__(\"nop\");"), "assembly"));
}

}  // namespace
}  // namespace treadle::test
