#include "compiler/vectorizer/transform/private_memory.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include <array>

#include "abi/kernel.hpp"
#include "compiler/address_spaces.hpp"
#include "compiler/passes/call_graph.hpp"
#include "compiler/passes/inline_calls.hpp"
#include "compiler/vectorizer/transform/expand_copies.hpp"
#include "compiler/vectorizer/widen/wide_code.hpp"

namespace treadle::compiler {
namespace {

using namespace llvm;

constexpr unsigned kSharedGranule = 4;
constexpr unsigned kMaxGranule = 8;
/// No real address has the highest bit, and a multiplication by the width drops it.
constexpr std::uint64_t kFirstOffset = (std::uint64_t{1} << 63U) + abi::kMaxAlignment;

Argument* frameOf(Function& function) { return function.getArg(function.arg_size() - 1); }

/// Returns `root` and its callees, all of which take a frame then.
SmallVector<Function*> passFrameToCallees(Function& root) {
  SmallVector<Function*> functions{&root};
  const std::vector<Function*> order = calleesFirst(root);
  for (Function* callee : reverse(order)) {
    if (callee == &root || isRarePath(*callee)) continue;
    Function* longer = functions.emplace_back(appendParameter(*callee, frameOf(root)->getType()));
    for (User* user : make_early_inc_range(callee->users())) {
      auto* call = cast<CallInst>(user);
      SmallVector<Value*> arguments(call->args());
      arguments.push_back(frameOf(*call->getFunction()));
      CallInst* replacement = IRBuilder<>(call).CreateCall(longer, arguments);
      replacement->setCallingConv(call->getCallingConv());
      call->replaceAllUsesWith(replacement);
      call->eraseFromParent();
    }
    callee->eraseFromParent();
  }
  return functions;
}

/// The size that most accesses to `variable` have, unless its address escapes.
unsigned chooseGranule(const AllocaInst& variable) {
  std::array<unsigned, kMaxGranule + 1> votes{};
  votes[kSharedGranule] = 1;
  for (SmallVector<const Use*> uses(make_pointer_range(variable.uses())); !uses.empty();) {
    const Use& use = *uses.pop_back_val();
    const auto* user = cast<Instruction>(use.getUser());
    if (isa<GetElementPtrInst>(user)) {
      append_range(uses, make_pointer_range(user->uses()));
    } else if (isa<LoadInst>(user) || (isa<StoreInst>(user) && use.getOperandNo() == 1)) {
      const std::uint64_t size = variable.getDataLayout().getTypeStoreSize(getLoadStoreType(user)->getScalarType());
      votes.at(commonAlignment(Align(kMaxGranule), size).value()) += 2;
    } else if (!isa<MemIntrinsic, ICmpInst>(user)) {
      return kSharedGranule;
    }
  }
  return max_element(votes) - votes.begin();
}

Value* createOffsetTest(IRBuilderBase& builder, Value* generic) {
  return builder.CreateIsNeg(builder.CreatePtrToInt(generic, builder.getInt64Ty()));
}

/// Leaves a generic access only the pointers that are real addresses.
void separatePrivateCase(Instruction& access) {
  IRBuilder<> builder(&access);
  Value* generic = getLoadStorePointerOperand(&access);
  Instruction* ifPrivate = nullptr;
  Instruction* otherwise = nullptr;
  SplitBlockAndInsertIfThenElse(createOffsetTest(builder, generic), access.getIterator(), &ifPrivate, &otherwise);
  BasicBlock* join = access.getParent();
  builder.SetInsertPoint(ifPrivate);
  Instruction* copy = access.clone();
  copy->setOperand(isa<StoreInst>(access) ? 1 : 0,
                   builder.CreateAddrSpaceCast(generic, builder.getPtrTy(kPrivateSpace)));
  builder.Insert(copy);
  access.moveBefore(otherwise->getIterator());
  if (access.use_empty()) return;
  PHINode* result = PHINode::Create(access.getType(), 2, "", join->begin());
  access.replaceAllUsesWith(result);
  result->addIncoming(copy, copy->getParent());
  result->addIncoming(&access, access.getParent());
}

void answerPrivacyTests(Function& root, LaneLayout layout, std::uint64_t frameBytes) {
  for (CallInst* test : instructionsOf<CallInst>(root)) {
    if (calleeName(*test) != "__treadle_is_private") continue;
    IRBuilder<> builder(test);
    Value* pointer = test->getArgOperand(0);
    test->replaceAllUsesWith(layout.width() > 1
                                 ? createOffsetTest(builder, pointer)
                                 : createRangeTest(builder, pointer, frameOf(root), builder.getInt64(frameBytes)));
    test->eraseFromParent();
  }
}

class Interleaver {
 public:
  Interleaver(Function& function, LaneLayout layout, bool hasVariables)
      : function_(function), layout_(layout), hasVariables_(hasVariables), builder_(function.getContext()) {}

