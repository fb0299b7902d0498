#include "compiler/cpu/group_loops.hpp"

#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "compiler/cpu/barriers.hpp"
#include "compiler/cpu/work_item.hpp"
#include "compiler/passes/call_graph.hpp"
#include "compiler/passes/emit_control.hpp"
#include "compiler/passes/optimizer.hpp"

namespace treadle::compiler {
namespace {

using namespace llvm;

using Blocks = decltype(Region::blocks);

constexpr std::uint64_t kCacheLine = 64;

/// The first region is never resumed, so its number can mean that none is.
constexpr unsigned kFinished = 0;

/// The positions of abi::CpuEntry's parameters; the first three are those of a work-item function.
constexpr unsigned kScratch = 3;
constexpr unsigned kFirstGroup = 4;
constexpr unsigned kEndGroup = 5;

Function* declareEntry(Function& body) {
  LLVMContext& context = body.getContext();
  SmallVector<Type*> parameters(body.getFunctionType()->params().take_front(kScratch));
  parameters.append(
      {body.getArg(ItemParameter::kFrame)->getType(), Type::getInt64Ty(context), Type::getInt64Ty(context)});
  Function* entry = Function::Create(FunctionType::get(Type::getVoidTy(context), parameters, /*isVarArg=*/false),
                                     GlobalValue::ExternalLinkage, abi::kCpuEntryName, body.getParent());
  entry->setDoesNotThrow();
  for (const unsigned index : seq(kScratch))
    entry->addParamAttrs(index, AttrBuilder(context, body.getAttributes().getParamAttrs(index)));
  return entry;
}

class GroupLoops {
 public:
  GroupLoops(Function& body, const Regions& plan, const Tiling& tiling, const abi::Specialization& specialization,
             std::uint64_t privateBytes)
      : body_(body),
        plan_(plan),
        tiling_(tiling),
        entry_(declareEntry(body)),
        builder_(BasicBlock::Create(body.getContext(), "entry", entry_)),
        geometry_(builder_, entry_->getArg(ItemParameter::kLaunch), specialization),
        frameBytes_(privateBytes) {
    for (const auto [number, region] : enumerate(plan.regions)) regionAt_[region.blocks.front()] = number;
    for (AllocaInst* variable : instructionsOf<AllocaInst>(body))
      variable->moveBefore(*builder_.GetInsertBlock(), builder_.GetInsertPoint());
    for (const CarriedValue& value : plan.carried) {
      Type* type = value.variable->getAllocatedType();
      homes_.push_back(value.isGroupUniform ? Home{.shared = createVariable(builder_, type)}
                                            : Home{.offset = addSlot(type)});
    }
    if (!plan.movesTogether) resumeOffset_ = addSlot(builder_.getInt32Ty());
    frameBytes_ = alignTo(frameBytes_, std::min(kCacheLine, bit_ceil(frameBytes_)));
    if (privateBytes > 0) frameBytes_ = alignTo(frameBytes_, abi::kMaxAlignment);
  }

  std::uint64_t frameBytes() const { return frameBytes_; }

  Function* emit() {
    Value* first = entry_->getArg(kFirstGroup);
    std::array<AllocaInst*, kDimensions> position{};
    std::array<Value*, kDimensions> counts{};
    for (const unsigned dimension : seq(kDimensions)) {
      counts.at(dimension) = geometry_.groupCount(dimension);
      position.at(dimension) = createVariable(builder_, builder_.getInt64Ty());
      builder_.CreateStore(builder_.CreateURem(first, counts.at(dimension)), position.at(dimension));
      first = builder_.CreateUDiv(first, counts.at(dimension));
    }
    emitLoop(builder_, entry_->getArg(kFirstGroup), entry_->getArg(kEndGroup), 1, [&](Value* /*group*/) {
      Value* carry = builder_.getTrue();
      for (const unsigned dimension : seq(kDimensions)) {
        Value* id = group_.at(dimension) = builder_.CreateLoad(builder_.getInt64Ty(), position.at(dimension));
        extent_.at(dimension) = geometry_.localSize(dimension, id);
        Value* next = builder_.CreateAdd(id, builder_.CreateZExt(carry, builder_.getInt64Ty()));
        carry = builder_.CreateICmpEQ(next, counts.at(dimension));
        builder_.CreateStore(builder_.CreateSelect(carry, builder_.getInt64(0), next), position.at(dimension));
      }
      if (tiling_.isFlat) {
        extent_ = {builder_.CreateMul(builder_.CreateMul(extent_[0], extent_[1]), extent_[2]), builder_.getInt64(1),
                   builder_.getInt64(1)};
      }
      emitGroup();
    });
    builder_.CreateRetVoid();
    return entry_;
  }

