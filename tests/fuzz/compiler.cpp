// The compiler's own parsers. Neither may throw anything but a refusal, or crash.
#include "abi/language.hpp"
#include "compiler/build_error.hpp"
#include "compiler/frontend/frontend.hpp"
#include "compiler/frontend/options.hpp"
#include "fuzz.hpp"

namespace treadle::test {
namespace {

const std::vector<std::string> kFeatures{"cl_khr_fp16",
                                         "cl_khr_fp64",
                                         "cl_khr_subgroups",
                                         "__opencl_c_fp64",
                                         "__opencl_c_generic_address_space",
                                         "__opencl_c_images",
                                         "__opencl_c_int64",
                                         std::string(abi::kCompilerOptionsExtension)};

void parseOptions(std::string_view input) {
  const auto tolerateRefusal = [](const auto& parse) {
    try {
      parse();
    } catch (const compiler::OptionError&) {  // NOLINT(bugprone-empty-catch)
    }
  };
  tolerateRefusal([&] { compiler::parseCompileOptions(input, kFeatures); });
  tolerateRefusal([&] { compiler::parseLinkOptions(input); });
}

void readSpirv(std::string_view input) {
  compiler::compile({.source = {.name = "module", .text = std::string(input)},
                     .features = kFeatures,
                     .output = abi::ProgramKind::Object,
                     .language = abi::Language::Spirv});
}

}  // namespace
}  // namespace treadle::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace treadle::test;
  return feed({{"options", parseOptions}, {"spirv", readSpirv}}, bytes, size);
}
