#include "compiler/vectorizer/analysis/shapes.hpp"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/PatternMatch.h>

#include <map>

#include "compiler/address_spaces.hpp"
#include "compiler/passes/call_graph.hpp"
#include "compiler/vectorizer/lanes.hpp"

namespace treadle::compiler {
namespace {

using namespace llvm;
using namespace llvm::PatternMatch;
using ShapeOf = function_ref<Shape(const Value*)>;

constexpr unsigned kPointerBits = 64;

/// The size of a type that can have a stride; otherwise 0.
unsigned linearBits(const Type* type) {
  if (type->isPointerTy()) return kPointerBits;
  const unsigned bits = type->isIntegerTy() ? type->getIntegerBitWidth() : 0;
  return bits > 1 && bits <= kPointerBits ? bits : 0;
}

/// A GPU's entry gets its arguments by a private pointer, but all work-items get the same.
bool isLaunchParameter(const Value* pointer) {
  const auto* parameter = dyn_cast<Argument>(getUnderlyingObject(pointer));
  return parameter && parameter->getParent()->getCallingConv() == CallingConv::PTX_Kernel;
}

Shape inferAddress(const GetElementPtrInst& address, ShapeOf shapeOf) {
  Shape shape = shapeOf(address.getPointerOperand());
  SmallMapVector<Value*, APInt, 4> terms;
  APInt constant(kPointerBits, 0);
  if (!address.collectOffset(address.getDataLayout(), kPointerBits, terms, constant)) return Shape::varying();
  for (const auto& [index, scale] : terms) {
    Shape term = shapeOf(index);
    // A narrow index is extended, and may wrap between lanes.
    if (linearBits(index->getType()) != kPointerBits && !term.isUniform()) {
      term = term.isUniformInRow() ? Shape::perRow() : Shape::varying();
    }
    shape = addScaled(shape, term, scale.getSExtValue(), kPointerBits);
  }
  return shape;
}

/// The operations that are linear in modular arithmetic.
std::optional<Shape> inferLinear(const Instruction& instruction, ShapeOf shapeOf) {
  const unsigned bits = linearBits(instruction.getType());
  if (bits == 0) return std::nullopt;
  const auto scaled = [&](const Value* value, std::int64_t factor) {
    return addScaled(Shape::uniform(), shapeOf(value), factor, bits);
  };
  const Value* a = nullptr;
  const Value* b = nullptr;
  const APInt* constant = nullptr;
  if (match(&instruction, m_AddLike(m_Value(a), m_Value(b)))) return addScaled(shapeOf(a), shapeOf(b), 1, bits);
  if (match(&instruction, m_Sub(m_Value(a), m_Value(b)))) return addScaled(shapeOf(a), shapeOf(b), -1, bits);
  if (match(&instruction, m_Not(m_Value(a)))) return scaled(a, -1);
  if (match(&instruction, m_c_Mul(m_Value(a), m_APInt(constant)))) return scaled(a, constant->getSExtValue());
  if (match(&instruction, m_Shl(m_Value(a), m_APInt(constant))) && constant->ult(bits)) {
    return scaled(a, static_cast<std::int64_t>(std::uint64_t{1} << constant->getZExtValue()));
  }
  if (const auto* address = dyn_cast<GetElementPtrInst>(&instruction)) return inferAddress(*address, shapeOf);
  if (isa<TruncInst, PtrToIntInst, IntToPtrInst, AddrSpaceCastInst, FreezeInst>(instruction) &&
      linearBits(instruction.getOperand(0)->getType()) >= bits) {
    return scaled(instruction.getOperand(0), 1);
  }
  return std::nullopt;
}

}  // namespace

Shape inferShape(const Instruction& instruction, ShapeOf shapeOf) {
  const auto isUniform = [&](const Value* operand) { return shapeOf(operand).isUniform(); };
  if (all_of(instruction.operand_values(), isUniform)) return Shape::uniform();
  if (const std::optional<Shape> linear = inferLinear(instruction, shapeOf)) return *linear;
  if (const auto* select = dyn_cast<SelectInst>(&instruction)) {
    const Shape condition = shapeOf(select->getCondition());
    if (!condition.isUniformInRow()) return Shape::varying();
    Shape shape = either(shapeOf(select->getTrueValue()), shapeOf(select->getFalseValue()));
    if (!condition.isUniform()) shape.rowStride = std::nullopt;
    return shape;
  }
  const auto isUniformInRow = [&](const Value* operand) { return shapeOf(operand).isUniformInRow(); };
  return all_of(instruction.operand_values(), isUniformInRow) ? Shape::perRow() : Shape::varying();
}

Value* soleDefinedValue(const PHINode& phi) {
  Value* sole = nullptr;
  for (Value* incoming : phi.incoming_values()) {
    if (isa<UndefValue>(incoming) || incoming == sole) continue;
    if (sole) return nullptr;
    sole = incoming;
  }
  return sole;
}

Shapes::Shapes(Function& function, ArrayRef<Shape> parameters, Across across)
    : across_(across), dominators_(function), loops_(dominators_) {
  for (const auto& [parameter, shape] : zip(function.args(), parameters)) shapes_[&parameter] = shape;
  for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&function)) {
    position_[block] = blocks_.size();
    blocks_.push_back(block);
  }
  // Starts from the hope that loops keep their values' shapes, and descends to a fixed point.
  for (bool changed = true; changed;) {
    changed = false;
    for (const BasicBlock* block : blocks_) changed |= update(*block);
    changed &= !loops_.empty();
  }
}

