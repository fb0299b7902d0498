// Shape analysis: whether each value is uniform, strided or varying, and where control flow parts and meets again.
// It expects the control flow of canonicalizeControlFlow. LLVM's UniformityAnalysis has no strides.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

#include "compiler/vectorizer/analysis/shape.hpp"

namespace treadle::compiler {

/// The shape of an instruction that has no effect and is no phi, given those of its operands.
Shape inferShape(const llvm::Instruction& instruction, llvm::function_ref<Shape(const llvm::Value*)> shapeOf);

/// The one value that `phi` may have, apart from undefined ones; null if there are several.
llvm::Value* soleDefinedValue(const llvm::PHINode& phi);

class Shapes {
 public:
  enum class Across : std::uint8_t {
    Lanes,    ///< Of one vector, which runs in lockstep.
    Vectors,  ///< Of one group, which run one after another.
  };

  /// Parameters beyond those given are uniform.
  explicit Shapes(llvm::Function& function, llvm::ArrayRef<Shape> parameters = {}, Across across = Across::Lanes);

  Shape of(const llvm::Value* value) const;

  /// Whether lanes may leave the block by different edges.
  bool branchesDivergently(const llvm::BasicBlock& block) const { return divergentBranches_.contains(&block); }

  /// Whether lanes may enter the block together by different edges.
  bool isDivergentJoin(const llvm::BasicBlock& block) const { return joins_.contains(&block); }

  /// Whether some lanes may run the block while others, which entered the function with them, do not.
  bool isUnderDivergentControl(const llvm::BasicBlock& block) const;

  /// Whether it is a prefetch of one address for all lanes, and so is needed once.
  bool isSharedHint(const llvm::Instruction& instruction) const;

  const llvm::DominatorTree& dominators() const { return dominators_; }
  const llvm::LoopInfo& loops() const { return loops_; }

  /// In reverse post-order.
  llvm::ArrayRef<llvm::BasicBlock*> blocks() const { return blocks_; }

 private:
  bool update(const llvm::BasicBlock& block);
  Shape infer(const llvm::Instruction& instruction) const;
  Shape inferPhi(const llvm::PHINode& phi) const;
  void findJoins(const llvm::BasicBlock& branch);

  Across across_;
  llvm::DominatorTree dominators_;
  llvm::LoopInfo loops_;
  std::vector<llvm::BasicBlock*> blocks_;
  llvm::DenseMap<const llvm::BasicBlock*, unsigned> position_;
  llvm::DenseMap<const llvm::Value*, Shape> shapes_;
  llvm::SmallPtrSet<const llvm::BasicBlock*, 16> divergentBranches_;
  llvm::SmallPtrSet<const llvm::BasicBlock*, 16> joins_;
  llvm::SmallPtrSet<const llvm::BasicBlock*, 16> beforeJoins_;
};

}  // namespace treadle::compiler
