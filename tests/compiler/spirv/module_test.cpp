// Modules as a whole: what is refused, specialisation, linking, and what kernels tell of themselves.

#include "compiler/spirv/sketch.hpp"

namespace treadle::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

const Sketch kStoreSeven{.parameters = {"global_uint out"}, .body = "OpStore %out %uint_7"};

class Modules : public Spirv {
 public:
  cl_int creationStatus(const std::string& bytes) const {
    cl_int status = CL_SUCCESS;
    const Program program(clCreateProgramWithIL(device.context(), bytes.data(), bytes.size(), &status));
    return status;
  }

  static Program compiled(Program program) {
    check(clCompileProgram(program, 0, nullptr, nullptr, 0, nullptr, nullptr, nullptr, nullptr), "clCompileProgram");
    return program;
  }

  Program link(const std::vector<cl_program>& inputs) const {
    cl_int status = CL_SUCCESS;
    Program program(
        clLinkProgram(device.context(), 0, nullptr, "", inputs.size(), inputs.data(), nullptr, nullptr, &status));
    if (status != CL_SUCCESS) throw OpenClError(status, device.buildLog(program));
    return program;
  }
};

TEST_F(Modules, CanAskWhatTheyMayUse) {
  // Debian's headers lack cl_khr_spirv_queries.
  constexpr cl_device_info kExtensions = 0x12BA;
  constexpr cl_device_info kCapabilities = 0x12BB;
  const auto extensions = infoList<const char*>(clGetDeviceInfo, device.id(), kExtensions);
  EXPECT_THAT(extensions, testing::Contains(testing::StrEq("SPV_KHR_linkonce_odr")));
  constexpr cl_uint kShader = 1;
  constexpr cl_uint kKernel = 6;
  EXPECT_THAT(infoList<cl_uint>(clGetDeviceInfo, device.id(), kCapabilities),
              AllOf(testing::Contains(kKernel), testing::Not(testing::Contains(kShader))));
}

TEST_F(Modules, OfEachVersionRun) {
  Sketch sketch = kStoreSeven;
  for (sketch.minorVersion = 0; sketch.minorVersion <= 4; ++sketch.minorVersion) {
    EXPECT_THAT(outputs(kernel(sketch), 1), ElementsAre(7));
  }
  EXPECT_THAT(refusal(assemble(sketch)), HasSubstr("SPIR-V 1.5 is not supported"));
}

TEST_F(Modules, AreKeptAndBecomeBinaries) {
  const std::string module = assemble(kStoreSeven);
  const Program program = create(module);
  EXPECT_THAT(infoList<char>(clGetProgramInfo, program, CL_PROGRAM_IL), testing::ElementsAreArray(module));
  EXPECT_EQ(infoString(clGetProgramInfo, program, CL_PROGRAM_SOURCE), "");
  EXPECT_THAT(infoList<char>(clGetProgramInfo, device.createProgram("source"), CL_PROGRAM_IL), testing::IsEmpty());

  build(program);
  const auto size = info<size_t>(clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES);
  std::vector<unsigned char> binary(size);
  const unsigned char* bytes = binary.data();
  check(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof bytes, static_cast<void*>(&bytes), nullptr), "binaries");
  cl_device_id id = device.id();
  const Program loaded(
      test::create("load", clCreateProgramWithBinary, device.context(), 1, &id, &size, &bytes, nullptr));
  build(loaded);
  EXPECT_THAT(outputs(createKernel(loaded, "k"), 1), ElementsAre(7));
}

TEST_F(Modules, ThatAreNotWholeAreRefusedAtOnce) {
  const std::string module = assemble(kStoreSeven);
  EXPECT_EQ(creationStatus(module), CL_SUCCESS);
  EXPECT_EQ(creationStatus(""), CL_INVALID_VALUE);
  EXPECT_EQ(creationStatus("kernel void k(global int* out) {}   "), CL_INVALID_VALUE);
  EXPECT_EQ(creationStatus(module.substr(0, 24)), CL_INVALID_VALUE);
  EXPECT_EQ(creationStatus(module + "x"), CL_INVALID_VALUE);
  EXPECT_EQ(creationStatus(module + std::string(4, '\0')), CL_INVALID_VALUE);
}