  void run() {
    for (const AllocaInst* variable : instructionsOf<AllocaInst>(function_))
      granules_[variable] = chooseGranule(*variable);
    expandCopies(function_,
                 [this](const Value* pointer) { return isPrivate(pointer) ? granuleOf(pointer) : kMaxGranule; });
    for (Instruction* access : instructionsOf<Instruction>(function_)) {
      if (hasVariables_ && isa<LoadInst, StoreInst>(access) && getLoadStoreAddressSpace(access) == kGenericSpace) {
        separatePrivateCase(*access);
      }
    }
    builder_.SetInsertPoint(function_.getEntryBlock().getFirstInsertionPt());
    lane_ = createLaneIndex(builder_, layout_);
    for (Instruction* access : instructionsOf<Instruction>(function_)) {
      const Value* pointer = getLoadStorePointerOperand(access);
      if (pointer && isPrivate(pointer)) translate(*access);
    }
  }

 private:
  static bool isPrivate(const Value* pointer) { return pointer->getType()->getPointerAddressSpace() == kPrivateSpace; }

  unsigned granuleOf(const Value* pointer) const {
    return granules_.lookup_or(getUnderlyingObject(pointer, /*MaxLookup=*/0), kSharedGranule);
  }

  void translate(Instruction& access) {
    builder_.SetInsertPoint(&access);
    Value* pointer = getLoadStorePointerOperand(&access);
    granule_ = granuleOf(pointer);
    Value* offset = builder_.CreatePtrToInt(pointer, builder_.getInt64Ty());
    Value* stored = isa<StoreInst>(access) ? access.getOperand(0) : nullptr;
    // An undefined component must not poison the others in its granule.
    if (stored && stored->getType()->isVectorTy()) stored = builder_.CreateFreeze(stored);
    Value* loaded = move(getLoadStoreType(&access), offset, getLoadStoreAlignment(&access), stored);
    if (!stored) access.replaceAllUsesWith(loaded);
    access.eraseFromParent();
  }

  /// Stores `stored`, or loads if that is null, in pieces that cross no granule.
  Value* move(Type* type, Value* offset, Align alignment, Value* stored) {
    if (type->isAggregateType()) return moveMembers(type, offset, alignment, stored);
    const std::uint64_t size = function_.getDataLayout().getTypeStoreSize(type);
    const Align piece = commonAlignment(std::min(alignment, Align(granule_)), size);
    if (piece.value() == size) return movePiece(type, offset, piece, stored);

    const bool byElement = type->getScalarSizeInBits() == 8 * piece.value();
    Type* pieceType = byElement ? type->getScalarType() : builder_.getIntNTy(8 * piece.value());
    auto* piecesType = FixedVectorType::get(pieceType, size / piece.value());
    Value* pieces = stored ? reinterpret(stored, piecesType) : PoisonValue::get(piecesType);
    for (const std::uint64_t index : seq(piecesType->getNumElements())) {
      Value* at = builder_.CreateAdd(offset, builder_.getInt64(index * piece.value()));
      if (stored) {
        movePiece(pieceType, at, piece, builder_.CreateExtractElement(pieces, index));
      } else {
        pieces = builder_.CreateInsertElement(pieces, movePiece(pieceType, at, piece, nullptr), index);
      }
    }
    return stored ? nullptr : reinterpret(pieces, type);
  }

