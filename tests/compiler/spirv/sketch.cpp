#include "compiler/spirv/sketch.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>
#include <spirv-tools/libspirv.hpp>
#include <sstream>

namespace treadle::test {
namespace {

const std::map<std::string, std::string> kScalars = {
    {"void", "OpTypeVoid"},       {"bool", "OpTypeBool"},      {"uchar", "OpTypeInt 8 0"},
    {"ushort", "OpTypeInt 16 0"}, {"uint", "OpTypeInt 32 0"},  {"ulong", "OpTypeInt 64 0"},
    {"half", "OpTypeFloat 16"},   {"float", "OpTypeFloat 32"}, {"double", "OpTypeFloat 64"},
};

const std::map<std::string, std::string> kStorageClasses = {
    {"global", "CrossWorkgroup"}, {"local", "Workgroup"}, {"constant", "UniformConstant"},
    {"private", "Function"},      {"generic", "Generic"}, {"input", "Input"},
};

constexpr const char* kUsualCapabilities = R"(
  OpCapability Addresses
  OpCapability Kernel
  OpCapability Linkage
  OpCapability Int8
  OpCapability Int16
  OpCapability Int64
  OpCapability Float16
  OpCapability Float64
  OpCapability Vector16
)";

class Declarations {
 public:
  explicit Declarations(const std::string& assembly) {
    constexpr const char* kNameCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    for (std::size_t at = assembly.find('%'); at != std::string::npos; at = assembly.find('%', at + 1)) {
      declare(assembly.substr(at + 1, assembly.find_first_not_of(kNameCharacters, at + 1) - at - 1));
    }
  }

  const std::string& text() const { return text_; }

 private:
  /// False if the name is not one of ours.
  bool declare(const std::string& name) {
    if (declared_.contains(name)) return true;
    const std::string instruction = instructionFor(name);
    if (instruction.empty()) return false;
    text_ += "%" + name + " = " + instruction + "\n";
    declared_.insert(name);
    return true;
  }

  std::string instructionFor(const std::string& name) {
    if (kScalars.contains(name)) return kScalars.at(name);
    if (const std::size_t split = name.find('_'); split != std::string::npos) {
      const std::string head = name.substr(0, split);
      const std::string tail = name.substr(split + 1);
      if (kStorageClasses.contains(head) && declare(tail))
        return "OpTypePointer " + kStorageClasses.at(head) + " %" + tail;
      return kScalars.contains(head) && declare(head) ? "OpConstant %" + head + " " + tail : "";
    }
    const std::string scalar = name.substr(0, name.find_first_of("0123456789"));
    if (!kScalars.contains(scalar)) return "";
    declare(scalar);
    return "OpTypeVector %" + scalar + " " + name.substr(scalar.size());
  }

  std::set<std::string> declared_;
  std::string text_;
};

std::string replaced(std::string text, char mark, const std::string& replacement) {
  for (std::size_t at = text.find(mark); at != std::string::npos; at = text.find(mark, at + replacement.size())) {
    text.replace(at, 1, replacement);
  }
  return text;
}

}  // namespace

std::string assemble(const std::string& text, int minorVersion) {
  constexpr std::array kEnvironments = {SPV_ENV_UNIVERSAL_1_0, SPV_ENV_UNIVERSAL_1_1, SPV_ENV_UNIVERSAL_1_2,
                                        SPV_ENV_UNIVERSAL_1_3, SPV_ENV_UNIVERSAL_1_4, SPV_ENV_UNIVERSAL_1_5};
  spvtools::SpirvTools tools(kEnvironments.at(minorVersion));
  std::string error;
  tools.SetMessageConsumer([&](auto, auto, const auto&, const char* message) { error = message; });
  std::vector<std::uint32_t> words;
  if (!tools.Assemble(text, &words)) throw std::runtime_error(error + "\n" + text);
  return {reinterpret_cast<const char*>(words.data()), words.size() * sizeof(std::uint32_t)};
}