 private:
  /// Where a carried value waits at a barrier.
  struct Home {
    AllocaInst* shared = nullptr;
    std::uint64_t offset = 0;
  };

  Align slotAlignment(Type* type) const {
    return std::min(body_.getDataLayout().getABITypeAlign(type), Align(kCacheLine));
  }

  std::uint64_t addSlot(Type* type) {
    const std::uint64_t offset = alignTo(frameBytes_, slotAlignment(type));
    frameBytes_ = offset + body_.getDataLayout().getTypeStoreSize(type);
    return offset;
  }

  Value* slot(std::uint64_t offset) { return builder_.CreatePtrAdd(frame_, builder_.getInt64(offset)); }
  Type* typeOf(std::size_t carried) const { return plan_.carried[carried].variable->getAllocatedType(); }

  /// Each region gets a loop over the vectors, but those of all yields share one. Any of them may run on to the next
  /// barrier, so a copy for each would make the code grow with the square of their number.
  void emitGroup() {
    const ArrayRef<Region> regions = plan_.regions;
    SmallVector<ArrayRef<Region>> rounds;
    for (const Region& region : regions.take_front(plan_.firstYield)) rounds.emplace_back(region);
    if (plan_.firstYield < regions.size()) rounds.push_back(regions.drop_front(plan_.firstYield));

    BasicBlock* done = appendBlock(builder_, "group.end");
    const auto starts = map_to_vector(
        rounds, [&](ArrayRef<Region>) { return BasicBlock::Create(body_.getContext(), "region", entry_, done); });
    const auto targetOf = [&](unsigned exit) {
      return exit == kFinished ? done : starts[std::min(exit, plan_.firstYield)];
    };
    builder_.CreateBr(starts.front());
    for (const auto [round, start] : zip(rounds, starts)) {
      builder_.SetInsertPoint(start);
      builder_.CreateStore(builder_.getInt32(kFinished), next_);
      exits_.clear();
      emitRound(round);
      if (!plan_.movesTogether) exits_.insert_range(seq<unsigned>(regions.size()));
      SwitchInst* choice = builder_.CreateSwitch(builder_.CreateLoad(builder_.getInt32Ty(), next_),
                                                 targetOf(exits_.empty() ? kFinished : exits_.front()));
      for (const unsigned exit : exits_) choice->addCase(builder_.getInt32(exit), targetOf(exit));
    }
    builder_.SetInsertPoint(done);
  }

  void emitRound(ArrayRef<Region> regions) {
    // Read before the first vector replaces them. With yields there are none.
    DenseMap<std::size_t, Value*> shared;
    for (const std::size_t input : regions.front().inputs) {
      if (homes_[input].shared) shared[input] = builder_.CreateLoad(typeOf(input), homes_[input].shared);
    }
    builder_.CreateStore(entry_->getArg(kScratch), nextFrame_);
    forEachVector(kDimensions, [&] {
      frame_ = builder_.CreateLoad(builder_.getPtrTy(), nextFrame_);
      if (plan_.regions.size() > 1) builder_.CreateStore(slot(frameBytes_), nextFrame_);
      BasicBlock* end = appendBlock(builder_, "vector.end");
      const SmallVector<BasicBlock*> ways = chooseRegion(regions, end);
      const SmallVector<BasicBlock*> starts = copyRegions(regions, end);
      for (const auto [region, way, start] : zip(regions, ways, starts)) {
        builder_.SetInsertPoint(way);
        restoreInputs(region, shared);
        builder_.CreateBr(start);
      }
      builder_.SetInsertPoint(end);
      if (!plan_.movesTogether) voteForNext();
    });
  }

