#include "compiler/spirv/read.hpp"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Verifier.h>
#include <llvm/TargetParser/Triple.h>

#include "compiler/spirv/admit.hpp"
#include "compiler/spirv/symbols.hpp"
#include "compiler/spirv/translation.hpp"

namespace treadle::compiler::spirv {
namespace {

/// Clang's for spir64.
constexpr const char* kDataLayout =
    "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1";

/// Turns OpLine into the debug information that Clang emits for -g.
class LineTables {
 public:
  LineTables(const Module& source, llvm::Module& target) : source_(source), builder_(target) {
    target.addModuleFlag(llvm::Module::Max, "Dwarf Version", 5);
    target.addModuleFlag(llvm::Module::Warning, "Debug Info Version", llvm::DEBUG_METADATA_VERSION);
    builder_.createCompileUnit(llvm::dwarf::DW_LANG_OpenCL, builder_.createFile("program.spv", "."), "Treadle",
                               /*isOptimized=*/true, "", 0, "", llvm::DICompileUnit::LineTablesOnly);
  }

  /// Returns a place without a line, for what no OpLine covers.
  llvm::DebugLoc describe(llvm::Function& function, const std::string& name, const Instruction& firstLine) {
    llvm::DIFile* file = fileOf(firstLine);
    const unsigned line = firstLine.operands[1];
    function.setSubprogram(builder_.createFunction(file, name, "", file, line,
                                                   builder_.createSubroutineType(builder_.getOrCreateTypeArray({})),
                                                   line, llvm::DINode::FlagZero, llvm::DISubprogram::SPFlagDefinition));
    return llvm::DILocation::get(function.getContext(), 0, 0, function.getSubprogram());
  }

  llvm::DebugLoc locate(llvm::Function& function, const Instruction& line) {
    llvm::DILocalScope* scope = function.getSubprogram();
    if (llvm::DIFile* file = fileOf(line); file != scope->getFile())
      scope = builder_.createLexicalBlockFile(scope, file);
    return llvm::DILocation::get(function.getContext(), line.operands[1], line.operands[2], scope);
  }

  void finish() { builder_.finalize(); }

 private:
  llvm::DIFile* fileOf(const Instruction& line) {
    return builder_.createFile(textOf(source_.definition(line.operands[0]).operands), ".");
  }

  const Module& source_;
  llvm::DIBuilder builder_;
};

const Instruction* firstLineOf(std::span<const Instruction> instructions) {
  const auto found = std::ranges::find(instructions, Op::OpLine, &Instruction::op);
  return found != instructions.end() ? &*found : nullptr;
}

class Reader {
 public:
  Reader(const Module& source, llvm::Module& target, const CompileOptions& options)
      : source_(source),
        options_(options),
        translation_(source, target),
        firstLine_(firstLineOf(source.instructions())) {
    if (options.debugInfo && firstLine_ != nullptr) lines_.emplace(source, target);
    llvm::FastMathFlags permissions;
    permissions.setFast(options.unsafeMath);
    permissions.setNoNaNs(false);
    permissions.setNoInfs(false);
    translation_.builder().setFastMathFlags(permissions);
  }

  void run() {
    const std::span<const Instruction> all = source_.instructions();
    // Symbols first, so that an import is there when a rule calls a builtin of the same name.
    for (const Instruction& each : all) {
      const bool isLinked = source_.decoration(each.result, spv::Decoration::LinkageAttributes) &&
                            !source_.decoration(each.result, spv::Decoration::BuiltIn);
      if (each.op == Op::OpFunction || (each.op == Op::OpVariable && isLinked)) translation_.value(each.result);
    }
    for (const Instruction& each : all) {
      if (each.op == Op::OpEntryPoint) readEntryPoint(each);
    }
    for (auto each = all.begin(); each != all.end(); ++each) {
      if (each->op != Op::OpFunction) continue;
      const auto body = each + 1 + std::ssize(parametersOf(source_, *each));
      const auto end = std::ranges::find(body, all.end(), Op::OpFunctionEnd, &Instruction::op);
      if (std::ranges::find(body, end, Op::OpLabel, &Instruction::op) != end) readFunction(*each, {body, end});
    }
    if (lines_) lines_->finish();
  }

 private:
  /// A function without lines of its own needs a description too, for those that are inlined into it.
  llvm::DebugLoc describe(llvm::Function& function, const std::string& name, const Instruction* line) {
    return lines_ ? lines_->describe(function, name, *(line != nullptr ? line : firstLine_)) : llvm::DebugLoc();
  }

