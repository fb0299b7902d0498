#include "compiler/vectorizer/widen/round_trips.hpp"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IntrinsicInst.h>

#include <map>

#include "compiler/vectorizer/widen/shuffles.hpp"

namespace treadle::compiler {
namespace {

using namespace llvm;

/// Beyond it, the shuffles are a small part of the work.
constexpr std::size_t kMostSteps = 64;

bool isLanewise(const Instruction& instruction) {
  if (const auto* call = dyn_cast<IntrinsicInst>(&instruction)) return isTriviallyVectorizable(call->getIntrinsicID());
  if (const auto* cast = dyn_cast<BitCastInst>(&instruction))
    return cast->getSrcTy()->isVectorTy() &&
           cast->getSrcTy()->getScalarSizeInBits() == cast->getDestTy()->getScalarSizeInBits();
  return isa<BinaryOperator, UnaryOperator, CastInst, CmpInst, SelectInst, FreezeInst>(instruction);
}

Values operandsAt(const Values& step, unsigned index) {
  return map_to_vector<4>(step, [&](Value* each) { return cast<Instruction>(each)->getOperand(index); });
}

/// The arithmetic that leads to one store. A *step* is one operation, with an instruction for each component.
class Trip {
 public:
  Trip(const DenseMap<const Value*, Shuffled>& loads, Instruction& place) : loads_(loads), builder_(&place) {}

  /// Whether steps lead there from loads and uniform values, and serve nothing else.
  bool follow(const Values& stored) {
    if (!reaches(stored)) return false;
    return all_of(instructions_, [&](const Value* instruction) {
      return all_of(instruction->users(), [&](const User* user) {
        return instructions_.contains(user) || (isa<ShuffleVectorInst>(user) && is_contained(stored, instruction));
      });
    });
  }

  /// Of what has been followed.
  Values chunksOf(const Values& components) {
    if (const Shuffled* loaded = loadOf(components)) return loaded->chunks;
    if (isShared(components)) return components;
    if (isUniform(components)) return interleave(builder_, components);
    if (const Values& known = steps_.at(components); !known.empty()) return known;

    const auto* first = cast<Instruction>(components.front());
    Values chunks = map_to_vector<4>(components, [&](const Value*) -> Value* { return first->clone(); });
    for (const unsigned index : seq(first->getNumOperands())) {
      for (const auto [chunk, operand] : zip_equal(chunks, chunksOf(operandsAt(components, index))))
        cast<Instruction>(chunk)->setOperand(index, operand);
    }
    for (Value* chunk : chunks) {
      Instruction* copy = builder_.Insert(cast<Instruction>(chunk));
      for (const Value* component : components) copy->andIRFlags(component);
    }
    return steps_.at(components) = chunks;
  }

 private:
  [[nodiscard]] const Shuffled* loadOf(const Values& components) const {
    const auto found = loads_.find(components.front());
    return found != loads_.end() && found->second.components == components ? &found->second : nullptr;
  }

  /// A callee, or another operand that is no vector.
  static bool isShared(const Values& components) {
    return !components.front()->getType()->isVectorTy() && all_equal(components);
  }

  static bool isUniform(const Values& components) {
    return all_of(components, [](const Value* each) { return each->getType()->isVectorTy() && getSplatValue(each); });
  }

  static bool isStep(const Values& components) {
    const auto* first = dyn_cast<Instruction>(components.front());
    const auto isAlike = [&](const Value* each) {
      const auto* instruction = dyn_cast<Instruction>(each);
      return instruction && instruction->isSameOperationAs(first) &&
             instruction->getMetadata(LLVMContext::MD_fpmath) == first->getMetadata(LLVMContext::MD_fpmath);
    };
    return first && first->getType()->isVectorTy() && isLanewise(*first) && all_of(components, isAlike);
  }

  bool reaches(const Values& components) {
    if (loadOf(components) || isShared(components) || isUniform(components) || steps_.contains(components)) return true;
    if (!isStep(components) || steps_.size() == kMostSteps) return false;
    steps_.emplace(components, Values());
    instructions_.insert_range(components);
    return all_of(seq(cast<Instruction>(components.front())->getNumOperands()),
                  [&](unsigned index) { return reaches(operandsAt(components, index)); });
  }

  const DenseMap<const Value*, Shuffled>& loads_;
  IRBuilder<> builder_;
  /// With their chunks, once those are made.
  std::map<Values, Values> steps_;
  SmallPtrSet<const Value*, 16> instructions_;
};

}  // namespace

void RoundTrips::shorten() const {
  for (const auto& [components, chunks] : stores_) {
    if (!all_of(chunks, IsaPred<Instruction>)) continue;
    Trip trip(loads_, *cast<Instruction>(chunks.front()));
    if (!trip.follow(components)) continue;
    for (const auto [shuffled, direct] : zip_equal(chunks, trip.chunksOf(components)))
      shuffled->replaceAllUsesWith(direct);
  }
}

}  // namespace treadle::compiler
