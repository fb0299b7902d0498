// How work-items lie in a vector, and the intrinsics by which scalar IR speaks of the vector that it will become.
#pragma once

#include <llvm/IR/IRBuilder.h>

namespace treadle::compiler {

/// A vector holds `rows` runs of `columns` lanes. Several rows serve groups that are narrower than the vector.
struct LaneLayout {
  unsigned columns = 1;
  unsigned rows = 1;

  unsigned width() const { return columns * rows; }
};

/// What the vectorizer needs to know of an instruction set.
struct VectorIsa {
  unsigned registerBits = 128;
  unsigned registers = 16;
  bool hasGathers = false;        ///< Of 32- and 64-bit elements; also their masked loads and stores.
  bool hasMaskRegisters = false;  ///< Then any access can be masked, for free, and there are scatters.
};

enum class LaneIntrinsic : std::uint8_t {
  Column,  ///< i64 (): the lane's place in its row.
  Row,     ///< i64 ()
  Any,     ///< i1 (i1): whether the operand is true in some lane.
  All,     ///< i1 (i1): true only if the operand is true in every lane. It may be false all the same.
  Mask,    ///< void (i1): the rest of the block takes effect in these lanes only.
};

llvm::CallInst* createLaneIntrinsic(llvm::IRBuilderBase& builder, LaneIntrinsic intrinsic,
                                    llvm::Value* operand = nullptr);

std::optional<LaneIntrinsic> laneIntrinsicOf(const llvm::Value& value);

/// The lane's number in the vector.
llvm::Value* createLaneIndex(llvm::IRBuilderBase& builder, LaneLayout layout);

/// The primitives by which lanes exchange values. builtins/primitives.h describes them.
enum class Collective : std::uint8_t { Ballot, Shuffle, ReduceClusters, Reduce, InclusiveScan, ExclusiveScan };

std::optional<Collective> collectiveOf(const llvm::Value& value);

/// These are left for the back end to lower after widening. At a yield, a vector lets the others run, but does not
/// wait.
inline constexpr llvm::StringLiteral kBarrierName = "__treadle_barrier";
inline constexpr llvm::StringLiteral kYieldName = "__treadle_yield";

/// A yield counts as one.
bool isBarrier(const llvm::Value& value);
bool hasBarrier(const llvm::Function& function);

}  // namespace treadle::compiler
