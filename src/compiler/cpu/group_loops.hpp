// Builds a variant's entry point: a loop over groups, in which each region between barriers has its own loop over the
// group's vectors.
#pragma once

#include "compiler/cpu/tiling.hpp"

namespace treadle::compiler {

class Optimizer;

struct Entry {
  llvm::Function* function;  ///< An abi::CpuEntry.
  abi::CpuVariant variant;
};

/// `body` runs one vector, has the parameters of a work-item function, and is consumed. Its private variables take the
/// first `privateBytes` of its frame.
Entry createGroupLoops(llvm::Function& body, const Tiling& tiling, const abi::Specialization& specialization,
                       std::uint64_t privateBytes, Optimizer& optimizer);

}  // namespace treadle::compiler
