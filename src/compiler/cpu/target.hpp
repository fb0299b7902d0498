// LLVM's description of each instruction set. It is chosen by feature bits, never by a processor's name, so the same
// job gives the same code on every machine.
#pragma once

#include <memory>

#include "abi/cpu_launch.hpp"

namespace llvm {
class TargetMachine;
}

namespace treadle::compiler {

/// Its features apply to each function that has no "target-features" attribute of its own.
std::unique_ptr<llvm::TargetMachine> createCpuMachine(abi::CpuIsa isa);

}  // namespace treadle::compiler