  Value* moveMembers(Type* type, Value* offset, Align alignment, Value* stored) {
    Value* loaded = PoisonValue::get(type);
    for (const unsigned index :
         seq<unsigned>(type->isArrayTy() ? type->getArrayNumElements() : type->getStructNumElements())) {
      const std::uint64_t at =
          function_.getDataLayout().getIndexedOffsetInType(type, {builder_.getInt32(0), builder_.getInt32(index)});
      Value* member =
          move(ExtractValueInst::getIndexedType(type, index), builder_.CreateAdd(offset, builder_.getInt64(at)),
               commonAlignment(alignment, at), stored ? builder_.CreateExtractValue(stored, index) : nullptr);
      if (!stored) loaded = builder_.CreateInsertValue(loaded, member, index);
    }
    return loaded;
  }

  /// A cast that keeps the bytes, for pointers and odd integers too.
  Value* reinterpret(Value* value, Type* type) {
    const auto integerLike = [&](Type* each) {
      return builder_.getIntNTy(function_.getDataLayout().getTypeSizeInBits(each));
    };
    if (CastInst::isBitCastable(value->getType(), type)) return builder_.CreateBitCast(value, type);
    Value* bits = builder_.CreateBitOrPointerCast(value, integerLike(value->getType()));
    return builder_.CreateBitOrPointerCast(builder_.CreateZExtOrTrunc(bits, integerLike(type)), type);
  }

  Value* movePiece(Type* type, Value* offset, Align size, Value* stored) {
    const std::int64_t width = layout_.width();
    Value* place = builder_.CreateMul(lane_, builder_.getInt64(granule_));
    if (size.value() < granule_) {
      Value* within = builder_.CreateAnd(offset, granule_ - 1);
      place = builder_.CreateAdd(place, within);
      offset = builder_.CreateSub(offset, within);
    }
    place = builder_.CreateAdd(builder_.CreateMul(offset, builder_.getInt64(width)), place);
    Value* pointer = builder_.CreatePtrAdd(
        createOffset(builder_, frameOf(function_), -width * std::int64_t{abi::kMaxAlignment}), place);
    if (stored) return builder_.CreateAlignedStore(stored, pointer, size);
    return builder_.CreateAlignedLoad(type, pointer, size);
  }

  Function& function_;
  LaneLayout layout_;
  bool hasVariables_;  // In any function.
  IRBuilder<> builder_;
  DenseMap<const Value*, unsigned> granules_;
  Value* lane_ = nullptr;
  unsigned granule_ = kSharedGranule;
};

}  // namespace

std::uint64_t placePrivateVariables(Function& root, LaneLayout layout) {
  // Without recursion, each variable of each function can have a place of its own.
  std::uint64_t itemBytes = 0;
  const SmallVector<Function*> functions = passFrameToCallees(root);
  const bool hasVariables =
      any_of(functions, [](Function* each) { return !instructionsOf<AllocaInst>(*each).empty(); });
  for (Function* function : functions) {
    for (LifetimeIntrinsic* marker : instructionsOf<LifetimeIntrinsic>(*function)) marker->eraseFromParent();
    if (layout.width() > 1) Interleaver(*function, layout, hasVariables).run();
    for (AllocaInst* variable : instructionsOf<AllocaInst>(*function)) {
      IRBuilder<> builder(variable);
      const std::uint64_t offset = alignTo(itemBytes, std::max(variable->getAlign(), Align(kMaxGranule)));
      itemBytes = offset + variable->getAllocationSize(function->getDataLayout()).value();
      variable->replaceAllUsesWith(
          layout.width() > 1 ? builder.CreateIntToPtr(builder.getInt64(kFirstOffset + offset), variable->getType())
                             : builder.CreatePtrAdd(frameOf(*function), builder.getInt64(offset)));
      variable->eraseFromParent();
    }
  }
  answerPrivacyTests(root, layout, itemBytes);
  return alignTo(itemBytes, kMaxGranule) * layout.width();
}

}  // namespace treadle::compiler
