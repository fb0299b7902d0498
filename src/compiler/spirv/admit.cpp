#include "compiler/spirv/admit.hpp"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <cstring>

#include "abi/spirv.hpp"
#include "compiler/spirv/respell.hpp"

namespace treadle::compiler::spirv {
namespace {

bool isSupported(const Instruction& instruction) {
  switch (instruction.op) {
    case Op::OpCapability:
      return llvm::is_contained(abi::kSpirvCapabilities, instruction.as<spv::Capability>(0));
    case Op::OpExtension:
      return llvm::is_contained(abi::kSpirvExtensions, textOf(instruction.operands));
    case Op::OpExtInstImport: {
      const std::string name = textOf(instruction.operands);
      return llvm::is_contained(abi::kSpirvInstructionSets, name) || name.starts_with("NonSemantic.");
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

}  // namespace

std::vector<abi::SpecConstant> specConstantsOf(const Module& module) {
  std::vector<abi::SpecConstant> constants;
  for (const Instruction& instruction : module.instructions()) {
    if (auto constant = asSpecConstant(module, instruction)) constants.push_back(*std::move(constant));
  }
  return constants;
}

Module admit(const Module& module, std::span<const abi::SpecConstant> constants) {
  for (const Instruction& instruction : module.instructions()) {
    if (!isSupported(instruction)) throw module.unsupported(instruction);
  }
  std::vector<Instruction> instructions = module.instructions();
  for (Instruction& instruction : instructions) specialize(module, instruction, constants);
  Module admitted = respell({module.header(), std::move(instructions)});
  admitted.validate();
  return admitted;
}

}  // namespace treadle::compiler::spirv
