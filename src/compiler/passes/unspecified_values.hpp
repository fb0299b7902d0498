// In OpenCL C an integer division by zero, or a conversion of a float that is out of range, gives an unspecified value.
// In LLVM they are undefined or poison: passes delete the code that leads to them, and x86 traps.
#pragma once

namespace llvm {
class Function;
class Instruction;
}  // namespace llvm

namespace treadle::compiler {

/// Gives each of them some value. Must come before any of LLVM's passes.
void defineUnspecifiedValues(llvm::Function& function);

/// Divides by 1 instead of 0 or -1. The new divisor depends on the old one alone, so it is uniform if that is.
void guardDivision(llvm::Instruction& division);

}  // namespace treadle::compiler