Shape Shapes::of(const Value* value) const { return shapes_.lookup(value); }

bool Shapes::isUnderDivergentControl(const BasicBlock& block) const {
  for (const Loop* loop = loops_.getLoopFor(&block); loop; loop = loop->getParentLoop()) {
    if (branchesDivergently(*loop->getLoopLatch())) return true;
  }
  return beforeJoins_.contains(&block);
}

bool Shapes::isSharedHint(const Instruction& instruction) const {
  const auto* hint = dyn_cast<IntrinsicInst>(&instruction);
  return hint && hint->getIntrinsicID() == Intrinsic::prefetch && of(hint->getArgOperand(0)).isUniform();
}

bool Shapes::update(const BasicBlock& block) {
  bool changed = false;
  for (const Instruction& instruction : block) {
    if (instruction.getType()->isVoidTy()) continue;
    const Shape shape = infer(instruction);
    const auto [entry, isNew] = shapes_.try_emplace(&instruction, shape);
    const Shape merged = either(entry->second, shape);
    changed |= isNew || merged != entry->second;
    entry->second = merged;
  }
  const Instruction* terminator = block.getTerminator();
  if (terminator->getNumSuccessors() > 1 && !of(terminator->getOperand(0)).isUniform() &&
      divergentBranches_.insert(&block).second) {
    findJoins(block);
    changed = true;
  }
  return changed;
}

Shape Shapes::infer(const Instruction& instruction) const {
  if (const auto* phi = dyn_cast<PHINode>(&instruction)) return inferPhi(*phi);
  if (const std::optional<LaneIntrinsic> intrinsic = laneIntrinsicOf(instruction)) {
    if (intrinsic == LaneIntrinsic::Column) return Shape::strided(1);
    return intrinsic == LaneIntrinsic::Row ? Shape{.rowStride = 1} : Shape::uniform();
  }
  if (const std::optional<Collective> collective = collectiveOf(instruction)) {
    const bool isBroadcast = collective == Collective::Shuffle && of(instruction.getOperand(1)).isUniform();
    const bool isShared = isBroadcast || collective == Collective::Ballot || collective == Collective::Reduce;
    return isShared ? Shape::uniform() : Shape::varying();
  }
  if (const auto* load = dyn_cast<LoadInst>(&instruction)) {
    // Each work-item has its own private memory behind the same pointer, and vectors run at different times.
    const unsigned space = load->getPointerAddressSpace();
    const bool isOwn = space == kPrivateSpace && !isLaunchParameter(load->getPointerOperand());
    if (isOwn || (across_ == Across::Vectors && space != kConstantSpace)) return Shape::varying();
    if (!load->isSimple() && !of(load->getPointerOperand()).isUniform()) return Shape::varying();
  } else if (instruction.mayReadOrWriteMemory() || definedCallee(instruction)) {
    const bool isPure = !instruction.mayReadOrWriteMemory();
    const auto isUniform = [this](const Value* operand) { return of(operand).isUniform(); };
    return isPure && all_of(instruction.operand_values(), isUniform) ? Shape::uniform() : Shape::varying();
  }
  return inferShape(instruction, [this](const Value* value) { return of(value); });
}

Shape Shapes::inferPhi(const PHINode& phi) const {
  const BasicBlock& block = *phi.getParent();
  // In lockstep, the lanes that bring no value can take that of the others.
  const bool ignoresUndefined = across_ == Across::Lanes && !loops_.isLoopHeader(&block);
  if (isDivergentJoin(block) && !phi.hasConstantValue() && !(ignoresUndefined && soleDefinedValue(phi))) {
    return Shape::varying();
  }
  std::optional<Shape> shape;
  for (const auto [incoming, from] : zip_equal(phi.incoming_values(), phi.blocks())) {
    const auto* definition = dyn_cast<Instruction>(incoming);
    if (definition ? !shapes_.contains(definition) : ignoresUndefined && isa<UndefValue>(incoming)) continue;
    // Lanes leave a divergent loop at different times, each with the value of its last iteration.
    const Loop* loop = loops_.getLoopFor(from);
    const bool leavesLoop = loop && !loop->contains(&block) && definition && loop->contains(definition);
    if (leavesLoop && branchesDivergently(*from)) return Shape::varying();
    shape = shape ? either(*shape, of(incoming)) : of(incoming);
  }
  return shape.value_or(Shape::uniform());
}

// Sends a label down each edge of the branch. Where two labels meet is a join, which sends on a label of its own.
void Shapes::findJoins(const BasicBlock& branch) {
  std::map<unsigned, const BasicBlock*> frontier;
  const auto send = [&](const BasicBlock& from, const BasicBlock* to, const BasicBlock* label) {
    if (position_[to] <= position_[&from]) return;
    const auto [entry, isFirst] = frontier.try_emplace(position_[to], label);
    if (isFirst || entry->second == label) return;
    entry->second = to;
    joins_.insert(to);
  };
  for (const BasicBlock* successor : successors(&branch)) send(branch, successor, successor);
  while (frontier.size() > 1) {
    const auto [position, label] = *frontier.begin();
    frontier.erase(frontier.begin());
    const BasicBlock& block = *blocks_[position];
    beforeJoins_.insert(&block);
    for (const BasicBlock* successor : successors(&block)) send(block, successor, label);
  }
}

}  // namespace treadle::compiler