TEST_F(Modules, ThatAreInvalidGetTheValidatorsMessage) {
  EXPECT_THAT(refusal(assemble({.body = "%x = OpFAdd %uint %i %i"})),
              AllOf(HasSubstr("not valid: Expected floating scalar or vector type"), HasSubstr("OpFAdd %uint")));
  EXPECT_THAT(refusal(assemble({.body = "%x = OpIAdd %uint %i %missing"})), HasSubstr("has not been defined"));
  const std::string module = assemble(kStoreSeven);
  EXPECT_THAT(refusal(module.substr(0, module.size() - 4)), HasSubstr("Missing OpFunctionEnd"));
  EXPECT_THAT(refusal(module + std::string("\xFF\xFF\1\0", 4)), HasSubstr("Invalid opcode: 65535"));
}

TEST_F(Modules, AreToldWhatIsNotSupported) {
  const auto expectNamed = [&](Sketch sketch, const std::string& text) {
    if (sketch.body.empty()) sketch.body = "OpNop";
    EXPECT_THAT(refusal(assemble(sketch)), AllOf(HasSubstr("is not supported"), HasSubstr(text)));
  };
  expectNamed({.capabilities = "OpCapability Pipes"}, "OpCapability Pipes");
  expectNamed({.capabilities = "OpCapability DeviceEnqueue"}, "OpCapability DeviceEnqueue");
  expectNamed({.capabilities = R"(OpExtension "SPV_ACME_magic")"}, "SPV_ACME_magic");
  expectNamed({.capabilities = R"(%glsl = OpExtInstImport "GLSL.std.450")"}, "GLSL.std.450");
  expectNamed({.annotations = "OpExecutionMode %k Finalizer"}, "Finalizer");
  expectNamed({.parameters = {"bool flag"}}, "OpFunctionParameter");
  expectNamed({.declarations = R"(%many = OpConstant %ulong 0x1000000000001
                                  %Huge = OpTypeArray %uchar %many
                                  %HugeAt = OpTypePointer Function %Huge)",
               .body = "%huge = OpVariable %HugeAt Function"},
              "OpTypeArray");
  expectNamed({.body = "%x = OpQuantizeToF16 %float %float_1"}, "OpQuantizeToF16");
  EXPECT_THAT(refusal(assemble(R"(OpCapability Addresses
                                  OpCapability Kernel
                                  OpCapability Linkage
                                  OpMemoryModel Physical32 OpenCL)",
                               0)),
              HasSubstr("OpMemoryModel Physical32"));
}

TEST_F(Modules, MayNotRecurse) {
  const Sketch endless{.annotations = R"(OpName %again "again")",
                       .functions = R"(
    %again = OpFunction %void None %signature
    %start = OpLabel
    %inner = OpFunctionCall %void %again
    OpReturn
    OpFunctionEnd)",
                       .body = "%outer = OpFunctionCall %void %again"};
  EXPECT_THAT(refusal(assemble(endless)), AllOf(HasSubstr("'again"), HasSubstr("is recursive")));
}

TEST_F(Modules, TakeSpecialisationConstants) {
  const Program program = create({.annotations = R"(
    OpExecutionModeId %k LocalSizeId %length %uint_1 %uint_1
    OpDecorate %flag SpecId 1
    OpDecorate %byte SpecId 2
    OpDecorate %real SpecId 30)",
                                  .declarations = R"(
    %flag = OpSpecConstantFalse %bool
    %byte = OpSpecConstant %uchar 2
    %real = OpSpecConstant %double 9.5
    %wide = OpSpecConstantOp %uint UConvert %byte
    %length = OpSpecConstantOp %uint IAdd %wide %uint_1
    %truth = OpSpecConstantOp %uint Select %flag %uint_1 %uint_0
    %whole = OpSpecConstantOp %uint ConvertFToU %real
    %Array = OpTypeArray %ushort %length
    %ArrayAt = OpTypePointer Function %Array
    %first = OpSpecConstantComposite %uint2 %truth %whole)",
                                  .parameters = {"global_uint4 out"},
                                  .body = R"(
    %array = OpVariable %ArrayAt Function
    %bytes = OpSizeOf %uint %array
    %all = OpCompositeConstruct %uint4 %first %bytes %length
    OpStore %out %all)"});
  const auto set = [&](cl_uint id, auto value) {
    return clSetProgramSpecializationConstant(program, id, sizeof value, &value);
  };
  build(program);
  EXPECT_THAT(outputs(createKernel(program, "k"), 4, 3), ElementsAre(0, 9, 6, 3));

  EXPECT_EQ(set(1, cl_uchar{0x80}), CL_SUCCESS);
  EXPECT_EQ(set(2, cl_uchar{1}), CL_SUCCESS);
  EXPECT_EQ(set(2, cl_uchar{199}), CL_SUCCESS);
  EXPECT_EQ(set(30, 1234.5), CL_SUCCESS);
  EXPECT_EQ(set(30, 1.0F), CL_INVALID_VALUE);
  EXPECT_EQ(set(3, 1), CL_INVALID_SPEC_ID);
  EXPECT_EQ(clSetProgramSpecializationConstant(program, 1, 1, nullptr), CL_INVALID_VALUE);
  EXPECT_EQ(clSetProgramSpecializationConstant(device.createProgram("source"), 1, 1, "x"), CL_INVALID_PROGRAM);
  build(program);
  EXPECT_THAT(outputs(createKernel(program, "k"), 4, 200), ElementsAre(1, 1234, 400, 200));
}

