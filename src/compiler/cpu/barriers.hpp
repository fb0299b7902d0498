// Barriers by continuation (Meyer et al., IWOCL 2023). A region is all that a vector can run from the entry, or from
// a barrier, without passing another barrier. This pass finds the regions and what must be carried between them:
// - a value that is the same in all vectors takes one place for the group;
// - one that follows from such values and the ids is computed again;
// - any other takes a slot in its vector's frame.
#pragma once

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Instructions.h>

#include <vector>

#include "compiler/vectorizer/analysis/shape.hpp"

namespace treadle::compiler {

struct CarriedValue {
  llvm::AllocaInst* variable;  ///< Holds it within a region.
  llvm::BasicBlock* definedIn;
  bool isGroupUniform;
};

struct Region {
  llvm::SmallSetVector<llvm::BasicBlock*, 8> blocks;  ///< The first is its start. Regions may share the others.
  llvm::SmallVector<std::size_t> inputs;              ///< The carried values that are live at its start.
};

struct Regions {
  std::vector<Region> regions;  ///< The first starts at the entry.
  unsigned firstYield = 0;      ///< Those that start at yields come last.
  std::vector<CarriedValue> carried;
  /// Whether all vectors provably take the same way from each region. If not, some may have returned early.
  bool movesTogether = true;
};

/// Replaces each barrier with an edge to the start of a region. `parameters` say which differ between vectors.
Regions splitAtBarriers(llvm::Function& function, llvm::ArrayRef<Shape> parameters);

}  // namespace treadle::compiler
