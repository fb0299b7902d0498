// SPIR-V modules for tests, from a few lines of assembly. These names declare themselves:
//   types      %void, %bool, %uchar to %ulong, %half to %double, vectors such as %uint4
//   pointers   %global_uint4, and likewise with local, constant, private and generic
//   numbers    %uint_7, %float_2
// %std is OpenCL.std. In the kernel `k`, %id is get_global_id(0) and %i is the same in 32 bits.
#pragma once

#include <gmock/gmock.h>

#include <cstdint>
#include <string>
#include <vector>

#include "harness/opencl.hpp"

namespace treadle::test {

struct Sketch {
  std::string capabilities;  ///< And extensions, beyond the usual ones.
  std::string annotations;   ///< Execution modes, names and decorations.
  std::string declarations;
  std::string functions;
  std::vector<std::string> parameters;  ///< As in "global_uint out".
  std::string body;                     ///< Without the last OpReturn. There is no kernel if it is empty.
  int minorVersion = 4;
};

std::string assemble(const std::string& text, int minorVersion);
std::string assemble(const Sketch& sketch);

/// Instructions, one to a line, in which `$` starts a name of their own. The last one has no result id.
struct Expression {
  std::string text;
  std::string decorations = {};  ///< Of the last instruction, with commas between them.
};

/// A kernel with the parameters `out` and `in`. It loads %a, %b and %c from `in`, and stores the value of each
/// expression in turn. A boolean becomes 0 or 1.
Sketch elementwise(const std::string& inType, const std::string& outType, const std::vector<Expression>& expressions,
                   Sketch rest = {});

class Spirv : public testing::Test {
 public:
  Program create(const std::string& module) const;
  Program create(const Sketch& sketch) const { return create(assemble(sketch)); }
  /// A failure's message holds the build log.
  void build(cl_program program, const char* options = "") const;
  Kernel kernel(const Sketch& sketch, const char* options = "") const;
  /// The log of a build that must fail.
  std::string refusal(const std::string& module) const;

  /// Runs a kernel whose only parameter is a buffer of `size` numbers.
  std::vector<std::uint32_t> outputs(cl_kernel kernel, std::size_t size, std::size_t workItems = 1) const;

  const Device device;
};

}  // namespace treadle::test