/// Defines `Pair swap(Pair)` as Clang passes structures, and `uint once(void)`.
const Sketch kLibrary{.capabilities = R"(OpExtension "SPV_KHR_linkonce_odr")",
                      .annotations = R"(
    OpDecorate %swap LinkageAttributes "swap" Export
    OpDecorate %once LinkageAttributes "once" LinkOnceODR
    OpDecorate %offset LinkageAttributes "offset" Import
    OpDecorate %result FuncParamAttr Sret
    OpDecorate %pair FuncParamAttr ByVal)",
                      .declarations = R"(
    %Pair = OpTypeStruct %uint %uint
    %PairAt = OpTypePointer Function %Pair
    %Swap = OpTypeFunction %void %PairAt %PairAt
    %Once = OpTypeFunction %uint
    %offset = OpVariable %constant_uint UniformConstant)",
                      .functions = R"(
    %swap = OpFunction %void None %Swap
    %result = OpFunctionParameter %PairAt
    %pair = OpFunctionParameter %PairAt
    %start = OpLabel
    %old = OpLoad %Pair %pair
    %x = OpCompositeExtract %uint %old 0
    %y = OpCompositeExtract %uint %old 1
    %new = OpCompositeConstruct %Pair %y %x
    OpStore %pair %new
    OpCopyMemory %result %pair
    OpReturn
    OpFunctionEnd
    %once = OpFunction %uint None %Once
    %begin = OpLabel
    %value = OpLoad %uint %offset
    OpReturnValue %value
    OpFunctionEnd)"};

TEST_F(Modules, LinkWithOpenClC) {
  const Program caller = compiled(device.createProgram(R"(
    typedef struct { uint x, y; } Pair;
    constant uint offset = 50;
    Pair swap(Pair pair);
    uint once(void);
    kernel void k(global uint4* out) {
      const Pair pair = {1, 2}, swapped = swap(pair);
      *out = (uint4)(swapped.x, swapped.y, pair.x, once());
    })"));
  Sketch second = kLibrary;
  second.annotations.replace(second.annotations.find("\"swap\""), 6, "\"other\"");
  const Program program = link({compiled(create(kLibrary)), caller, compiled(create(second))});
  EXPECT_THAT(outputs(createKernel(program, "k"), 4), ElementsAre(2, 1, 1, 50));
}

TEST_F(Modules, ImportKernelsAndBuiltins) {
  const Sketch caller{
      .annotations = R"(
    OpDecorate %fill LinkageAttributes "fill" Import
    OpDecorate %clz LinkageAttributes "_Z3clzj" Import)",
      .declarations = "%Fill = OpTypeFunction %void %global_uint %uint\n%Clz = OpTypeFunction %uint %uint",
      .functions = R"(
    %fill = OpFunction %void None %Fill
    %where = OpFunctionParameter %global_uint
    %what = OpFunctionParameter %uint
    OpFunctionEnd
    %clz = OpFunction %uint None %Clz
    %bits = OpFunctionParameter %uint
    OpFunctionEnd)",
      .parameters = {"global_uint out"},
      .body = "%zeros = OpFunctionCall %uint %clz %uint_1\n%r = OpFunctionCall %void %fill %out %zeros"};
  EXPECT_THAT(refusal(assemble(caller)), HasSubstr("undefined function 'fill'"));
  const Program callee = compiled(device.createProgram("kernel void fill(global uint* p, uint x) { *p = x; }"));
  EXPECT_THAT(outputs(createKernel(link({compiled(create(caller)), callee}), "k"), 1), ElementsAre(31));
}

