#include "compiler/frontend/jobs.hpp"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Module.h>

#include <stdexcept>

#include "harness/environment.hpp"
#include "harness/process.hpp"

namespace treadle::test {

abi::CompileJob compileJob(std::string source, std::string options) {
  return {.source = {.name = "program.cl", .text = std::move(source)},
          .options = std::move(options),
          .features = {"cl_khr_fp64", "cl_khr_icd", "__opencl_c_fp64", "__opencl_c_images", "__opencl_c_int64",
                       "__opencl_c_read_write_images"}};
}

abi::Reply runJob(const abi::Job& job, const std::string& folder) {
  const ProcessResult result =
      runProcess({buildPath("lib/treadle/treadle-cc")}, {.input = abi::encode(job), .folder = folder});
  if (result.status != 0) throw std::runtime_error("treadle-cc ended with " + std::to_string(result.status));
  EXPECT_EQ(result.errors, "");
  return abi::decodeReply(result.output);
}

abi::Reply build(std::string source, std::string options) {
  return runJob(compileJob(std::move(source), std::move(options)));
}

std::string irOf(std::string source, std::string options) {
  const abi::Reply reply = build(std::move(source), std::move(options));
  if (reply.outcome != abi::Outcome::Success) throw std::runtime_error(reply.log);
  llvm::LLVMContext context;
  std::string text;
  llvm::raw_string_ostream(text) << *llvm::cantFail(
      llvm::parseBitcodeFile(llvm::MemoryBufferRef(reply.program.ir, "program"), context));
  return text;
}

testing::AssertionResult isClean(const abi::Reply& reply) {
  return testing::AssertionResult(reply.outcome == abi::Outcome::Success && reply.log.empty()) << reply.log;
}

testing::AssertionResult says(const abi::Reply& reply, const std::string& text, abi::Outcome outcome) {
  return testing::AssertionResult(reply.outcome == outcome && reply.log.find(text) != std::string::npos)
         << "outcome " << static_cast<int>(reply.outcome) << ", log:\n"
         << reply.log;
}

}  // namespace treadle::test
