// The choice of how many work-items a vector holds.
#pragma once

#include <string>

#include "compiler/cpu/tiling.hpp"

namespace treadle::compiler {

VectorIsa describeIsa(abi::CpuIsa isa);

struct WidthChoice {
  Tiling tiling;
  std::string cause;
};

/// `scalarised` is a copy of `item` with no vector arithmetic, and canonical control flow.
WidthChoice chooseWidth(llvm::Function& item, llvm::Function& scalarised, const abi::CpuJob& job);

}  // namespace treadle::compiler
