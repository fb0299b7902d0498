#include "compiler/spirv/admit.hpp"

#include <spirv/unified1/OpenCL.std.h>

#include <algorithm>
#include <cstring>

#include "abi/spirv.hpp"

namespace treadle::compiler::spirv {
namespace {

constexpr Word kVersion14 = 0x10400;

bool isAmong(const auto& list, const auto& item) { return std::ranges::find(list, item) != list.end(); }

bool isSupported(const Instruction& instruction) {
  switch (instruction.op) {
    case Op::OpCapability:
      return isAmong(abi::kSpirvCapabilities, instruction.as<spv::Capability>(0));
    case Op::OpExtension:
      return isAmong(abi::kSpirvExtensions, textOf(instruction.operands));
    case Op::OpExtInstImport: {
      const std::string name = textOf(instruction.operands);
      return isAmong(abi::kSpirvInstructionSets, name) || name.starts_with("NonSemantic.");
    }
    case Op::OpMemoryModel:
      return instruction.as<spv::AddressingModel>(0) == spv::AddressingModel::Physical64 &&
             instruction.as<spv::MemoryModel>(1) == spv::MemoryModel::OpenCL;
    default:
      return true;
  }
}

std::optional<abi::SpecConstant> asSpecConstant(const Module& module, const Instruction& instruction) {
  const std::optional<Words> id = module.decoration(instruction.result, spv::Decoration::SpecId);
  if (!id) return std::nullopt;
  if (instruction.op == Op::OpSpecConstantTrue || instruction.op == Op::OpSpecConstantFalse) {
    return abi::SpecConstant{.id = id->front(), .bytes = std::string(1, instruction.op == Op::OpSpecConstantTrue)};
  }
  if (instruction.op != Op::OpSpecConstant) return std::nullopt;
  const std::size_t size = module.definition(instruction.type).operands.at(0) / 8;
  return abi::SpecConstant{.id = id->front(),
                           .bytes = {reinterpret_cast<const char*>(instruction.operands.data()), size}};
}

void specialize(const Module& module, Instruction& instruction, std::span<const abi::SpecConstant> constants) {
  const std::optional<abi::SpecConstant> own = asSpecConstant(module, instruction);
  if (!own) return;
  const auto given = std::ranges::find(constants, own->id, &abi::SpecConstant::id);
  if (given == constants.end()) return;
  if (given->bytes.size() != own->bytes.size()) {
    throw BuildError("the specialisation constant " + std::to_string(own->id) + " has " +
                     std::to_string(own->bytes.size()) + " bytes, not " + std::to_string(given->bytes.size()));
  }
  if (instruction.op == Op::OpSpecConstant) {
    std::ranges::fill(instruction.operands, 0);
    std::memcpy(instruction.operands.data(), given->bytes.data(), given->bytes.size());
  } else {
    instruction.op = given->bytes[0] != 0 ? Op::OpSpecConstantTrue : Op::OpSpecConstantFalse;
  }
}

/// The validator refuses a few harmless habits of LLVM's SPIR-V back end and of llvm-spirv. This spells them otherwise.
class Respelling {
 public:
  explicit Respelling(const Module& module) : module_(module), header_(module.header()) {}

  void append(Instruction instruction) {
    if (instruction.op == Op::OpConstantNull) spellOutZero(instruction);
    if (instruction.op == Op::OpEntryPoint && header_.version >= kVersion14) listAllVariables(instruction);
    if (isPrintf(instruction)) pointToFirstCharacter(instruction.operands[2]);
    instructions_.push_back(std::move(instruction));
  }

  Module finish() && {
    const auto functions = std::ranges::find(instructions_, Op::OpFunction, &Instruction::op);
    instructions_.insert(functions, types_.begin(), types_.end());
    return {header_, std::move(instructions_)};
  }

 private:
  /// Only an OpConstant may select a member of a structure.
  void spellOutZero(Instruction& constant) const {
    const Instruction& type = module_.definition(constant.type);
    if (type.op != Op::OpTypeInt || type.operands[0] != 32) return;
    constant.op = Op::OpConstant;
    constant.operands = {0};
  }

  /// An interface must have all variables that the kernel uses, even those that only an initialiser names.
  void listAllVariables(Instruction& entry) const {
    std::vector<Word> listed(entry.operands.begin() + 3 + textOf(entry.from(2)).size() / sizeof(Word),
                             entry.operands.end());
    std::ranges::sort(listed);
    for (const Instruction& each : module_.instructions()) {
      if (each.op == Op::OpFunction) break;
      if (each.op == Op::OpVariable && !std::ranges::binary_search(listed, each.result)) {
        entry.operands.push_back(each.result);
      }
    }
  }

  bool isPrintf(const Instruction& instruction) const {
    return instruction.op == Op::OpExtInst && instruction.operands.size() > 2 &&
           instruction.operands[1] == OpenCLLIB::Printf &&
           textOf(module_.definition(instruction.operands[0]).operands) == "OpenCL.std";
  }

  /// A format must point to a character, not to an array of them.
  void pointToFirstCharacter(Id& format) {
    const Instruction& pointer = module_.typeOf(format);
    if (pointer.op != Op::OpTypePointer) return;
    const Instruction& array = module_.definition(pointer.operands[1]);
    if (array.op != Op::OpTypeArray) return;
    const Id type = header_.bound++;
    types_.push_back({.op = Op::OpTypePointer, .result = type, .operands = {pointer.operands[0], array.operands[0]}});
    instructions_.push_back({.op = Op::OpBitcast, .type = type, .result = header_.bound++, .operands = {format}});
    format = instructions_.back().result;
  }

  const Module& module_;
  Module::Header header_;
  std::vector<Instruction> types_;
  std::vector<Instruction> instructions_;
};

}  // namespace

std::vector<abi::SpecConstant> specConstantsOf(const Module& module) {
  std::vector<abi::SpecConstant> constants;
  for (const Instruction& instruction : module.instructions()) {
    if (auto constant = asSpecConstant(module, instruction)) constants.push_back(*std::move(constant));
  }
  return constants;
}

Module admit(const Module& module, std::span<const abi::SpecConstant> constants) {
  Respelling respelling(module);
  for (const Instruction& original : module.instructions()) {
    if (!isSupported(original)) throw module.unsupported(original);
    Instruction instruction = original;
    specialize(module, instruction, constants);
    respelling.append(std::move(instruction));
  }
  Module admitted = std::move(respelling).finish();
  admitted.validate();
  return admitted;
}

}  // namespace treadle::compiler::spirv
