#include "compiler/cpu/lower.hpp"

#include <stdexcept>

namespace treadle::compiler {

LoweredKernel lowerForCpu(llvm::Module& /*module*/, const abi::CpuJob& /*job*/, llvm::TargetMachine& /*machine*/) {
  throw std::runtime_error("the CPU back end is not built");
}

}  // namespace treadle::compiler
