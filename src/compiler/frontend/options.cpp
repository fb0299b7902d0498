#include "compiler/frontend/options.hpp"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <optional>
#include <span>

#include "abi/language.hpp"
#include "compiler/build_error.hpp"
#include "support/option_words.hpp"

namespace treadle::compiler {
namespace {

using Names = std::span<const std::string_view>;

constexpr auto kStandards = std::to_array<std::string_view>({"CL1.0", "CL1.1", "CL1.2", "CL2.0", "CL3.0", "CL3.1"});

/// Options that Clang takes as they are.
constexpr auto kForwarded = std::to_array<std::string_view>({
    "-cl-fp32-correctly-rounded-divide-sqrt",
    "-cl-no-signed-zeros",
    "-cl-single-precision-constant",
    "-cl-uniform-work-group-size",
    "-w",
});

/// Permissions that we have no use for, and requests for what we always do. Finite math is among them because
/// programs that promise it still compare with INFINITY, which LLVM would fold to nonsense.
constexpr auto kIgnored = std::to_array<std::string_view>({
    "-cl-denorms-are-zero",
    "-cl-finite-math-only",
    "-cl-kernel-arg-info",
    "-cl-mad-enable",
    "-cl-no-subgroup-ifp",
    "-cl-opt-disable",
    "-cl-strict-aliasing",
    "-O0",
    "-O1",
    "-O2",
    "-O3",
});

/// All are permissions, and the code that they could apply to is compiled already.
constexpr auto kIgnoredByLinker = std::to_array<std::string_view>({
    "-cl-denorms-are-zero",
    "-cl-fast-relaxed-math",
    "-cl-finite-math-only",
    "-cl-no-signed-zeroes",  // As OpenCL 1.2 spells it.
    "-cl-no-signed-zeros",
    "-cl-no-subgroup-ifp",
    "-cl-unsafe-math-optimizations",
});

std::vector<std::string> splitWords(std::string_view text) {
  try {
    return support::splitOptions(text);
  } catch (const std::invalid_argument& error) {
    throw OptionError(error.what());
  }
}

/// -Wall, -Wno-unused, -Werror=shadow and so on. With a comma, it would be meant for a linker or an assembler.
bool isWarningOption(std::string_view word) {
  return word.size() > 2 && word.starts_with("-W") && word.find(',') == std::string_view::npos;
}

bool takesValue(std::string_view word) {
  return word.starts_with("-D") || word.starts_with("-U") || word.starts_with("-I");
}

std::string parseStandard(std::string name) {
  std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::toupper(c); });
  if (!llvm::is_contained(kStandards, name)) {
    throw OptionError("-cl-std=" + name +
                      " is not supported; the versions are CL1.0, CL1.1, CL1.2, CL2.0, CL3.0 and CL3.1");
  }
  return name;
}

void applyFlag(const std::string& word, CompileOptions& options) {
  constexpr std::string_view kStandardPrefix = "-cl-std=";
  std::vector<std::string>& arguments = options.clangArguments;
  if (word.starts_with(kStandardPrefix)) {
    options.standard = parseStandard(word.substr(kStandardPrefix.size()));
  } else if (word == "-cl-unsafe-math-optimizations") {
    options.unsafeMath = true;
  } else if (word == "-cl-fast-relaxed-math") {
    options.unsafeMath = true;
    arguments.emplace_back("-D__FAST_RELAXED_MATH__");
  } else if (word == "-g") {
    arguments.insert(arguments.end(), {"-debug-info-kind=line-tables-only", "-dwarf-version=5", "-gembed-source"});
  } else if (llvm::is_contained(kForwarded, word) || isWarningOption(word)) {
    arguments.push_back(word);
  } else if (!llvm::is_contained(kIgnored, word)) {
    throw OptionError("unknown build option '" + word + "'");
  }
}

/// Those of cl_nv_compiler_options. A number follows an equals sign, or is the next word.
void applyAssemblerOption(const std::vector<std::string>& words, std::size_t& i, abi::AssemblerOptions& options) {
  const std::string& word = words[i];
  const std::string name = word.substr(0, word.find('='));
  const auto takeNumber = [&](std::uint32_t lowest, std::uint32_t highest) {
    std::string_view text = std::string_view(word).substr(std::min(name.size() + 1, word.size()));
    if (word == name && i + 1 < words.size()) text = words[++i];
    std::uint32_t number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    if (error == std::errc{} && end == text.end() && number >= lowest && number <= highest) return number;
    throw OptionError("the build option '" + name + "' needs a number from " + std::to_string(lowest) + " to " +
                      std::to_string(highest));
  };
  if (name == "-cl-nv-maxrregcount") {
    options.maxRegisters = takeNumber(1, 256);
  } else if (name == "-cl-nv-opt-level") {
    options.optimizationLevel = takeNumber(0, 4);
  } else if (word == "-cl-nv-verbose") {
    options.verbose = true;
  } else {
    throw OptionError("unknown build option '" + word + "'");
  }
}

}  // namespace

CompileOptions parseCompileOptions(std::string_view text, std::span<const std::string> features) {
  const auto deviceHas = [&](std::string_view name) { return std::ranges::find(features, name) != features.end(); };
  CompileOptions options{.allowsPtx = deviceHas(abi::kInlinePtxExtension)};
  const std::vector<std::string> words = splitWords(text);
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    if (word.starts_with("-cl-nv-") && deviceHas(abi::kCompilerOptionsExtension)) {
      applyAssemblerOption(words, i, options.assembler);
      continue;
    }
    if (!takesValue(word)) {
      applyFlag(word, options);
      continue;
    }
    const std::string flag = word.substr(0, 2);
    if (word == flag && i + 1 == words.size()) throw OptionError("the build option '" + flag + "' needs a value");
    options.clangArguments.insert(options.clangArguments.end(), {flag, word == flag ? words[++i] : word.substr(2)});
  }
  const auto has = [&](std::string_view word) { return std::ranges::find(words, word) != words.end(); };
  options.warningsAreErrors = has("-Werror") && !has("-w");
  options.debugInfo = has("-g");
  options.exactDivision = has("-cl-fp32-correctly-rounded-divide-sqrt");
  options.uniformGroups = has("-cl-uniform-work-group-size");
  if (options.debugInfo && (has("-cl-opt-disable") || has("-O0")))
    options.clangArguments.emplace_back("-debug-info-kind=limited");
  return options;
}

abi::ProgramKind parseLinkOptions(std::string_view text) {
  bool createsLibrary = false;
  bool enablesLinkOptions = false;
  for (const std::string& word : splitWords(text)) {
    if (word == "-create-library") {
      createsLibrary = true;
    } else if (word == "-enable-link-options") {
      enablesLinkOptions = true;
    } else if (!llvm::is_contained(kIgnoredByLinker, word)) {
      throw OptionError("unknown link option '" + word + "'");
    }
  }
  if (enablesLinkOptions && !createsLibrary) throw OptionError("-enable-link-options needs -create-library");
  return createsLibrary ? abi::ProgramKind::Library : abi::ProgramKind::Executable;
}

}  // namespace treadle::compiler