std::string assemble(const Sketch& sketch) {
  std::string signature = "%signature = OpTypeFunction %void";
  std::string kernel = "%k = OpFunction %void None %signature\n";
  for (const std::string& parameter : sketch.parameters) {
    const std::string type = parameter.substr(0, parameter.find(' '));
    signature += " %" + type;
    kernel += "%" + parameter.substr(type.size() + 1) + " = OpFunctionParameter %" + type + "\n";
  }
  // Variables come first in a function.
  std::string variables;
  std::string statements;
  std::istringstream lines(sketch.body);
  for (std::string line; std::getline(lines, line);) {
    (line.find("OpVariable") != std::string::npos ? variables : statements) += line + "\n";
  }
  kernel += "%entry = OpLabel\n" + variables + R"(
    %ids = OpLoad %ulong3 %globalId
    %id = OpCompositeExtract %ulong %ids 0
    %i = OpUConvert %uint %id
  )" + statements +
            "OpReturn\nOpFunctionEnd\n";

  const bool hasKernel = !sketch.body.empty();
  const std::string rest = sketch.declarations + "\n%globalId = OpVariable %input_ulong3 Input\n" +
                           (hasKernel ? signature : "") + "\n" + sketch.functions + "\n" + (hasKernel ? kernel : "");
  return assemble(kUsualCapabilities + sketch.capabilities +
                      "\n%std = OpExtInstImport \"OpenCL.std\"\nOpMemoryModel Physical64 OpenCL\n" +
                      (hasKernel ? "OpEntryPoint Kernel %k \"k\" %globalId\n" : "") + sketch.annotations +
                      "\nOpDecorate %globalId BuiltIn GlobalInvocationId\n" + Declarations(rest).text() + rest,
                  sketch.minorVersion);
}

Sketch elementwise(const std::string& inType, const std::string& outType, const std::vector<Expression>& expressions,
                   Sketch rest) {
  rest.parameters = {"global_" + outType + " out", "global_" + inType + " in"};
  std::ostringstream body;
  body << "%firstIn = OpIMul %ulong %id %ulong_3\n%inputs = OpPtrAccessChain %global_" << inType << " %in %firstIn\n"
       << "%firstOut = OpIMul %ulong %id %ulong_" << expressions.size() << "\n"
       << "%outputs = OpPtrAccessChain %global_" << outType << " %out %firstOut\n";
  for (const char name : {'a', 'b', 'c'}) {
    body << "%at" << name << " = OpPtrAccessChain %global_" << inType << " %inputs %ulong_" << name - 'a' << "\n%"
         << name << " = OpLoad %" << inType << " %at" << name << "\n";
  }
  body << rest.body << "\n";
  for (std::size_t index = 0; index < expressions.size(); ++index) {
    const std::string& text = expressions[index].text;
    const std::size_t last = text.rfind('\n') + 1;
    const bool isBoolean = text.find(" %bool ", last) == text.find(' ', last);
    std::string lines = text.substr(0, last) + "$last = " + text.substr(last) + "\n";
    if (isBoolean) lines += "$number = OpSelect %" + outType + " $last %" + outType + "_1 %" + outType + "_0\n";
    lines += "$at = OpPtrAccessChain %global_" + outType + " %outputs %ulong_" + std::to_string(index) +
             "\nOpStore $at " + (isBoolean ? "$number\n" : "$last\n");
    const std::string prefix = "%e" + std::to_string(index);
    body << replaced(lines, '$', prefix);
    std::istringstream decorations(expressions[index].decorations);
    for (std::string each; std::getline(decorations, each, ',');) {
      rest.annotations += "\nOpDecorate " + prefix + "last " + each;
    }
  }
  rest.body = body.str();
  return rest;
}

Program Spirv::create(const std::string& module) const {
  return Program(
      test::create("clCreateProgramWithIL", clCreateProgramWithIL, device.context(), module.data(), module.size()));
}

void Spirv::build(cl_program program, const char* options) const {
  const cl_int status = clBuildProgram(program, 0, nullptr, options, nullptr, nullptr);
  if (status != CL_SUCCESS) throw OpenClError(status, device.buildLog(program));
}

Kernel Spirv::kernel(const Sketch& sketch, const char* options) const {
  const Program program = create(sketch);
  build(program, options);
  return createKernel(program, "k");
}

std::string Spirv::refusal(const std::string& module) const {
  const Program program = create(module);
  EXPECT_EQ(clBuildProgram(program, 0, nullptr, nullptr, nullptr, nullptr), CL_BUILD_PROGRAM_FAILURE);
  return device.buildLog(program);
}

std::vector<std::uint32_t> Spirv::outputs(cl_kernel kernel, std::size_t size, std::size_t workItems) const {
  const Buffer<std::uint32_t> out = device.buffer<std::uint32_t>(size);
  device.launch(kernel, {.global = {workItems}, .local = {workItems}}, out);
  return device.read(out);
}

}  // namespace treadle::test