TEST_F(Modules, DescribeTheirKernels) {
  const Kernel described = kernel({.annotations = R"(
    OpExecutionMode %k LocalSize 4 2 1
    OpExecutionMode %k VecTypeHint 0x40005
    OpName %in "input"
    OpDecorate %group FuncParamAttr NoWrite
    OpDecorate %group FuncParamAttr NoAlias
    %group = OpDecorationGroup
    OpGroupDecorate %group %in)",
                                   .parameters = {"local_uint scratch", "global_float4 in"},
                                   .body = "OpNop"});
  using Size = std::array<size_t, 3>;
  EXPECT_THAT(info<Size>(clGetKernelWorkGroupInfo, described, device.id(), CL_KERNEL_COMPILE_WORK_GROUP_SIZE),
              ElementsAre(4, 2, 1));
  EXPECT_EQ(infoString(clGetKernelArgInfo, described, 1, CL_KERNEL_ARG_NAME), "input");
  EXPECT_EQ(infoString(clGetKernelArgInfo, described, 1, CL_KERNEL_ARG_TYPE_NAME), "float4*");
  EXPECT_EQ(info<cl_bitfield>(clGetKernelArgInfo, described, 1, CL_KERNEL_ARG_TYPE_QUALIFIER),
            cl_bitfield{CL_KERNEL_ARG_TYPE_CONST | CL_KERNEL_ARG_TYPE_RESTRICT});
  EXPECT_EQ(info<cl_uint>(clGetKernelArgInfo, described, 0, CL_KERNEL_ARG_ADDRESS_QUALIFIER),
            cl_uint{CL_KERNEL_ARG_ADDRESS_LOCAL});
}

TEST_F(Modules, AllowNonUniformGroupsUnlessTheOptionsForbidThem) {
  const auto launch = [&](const char* options) {
    const Kernel empty = kernel({.body = "OpNop"}, options);
    const size_t global = 5;
    const size_t local = 2;
    return clEnqueueNDRangeKernel(device.queue(), empty, 1, nullptr, &global, &local, 0, nullptr, nullptr);
  };
  EXPECT_EQ(launch(""), CL_SUCCESS);
  EXPECT_EQ(launch("-cl-uniform-work-group-size"), CL_INVALID_WORK_GROUP_SIZE);
}

TEST_F(Modules, KeepTheirLinesOnlyForDebugging) {
  const auto binaryWith = [&](const char* options) {
    const Program program = create({.annotations = R"(%file = OpString "original.cl")",
                                    .parameters = {"global_uint out"},
                                    .body = "OpLine %file 12 3\nOpStore %out %uint_7\nOpNoLine"});
    build(program, options);
    EXPECT_THAT(outputs(createKernel(program, "k"), 1), ElementsAre(7));
    return info<size_t>(clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES);
  };
  EXPECT_GT(binaryWith("-g"), binaryWith(""));
}

// LLVM's SPIR-V back end writes every zero so.
TEST_F(Modules, MaySelectAMemberWithANullConstant) {
  const Kernel first = kernel({.declarations = R"(
    %Pair = OpTypeStruct %uint %uint
    %PairAt = OpTypePointer CrossWorkgroup %Pair
    %zero = OpConstantNull %uint)",
                               .parameters = {"PairAt out"},
                               .body = "%at = OpAccessChain %global_uint %out %zero\nOpStore %at %uint_7"});
  EXPECT_THAT(outputs(first, 2), ElementsAre(7, 0));
}

// llvm-spirv keeps the order of LLVM's blocks.
TEST_F(Modules, MayListABlockBeforeItsDominator) {
  const Kernel late = kernel({.parameters = {"global_uint out"}, .body = R"(
    OpBranch %first
    %second = OpLabel
    OpStore %out %sum
    OpBranch %last
    %first = OpLabel
    %sum = OpIAdd %uint %i %uint_7
    OpBranch %second
    %last = OpLabel)"});
  EXPECT_THAT(outputs(late, 1), ElementsAre(7));
}

}  // namespace
}  // namespace treadle::test
