// A compiled program, independent of any device, and its stored form: the OpenCL program binary.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "abi/cpu_launch.hpp"
#include "abi/kernel.hpp"

namespace treadle::abi {

enum class ProgramKind : std::uint8_t { Object, Library, Executable };

/// The program-scope variables of an executable. A device keeps them in one block, aligned to a page.
struct Globals {
  std::uint64_t bytes = 0;
  std::string initial;                  ///< The first bytes. Zeros follow.
  std::vector<std::uint64_t> pointers;  ///< Where `initial` has 64-bit offsets, to which the block's address is added.
};

/// The general variant of one kernel, for an installation without a compiler.
struct MachineCode {
  std::string kernel;
  CpuIsa isa = CpuIsa::Sse4;
  std::uint32_t launchVersion = 0;  ///< The kCpuLaunchVersion of the release that made it.
  CpuVariant variant;
};

struct Program {
  ProgramKind kind = ProgramKind::Object;
  std::string ir;               ///< LLVM bitcode for spir64, with the builtins left undefined.
  std::vector<Kernel> kernels;  ///< Of an executable.
  Globals globals;
  std::vector<MachineCode> machineCode;  ///< Only `treadle compile` adds any.
};

/// Bytes that are not what they should be: truncated, damaged, foreign, or of a later format.
class FormatError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

std::string encodeBinary(const Program& program);

/// Throws FormatError.
Program decodeBinary(std::string_view bytes);

}  // namespace treadle::abi