  void restoreInputs(const Region& region, const DenseMap<std::size_t, Value*>& shared) {
    for (const std::size_t input : region.inputs) {
      Value* value = shared.lookup(input);
      if (!value)
        value = builder_.CreateAlignedLoad(typeOf(input), slot(homes_[input].offset), slotAlignment(typeOf(input)));
      builder_.CreateStore(value, plan_.carried[input].variable);
    }
  }

  /// The highest region goes next, and so any yield before a barrier.
  void voteForNext() {
    Value* vote = builder_.CreateLoad(builder_.getInt32Ty(), slot(resumeOffset_));
    Value* leading = builder_.CreateLoad(builder_.getInt32Ty(), next_);
    builder_.CreateStore(builder_.CreateBinaryIntrinsic(Intrinsic::umax, vote, leading), next_);
  }

  void forEachVector(unsigned dimensions, function_ref<void()> body) {
    if (dimensions == 0) {
      Value* row = builder_.CreateAdd(builder_.CreateMul(local_[2], extent_[1]), local_[1]);
      Value* linearId = builder_.CreateAdd(builder_.CreateMul(row, extent_[0]), local_[0]);
      subGroup_ = builder_.CreateUDiv(linearId, builder_.getInt64(tiling_.layout.width()));
      body();
      return;
    }
    const unsigned dimension = dimensions - 1;
    emitLoop(builder_, builder_.getInt64(0), extent_.at(dimension), tiling_.step(dimension), [&](Value* first) {
      local_.at(dimension) = first;
      forEachVector(dimension, body);
    });
  }

  /// Returns an unfinished block for each region, which the vectors that wait there reach. The others go to `end`.
  SmallVector<BasicBlock*> chooseRegion(ArrayRef<Region> regions, BasicBlock* end) {
    if (plan_.movesTogether || regions.data() == plan_.regions.data()) return {builder_.GetInsertBlock()};
    SwitchInst* choice = builder_.CreateSwitch(builder_.CreateLoad(builder_.getInt32Ty(), slot(resumeOffset_)), end);
    SmallVector<BasicBlock*> ways;
    for (const Region& region : regions) {
      ways.push_back(appendBlock(builder_, "waiting"));
      choice->addCase(builder_.getInt32(regionAt_.at(region.blocks.front())), ways.back());
    }
    return ways;
  }

  /// Returns the copies of their starts.
  SmallVector<BasicBlock*> copyRegions(ArrayRef<Region> regions, BasicBlock* end) {
    Blocks originals;
    for (const Region& region : regions) originals.insert_range(region.blocks);

    ValueToValueMapTy copies;
    for (const unsigned index : seq(kScratch)) copies[body_.getArg(index)] = entry_->getArg(index);
    for (const unsigned dimension : seq(kDimensions)) {
      copies[body_.getArg(ItemParameter::kGroupId + dimension)] = group_.at(dimension);
      copies[body_.getArg(ItemParameter::kLocalId + dimension)] = local_.at(dimension);
    }
    copies[body_.getArg(ItemParameter::kSubGroupId)] = subGroup_;
    copies[body_.getArg(ItemParameter::kFrame)] = frame_;

    SmallVector<BasicBlock*> blocks;
    for (const BasicBlock* block : originals) {
      BasicBlock* copy = blocks.emplace_back(CloneBasicBlock(block, copies));
      copy->insertInto(entry_, end);
      copies[block] = copy;
      for (PHINode& phi : copy->phis()) {
        phi.removeIncomingValueIf([&](unsigned index) { return !originals.contains(phi.getIncomingBlock(index)); });
      }
    }
    for (BasicBlock* copy : blocks) {
      const BasicBlock* successor = copy->getSingleSuccessor();
      if (regionAt_.contains(successor) || isa<ReturnInst>(copy->getTerminator())) {
        copy->getTerminator()->eraseFromParent();
        builder_.SetInsertPoint(copy);
        leaveRegion(originals, regionAt_.lookup_or(successor, kFinished));
        builder_.CreateBr(end);
      }
    }
    remapInstructionsInBlocks(blocks, copies);
    return map_to_vector(regions,
                         [&](const Region& region) { return cast<BasicBlock>(copies[region.blocks.front()]); });
  }

