// Hands each printf to the driver, through abi::CpuLaunch::print.
#pragma once

namespace llvm {
class Function;
class Value;
}  // namespace llvm

namespace treadle::compiler {

void lowerPrintf(llvm::Function& function, llvm::Value* launch);

}  // namespace treadle::compiler
