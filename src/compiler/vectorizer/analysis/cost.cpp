#include "compiler/vectorizer/analysis/cost.hpp"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

#include <cmath>

#include "compiler/address_spaces.hpp"
#include "compiler/passes/call_graph.hpp"
#include "compiler/passes/inline_calls.hpp"
#include "compiler/vectorizer/analysis/access.hpp"
#include "compiler/vectorizer/analysis/likely_strides.hpp"

namespace treadle::compiler {
namespace {

using namespace llvm;
using namespace llvm::PatternMatch;

// In cycles, for an out-of-order processor of the last ten years.
constexpr double kScalarOperation = 0.3;
constexpr double kVectorOperation = 0.4;
constexpr double kDivision = 4;
constexpr double kGatheredLane = 1.3;
constexpr double kScatteredLane = 1.6;
constexpr double kScalarisedLane = 4;
constexpr double kVectorOverhead = 2;
/// The cycles of later work that the processor finds to do while it waits.
constexpr double kWindow = 30;
/// Lanes that each walk a row of their own evict one another once they outnumber the ways of the cache.
constexpr unsigned kCacheWays = 8;
constexpr double kCrowdingPenalty = 1.4;
constexpr double kAssumedTrips = 16;
/// A loop with more variables than this is not bound by latency.
constexpr std::size_t kMaxRecurrences = 16;

bool isDivision(const Instruction& instruction) {
  return instruction.getOpcode() == Instruction::FDiv || match(&instruction, m_Sqrt(m_Value())) ||
         (instruction.isIntDivRem() && !isa<Constant>(instruction.getOperand(1)));
}

bool isFree(const Instruction& instruction) {
  return isa<PHINode, BitCastInst, FreezeInst, ExtractValueInst, InsertValueInst, AllocaInst>(instruction) ||
         instruction.isTerminator();
}

double latencyOf(const Instruction& instruction) {
  if (isFree(instruction)) return 0;
  if (isDivision(instruction)) return 13;
  if (isa<LoadInst>(instruction)) return 6;
  const bool isArithmetic =
      isa<BinaryOperator, CallInst, CastInst>(instruction) && instruction.getType()->isFPOrFPVectorTy();
  return isArithmetic || instruction.getOpcode() == Instruction::Mul ? 4 : 1;
}

class Model {
 public:
  Model(const Shapes& shapes, LaneLayout layout, const VectorIsa& isa)
      : shapes_(shapes), strides_(shapes, layout.columns), layout_(layout), isa_(isa) {}

  double total() {
    MapVector<const Loop*, std::vector<const Instruction*>> bodies;
    for (const BasicBlock* block : shapes_.blocks()) {
      append_range(bodies[shapes_.loops().getLoopFor(block)], make_pointer_range(*block));
    }
    double cycles = kVectorOverhead;
    for (const auto& [loop, body] : bodies) cycles += tripsOf(loop) * timeOf(body, loop);
    return cycles;
  }

 private:
  bool isWide() const { return layout_.width() > 1; }

  double tripsOf(const Loop* loop) const {
    if (!loop) return 1;
    // The more lanes, the longer the slowest takes.
    const bool diverges = isWide() && shapes_.branchesDivergently(*loop->getLoopLatch());
    return tripsOf(loop->getParentLoop()) * kAssumedTrips * (diverges ? 1 + (0.1 * std::log2(layout_.width())) : 1);
  }

  bool takesVectors(const Value* value) { return isWide() ? !strides_.of(value) : value->getType()->isVectorTy(); }

  double registersOf(const Value* value) {
    if (!takesVectors(value) || value->getType()->isVoidTy()) return 0;
    Type* type = value->getType();
    if (type->isIntegerTy(1) && isa_.hasMaskRegisters) return 0;
    const unsigned bits = type->isPtrOrPtrVectorTy() || type->isAggregateType() ? 64 : type->getScalarSizeInBits();
    const double count = type->isVectorTy() ? cast<FixedVectorType>(type)->getNumElements() : 1;
    const double lanes = isWide() ? layout_.width() : count;
    return (isWide() ? count : 1) * std::ceil(lanes * (bits == 1 ? 32 : bits) / isa_.registerBits);
  }

  double accessCost(const Access& access) {
    const double registers =
        std::ceil(double{8} * access.elementBytes * layout_.columns / isa_.registerBits) * layout_.rows;
    std::optional<LikelyStride> likely = strides_.of(access.pointer);
    // Private memory will be interleaved.
    const bool isPrivate = access.pointer->getType()->getPointerAddressSpace() == kPrivateSpace;
    if (likely && likely->stride == 0)
      return isPrivate ? kVectorOperation * registers * access.count : kScalarOperation * layout_.rows;
    if (!likely || isPrivate || !access.suitsWideAccess(likely->stride, isa_)) {
      const bool isInLoop = shapes_.loops().getLoopFor(access.instruction.getParent()) != nullptr;
      const double crowding = isInLoop && layout_.width() > kCacheWays ? kCrowdingPenalty : 1;
      return layout_.width() * (access.isStore() ? kScatteredLane : kGatheredLane) * std::sqrt(access.count) * crowding;
    }
    const double factor = static_cast<double>(std::abs(likely->stride)) / access.elementBytes;
    return kVectorOperation * registers * factor * (1 + std::log2(factor));
  }

