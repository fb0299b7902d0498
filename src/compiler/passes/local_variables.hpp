// Where a kernel's `local` variables lie in its group's local memory. The front end reports the size and a back end
// uses the offsets, so both call this on the same stored IR.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace llvm {
class Function;
class GlobalVariable;
}  // namespace llvm

namespace treadle::compiler {

struct LocalLayout {
  std::vector<std::pair<llvm::GlobalVariable*, std::uint64_t>> offsets;
  std::uint64_t bytes = 0;
};

/// Covers the variables that `kernel` or its callees use; their bodies must be loaded. Each has its own alignment,
/// and one of 64 bytes or more starts a cache line.
LocalLayout layOutLocalVariables(llvm::Function& kernel);

}  // namespace treadle::compiler
