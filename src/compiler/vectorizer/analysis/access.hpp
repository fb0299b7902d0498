// A load or a store, as the vectorizer sees it.
#pragma once

#include <llvm/IR/Instructions.h>

#include "compiler/vectorizer/lanes.hpp"

namespace treadle::compiler {

struct Access {
  /// Nothing unless it is a load or store, not atomic, of a scalar or vector with elements of 1, 2, 4 or 8 bytes.
  static std::optional<Access> of(const llvm::Instruction& instruction);

  const llvm::Instruction& instruction;
  const llvm::Value* pointer;
  llvm::Type* element;
  unsigned count;
  unsigned elementBytes;
  llvm::Align alignment;  ///< Of each element.

  bool isStore() const { return llvm::isa<llvm::StoreInst>(instruction); }
  unsigned bytes() const { return count * elementBytes; }

  /// Local and private memory belong to one thread and have margins, so a vector may touch the places of other lanes.
  bool isInArena() const;

  /// Whether the processor can leave out some elements of a wide access.
  bool canBeMasked(const VectorIsa& isa) const { return isa.hasMaskRegisters || (isa.hasGathers && elementBytes >= 4); }

  /// Whether lanes `stride` bytes apart are better served by wide accesses and shuffles than one by one.
  bool suitsWideAccess(std::int64_t stride, const VectorIsa& isa) const;

  /// Gives a new access what is known about the overlaps of this one.
  template <typename Kind>
  Kind* annotate(Kind* wide) const {
    wide->setAAMetadata(instruction.getAAMetadata());
    return wide;
  }
};

}  // namespace treadle::compiler