  double costOf(const Instruction& instruction) {
    if (isFree(instruction) || isBarrier(instruction)) return 0;
    if (const Function* callee = definedCallee(instruction)) {
      const double registers = std::ceil(32.0 * layout_.width() / isa_.registerBits);
      return isRarePath(*callee)
                 ? 0
                 : callee->getInstructionCount() * (isWide() ? kVectorOperation * registers : kScalarOperation);
    }
    if (isWide() && instruction.mayReadOrWriteMemory() && !shapes_.isSharedHint(instruction)) {
      const std::optional<Access> access = Access::of(instruction);
      return access ? accessCost(*access) : kScalarisedLane * layout_.width();
    }
    const bool producesNothing = instruction.getType()->isVoidTy();
    double registers = producesNothing ? 0 : registersOf(&instruction);
    if (isa<CastInst, CmpInst, StoreInst>(instruction))
      registers = std::max(registers, registersOf(instruction.getOperand(0)));
    // Addresses become part of their access, and components are registers already.
    if (isWide() && isa<GetElementPtrInst, ExtractElementInst, InsertElementInst>(instruction)) return 0;
    if (registers > 0) return registers * (isDivision(instruction) ? kDivision : kVectorOperation);
    const unsigned copies = shapes_.of(&instruction).rowStride ? 1 : layout_.rows;
    return copies * (isDivision(instruction) ? kDivision : kScalarOperation);
  }

  /// The vector registers that hold the body's own values at each of its instructions.
  std::vector<double> pressureOf(ArrayRef<const Instruction*> body) {
    DenseMap<const Value*, std::size_t> positions;
    for (const auto [position, instruction] : enumerate(body)) positions[instruction] = position;
    std::vector<double> pressure(body.size() + 1);
    for (const auto [position, instruction] : enumerate(body)) {
      std::size_t last = position;
      for (const User* user : instruction->users()) {
        const std::size_t use = positions.lookup_or(user, position);
        last = std::max(last, use < position ? body.size() : use);
      }
      const double registers = isa<GetElementPtrInst>(instruction) ? 0 : registersOf(instruction);
      pressure[position] += registers;
      pressure[last] -= registers;
    }
    std::partial_sum(pressure.begin(), pressure.end(), pressure.begin());
    return pressure;
  }

  /// One pass over the instructions of a loop that are in no inner loop.
  double timeOf(ArrayRef<const Instruction*> body, const Loop* loop) {
    const std::vector<double> pressure = pressureOf(body);
    DenseMap<const Value*, double> depth;
    double issue = 0;
    double longestChain = 0;
    for (const auto [instruction, live] : zip(body, pressure)) {
      // What is uniform leaves the loop over the group.
      if (!loop && !instruction->mayWriteToMemory() && shapes_.of(instruction).isUniform()) continue;
      const double spilled = std::max(0.0, 1 - (isa_.registers / std::max(live, 1.0)));
      issue += costOf(*instruction) * (1 + (2 * spilled));

      double start = 0;
      for (const Value* operand : instruction->operand_values()) start = std::max(start, depth.lookup(operand));
      longestChain = std::max(longestChain, depth[instruction] = start + latencyOf(*instruction));
    }
    return std::max({issue, loop ? longestRecurrence(body, *loop) : 0, longestChain * issue / (issue + kWindow)});
  }

  /// The cycles from a variable's value in one iteration to that in the next.
  static double longestRecurrence(ArrayRef<const Instruction*> body, const Loop& loop) {
    double longest = 0;
    for (const auto [number, phi] : enumerate(loop.getHeader()->phis())) {
      if (number == kMaxRecurrences) break;
      DenseMap<const Value*, double> depth{{&phi, 0.0}};
      for (const Instruction* instruction : body) {
        double start = -1;
        for (const Value* operand : instruction->operand_values())
          start = std::max(start, depth.lookup_or(operand, -1));
        if (start >= 0) depth.try_emplace(instruction, start + latencyOf(*instruction));
      }
      for (const Value* next : phi.incoming_values()) longest = std::max(longest, depth.lookup(next));
    }
    return longest;
  }

  const Shapes& shapes_;
  LikelyStrides strides_;
  LaneLayout layout_;
  VectorIsa isa_;
};

}  // namespace

double estimateCycles(const Shapes& shapes, LaneLayout layout, const VectorIsa& isa) {
  return Model(shapes, layout, isa).total();
}

}  // namespace treadle::compiler