  void readEntryPoint(const Instruction& entry) {
    llvm::Function* kernel = defineKernel(translation_, entry);
    kernel->addFnAttr("uniform-work-group-size", options_.uniformGroups ? "true" : "false");
    if (options_.unsafeMath) kernel->addFnAttr("unsafe-fp-math", "true");
    const llvm::DebugLoc nowhere = describe(*kernel, kernel->getName().str(), nullptr);
    for (llvm::Instruction& instruction : kernel->getEntryBlock()) instruction.setDebugLoc(nowhere);
  }

  void readFunction(const Instruction& head, std::span<const Instruction> body) {
    auto& function = *llvm::cast<llvm::Function>(translation_.value(head.result));
    llvm::IRBuilder<>& builder = translation_.builder();
    translation_.enter(function);
    for (const auto& [parameter, argument] : llvm::zip(parametersOf(source_, head), function.args())) {
      translation_.define(parameter.result, &argument);
    }

    const llvm::DebugLoc nowhere = describe(function, source_.name(head.result), firstLineOf(body));
    builder.SetCurrentDebugLocation(nowhere);
    for (const Instruction& instruction : body) {
      if (instruction.op == Op::OpLine || instruction.op == Op::OpNoLine) {
        const bool hasPlace = nowhere && instruction.op == Op::OpLine;
        builder.SetCurrentDebugLocation(hasPlace ? lines_->locate(function, instruction) : nowhere);
      } else {
        translation_.emit(instruction);
      }
    }

    for (const Instruction& instruction : body) {
      if (instruction.op == Op::OpPhi) completePhi(instruction);
    }
    const std::vector<UnrollHint> hints = unrollHints(body);
    translation_.leave();
    if (!hints.empty()) attachHints(function, hints);
  }

  /// LLVM wants a value for each edge, and a switch may have several from one block.
  void completePhi(const Instruction& instruction) {
    auto* phi = llvm::cast<llvm::PHINode>(translation_.value(instruction.result));
    llvm::DenseMap<llvm::BasicBlock*, llvm::Value*> incoming;
    for (std::size_t index = 0; index + 1 < instruction.operands.size(); index += 2) {
      incoming[translation_.block(instruction.operands[index + 1])] = translation_.value(instruction.operands[index]);
    }
    for (llvm::BasicBlock* from : llvm::predecessors(phi->getParent())) {
      if (!incoming.contains(from)) throw source_.unsupported(instruction);
      phi->addIncoming(incoming[from], from);
    }
  }

  struct UnrollHint {
    llvm::BasicBlock* header;
    const char* property;
  };

  std::vector<UnrollHint> unrollHints(std::span<const Instruction> body) {
    std::vector<UnrollHint> hints;
    Id label = 0;
    for (const Instruction& instruction : body) {
      if (instruction.op == Op::OpLabel) label = instruction.result;
      if (instruction.op != Op::OpLoopMerge) continue;
      const Word control = instruction.operands[2];
      if (control & wordOf(spv::LoopControlMask::Unroll)) {
        hints.push_back({translation_.block(label), "llvm.loop.unroll.enable"});
      } else if (control & wordOf(spv::LoopControlMask::DontUnroll)) {
        hints.push_back({translation_.block(label), "llvm.loop.unroll.disable"});
      }
    }
    return hints;
  }

  static void attachHints(llvm::Function& function, std::span<const UnrollHint> hints) {
    llvm::LLVMContext& context = function.getContext();
    const llvm::LoopInfo loops{llvm::DominatorTree(function)};
    for (const UnrollHint& hint : hints) {
      llvm::Loop* loop = loops.getLoopFor(hint.header);
      if (loop == nullptr || loop->getHeader() != hint.header) continue;
      llvm::MDNode* property = llvm::MDNode::get(context, llvm::MDString::get(context, hint.property));
      loop->setLoopID(llvm::makePostTransformationMetadata(context, nullptr, {}, {property}));
    }
  }

  const Module& source_;
  const CompileOptions& options_;
  Translation translation_;
  const Instruction* firstLine_;
  std::optional<LineTables> lines_;
};

}  // namespace

std::unique_ptr<llvm::Module> read(const abi::CompileJob& job, const CompileOptions& options,
                                   llvm::LLVMContext& context, abi::Reply& reply) {
  const Module parsed = Module::parse(job.source.text);
  reply.specConstants = specConstantsOf(parsed);
  const Module source = admit(parsed, job.specConstants);

  auto target = std::make_unique<llvm::Module>(job.source.name, context);
  target->setTargetTriple(llvm::Triple("spir64"));
  target->setDataLayout(kDataLayout);
  Reader(source, *target, options).run();

  // The validator checks the types of most instructions, but not of all.
  std::string problems;
  llvm::raw_string_ostream stream(problems);
  if (llvm::verifyModule(*target, &stream)) throw BuildError("the SPIR-V module is not valid: " + problems);
  return target;
}

}  // namespace treadle::compiler::spirv
