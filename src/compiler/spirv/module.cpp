#include "compiler/spirv/module.hpp"

#include <algorithm>
#include <cstring>
#include <spirv-tools/libspirv.hpp>

#include "abi/spirv.hpp"

namespace treadle::compiler::spirv {
namespace {

/// SPIRV-Tools' own OpenCL environments end at SPIR-V 1.2, and know none of the later capabilities.
constexpr spv_target_env kEnvironment = SPV_ENV_UNIVERSAL_1_4;
static_assert(abi::kLastSpirvMinorVersion == 4);

constexpr std::size_t kHeaderWords = 5;

Module::Header readHeader(Words words) {
  if (words.size() < kHeaderWords || words[0] != spv::MagicNumber) throw BuildError("this is not a SPIR-V module");
  const Word major = words[1] >> 16U;
  const Word minor = words[1] >> 8U & 0xFFU;
  if (major != 1 || minor > abi::kLastSpirvMinorVersion) {
    throw BuildError("SPIR-V " + std::to_string(major) + "." + std::to_string(minor) +
                     " is not supported; the versions are 1.0 to 1." + std::to_string(abi::kLastSpirvMinorVersion));
  }
  return {.version = words[1], .bound = words[3]};
}

spv_result_t appendInstruction(void* list, const spv_parsed_instruction_t* parsed) {
  const std::size_t first = 1 + (parsed->type_id != 0) + (parsed->result_id != 0);
  static_cast<std::vector<Instruction>*>(list)->push_back(
      {.op = static_cast<Op>(parsed->opcode),
       .type = parsed->type_id,
       .result = parsed->result_id,
       .operands = {parsed->words + first, parsed->words + parsed->num_words}});
  return SPV_SUCCESS;
}

spvtools::MessageConsumer keepFirstError(std::string& error) {
  return [&error](spv_message_level_t level, const char*, const spv_position_t&, const char* message) {
    if (level <= SPV_MSG_ERROR && error.empty()) error = message;
  };
}

std::string withoutLastNewline(const std::string& text) { return text.substr(0, text.find_last_not_of('\n') + 1); }

BuildError invalid(const std::string& message) {
  return BuildError("the SPIR-V module is not valid: " + withoutLastNewline(message));
}

}  // namespace

std::string textOf(Words words) {
  const auto* characters = reinterpret_cast<const char*>(words.data());
  return {characters, strnlen(characters, words.size_bytes())};
}

Module Module::parse(std::string_view bytes) {
  if (bytes.size() % sizeof(Word) != 0) throw BuildError("this is not a SPIR-V module: it ends within a word");
  std::vector<Word> words(bytes.size() / sizeof(Word));
  std::ranges::copy(bytes, reinterpret_cast<char*>(words.data()));
  const Header header = readHeader(words);

  std::string error;
  spvtools::Context context(kEnvironment);
  context.SetMessageConsumer(keepFirstError(error));
  std::vector<Instruction> instructions;
  const spv_result_t result = spvBinaryParse(context.CContext(), &instructions, words.data(), words.size(), nullptr,
                                             appendInstruction, nullptr);
  if (result != SPV_SUCCESS) throw invalid(error);
  return {header, std::move(instructions)};
}

Module::Module(Header header, std::vector<Instruction> instructions)
    : header_(header), instructions_(std::move(instructions)) {
  for (std::size_t index = 0; index < instructions_.size(); ++index) addToIndices(index);
}

void Module::addToIndices(std::size_t index) {
  const Instruction& instruction = instructions_[index];
  const std::vector<Word>& operands = instruction.operands;
  if (instruction.result != 0) definitions_.emplace(instruction.result, index);
  if (instruction.op == Op::OpName) names_.emplace(operands[0], textOf(instruction.from(1)));
  if (instruction.op == Op::OpEntryPoint) kernelNames_.insert(textOf(instruction.from(2)));
  if (instruction.op == Op::OpDecorate || instruction.op == Op::OpDecorateId) {
    decorations_.emplace(operands[0], std::vector(operands.begin() + 1, operands.end()));
  }
  if (instruction.op != Op::OpGroupDecorate) return;
  const auto [first, last] = decorations_.equal_range(operands[0]);
  const std::vector group(first, last);
  for (const Id target : instruction.from(1)) {
    if (definition(target).op == Op::OpDecorationGroup) continue;  // The validator refuses it.
    for (const auto& member : group) decorations_.emplace(target, member.second);
  }
}

const Instruction& Module::definition(Id id) const {
  static const Instruction kNone;
  const auto found = definitions_.find(id);
  return found != definitions_.end() ? instructions_[found->second] : kNone;
}

std::string Module::name(Id id) const {
  const auto found = names_.find(id);
  return found != names_.end() ? found->second : "";
}

std::optional<Words> Module::decoration(Id id, spv::Decoration kind) const {
  const auto [first, last] = decorations_.equal_range(id);
  const auto found = std::find_if(first, last, [&](const auto& entry) { return entry.second[0] == wordOf(kind); });
  if (found == last) return std::nullopt;
  return Words(found->second).subspan(1);
}

bool Module::hasAttribute(Id id, spv::FunctionParameterAttribute attribute) const {
  const std::vector wanted = {wordOf(spv::Decoration::FuncParamAttr), wordOf(attribute)};
  const auto [first, last] = decorations_.equal_range(id);
  return std::any_of(first, last, [&](const auto& entry) { return entry.second == wanted; });
}

void Module::validate() const {
  std::string error;
  spvtools::SpirvTools tools(kEnvironment);
  tools.SetMessageConsumer(keepFirstError(error));
  if (!tools.Validate(encode(instructions_.size()))) throw invalid(error);
}

BuildError Module::unsupported(const Instruction& instruction) const {
  // The disassembler takes no instruction without those that it refers to.
  const auto listing = [&](std::size_t count) {
    std::string text;
    spvtools::SpirvTools(kEnvironment).Disassemble(encode(count), &text, SPV_BINARY_TO_TEXT_OPTION_NO_HEADER);
    return text;
  };
  const std::size_t index = &instruction - instructions_.data();
  return BuildError("this SPIR-V is not supported: " +
                    withoutLastNewline(listing(index + 1).substr(listing(index).size())));
}

std::vector<Word> Module::encode(std::size_t instructionCount) const {
  std::vector<Word> words = {spv::MagicNumber, header_.version, 0, header_.bound, 0};
  for (const Instruction& instruction : std::span(instructions_).first(instructionCount)) {
    const std::size_t start = words.size();
    words.push_back(wordOf(instruction.op));
    if (instruction.type != 0) words.push_back(instruction.type);
    if (instruction.result != 0) words.push_back(instruction.result);
    words.insert(words.end(), instruction.operands.begin(), instruction.operands.end());
    words[start] |= (words.size() - start) << spv::WordCountShift;
  }
  return words;
}

}  // namespace treadle::compiler::spirv