  void leaveRegion(const Blocks& blocks, unsigned exit) {
    exits_.insert(exit);
    builder_.CreateStore(builder_.getInt32(exit), plan_.movesTogether ? next_ : slot(resumeOffset_));
    for (const std::size_t output : plan_.regions[exit].inputs) {
      const CarriedValue& carried = plan_.carried[output];
      if (!blocks.contains(carried.definedIn)) continue;
      const Home& home = homes_[output];
      Value* value = builder_.CreateLoad(typeOf(output), carried.variable);
      builder_.CreateAlignedStore(value, home.shared ? home.shared : slot(home.offset), slotAlignment(typeOf(output)));
    }
  }

  Function& body_;
  const Regions& plan_;
  const Tiling& tiling_;
  Function* entry_;
  IRBuilder<> builder_;
  Geometry geometry_;
  std::uint64_t frameBytes_;
  std::uint64_t resumeOffset_ = 0;
  std::vector<Home> homes_;
  DenseMap<const BasicBlock*, unsigned> regionAt_;
  // All regions share these, since LLVM walks the rest of the function for each variable that it promotes.
  AllocaInst* next_ = createVariable(builder_, builder_.getInt32Ty());
  AllocaInst* nextFrame_ = createVariable(builder_, builder_.getPtrTy());

  // Of the group, the region and the vector that are being emitted.
  std::array<Value*, kDimensions> group_{};
  std::array<Value*, kDimensions> extent_{};
  SmallSetVector<unsigned, 4> exits_;
  std::array<Value*, kDimensions> local_{};
  Value* subGroup_ = nullptr;
  Value* frame_ = nullptr;
};

}  // namespace

Entry createGroupLoops(Function& body, const Tiling& tiling, const abi::Specialization& specialization,
                       std::uint64_t privateBytes, Optimizer& optimizer) {
  const std::optional<abi::Size3>& size = specialization.localSize;
  SmallVector<Shape> parameters(ItemParameter::kCount);
  parameters[ItemParameter::kFrame] = parameters[ItemParameter::kSubGroupId] = Shape::varying();
  for (const unsigned dimension : seq(kDimensions)) {
    if (!size || size->at(dimension) > tiling.step(dimension))
      parameters[ItemParameter::kLocalId + dimension] = Shape::varying();
  }
  // The lanes of a single vector are always together.
  if (size && tiling.vectorsIn(*size) == 1) {
    for (CallInst* call : instructionsOf<CallInst>(body)) {
      if (isBarrier(*call)) call->eraseFromParent();
    }
  }
  optimizer.run(body, hasBarrier(body) ? "early-cse,adce,lcssa" : "adce");

  const Regions plan = splitAtBarriers(body, parameters);
  GroupLoops loops(body, plan, tiling, specialization, privateBytes);
  Entry entry{loops.emit(), {.width = tiling.layout.width()}};
  if (plan.regions.size() == 1 || size) {
    entry.variant.scratchBytes = loops.frameBytes() * (plan.regions.size() == 1 ? 1 : tiling.vectorsIn(*size));
  } else {
    entry.variant.scratchBytesPerVector = loops.frameBytes();
  }
  body.eraseFromParent();
  return entry;
}

}  // namespace treadle::compiler
