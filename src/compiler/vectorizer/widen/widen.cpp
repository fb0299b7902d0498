#include "compiler/vectorizer/widen/widen.hpp"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

#include "compiler/passes/call_graph.hpp"
#include "compiler/passes/inline_calls.hpp"
#include "compiler/vectorizer/widen/arithmetic.hpp"
#include "compiler/vectorizer/widen/collectives.hpp"
#include "compiler/vectorizer/widen/lane_tests.hpp"
#include "compiler/vectorizer/widen/memory.hpp"
#include "compiler/vectorizer/widen/per_lane.hpp"

namespace treadle::compiler {
namespace {

using namespace llvm;

class Widener {
 public:
  Widener(Function& source, const Shapes& shapes, LaneLayout layout, const VectorIsa& isa, Remarks& remarks,
          CalleeWidener widenCallee)
      : source_(source),
        shapes_(shapes),
        code_(source.getContext(), shapes, layout, isa),
        builder_(code_.builder),
        strides_(shapes, layout.columns),
        remarks_(remarks),
        widenCallee_(widenCallee) {}

  Function* run() {
    Function* wide = declare();
    for (const BasicBlock* block : shapes_.blocks()) {
      starts_[block] = BasicBlock::Create(source_.getContext(), block->getName(), wide);
    }
    builder_.SetInsertPoint(&wide->getEntryBlock());
    defineParameters(*wide);
    for (const BasicBlock* block : shapes_.blocks()) widenBlock(*block);
    for (const auto& [phi, wides] : phis_) completePhi(*phi, wides);
    code_.roundTrips.shorten();
    return wide;
  }

 private:
  SmallVector<Type*, 4> wideTypes(Type* type) const {
    return map_to_vector<4>(componentTypes(type), [&](Type* scalar) -> Type* { return code_.vectorOf(scalar); });
  }

  Function* declare() {
    SmallVector<Type*> parameters;
    for (const Argument& parameter : source_.args()) {
      if (shapes_.of(&parameter).isLinear) {
        parameters.push_back(parameter.getType());
      } else {
        parameters.append(wideTypes(parameter.getType()));
      }
    }
    Type* result = source_.getReturnType();
    if (!result->isVoidTy()) result = StructType::get(source_.getContext(), wideTypes(result));
    Function* wide = Function::Create(FunctionType::get(result, parameters, /*isVarArg=*/false),
                                      GlobalValue::InternalLinkage, source_.getName() + ".wide", source_.getParent());
    wide->setCallingConv(CallingConv::Fast);
    wide->setDoesNotThrow();
    wide->setSubprogram(source_.getSubprogram());
    return wide;
  }

  void defineParameters(Function& wide) {
    unsigned next = 0;
    for (const Argument& parameter : source_.args()) {
      const Shape shape = shapes_.of(&parameter);
      if (shape.isLinear) {
        defineRows(parameter, wide.getArg(next++));
      } else {
        code_.define(&parameter, map_to_vector<4>(wideTypes(parameter.getType()),
                                                  [&](Type*) -> Value* { return wide.getArg(next++); }));
      }
    }
  }

  void defineRows(const Value& source, Value* first) {
    const std::int64_t rowStride = *shapes_.of(&source).rowStride;
    const auto baseOf = [&](std::uint64_t row) {
      return createOffset(builder_, first, static_cast<std::int64_t>(row * rowStride));
    };
    code_.define(&source, map_to_vector<4>(seq(code_.layout.rows), baseOf));
  }

  void widenBlock(const BasicBlock& block) {
    builder_.SetInsertPoint(starts_[&block]);
    code_.mask = nullptr;
    for (const Instruction& instruction : block) {
      builder_.SetCurrentDebugLocation(instruction.getDebugLoc());
      if (const std::optional<LaneIntrinsic> intrinsic = laneIntrinsicOf(instruction)) {
        widenLaneIntrinsic(instruction, *intrinsic);
      } else if (instruction.isTerminator()) {
        widenTerminator(instruction);
      } else {
        code_.define(&instruction, widenInstruction(instruction));
      }
    }
    ends_[&block] = builder_.GetInsertBlock();
  }

  void widenLaneIntrinsic(const Instruction& call, LaneIntrinsic intrinsic) {
    const Value* operand = call.getOperand(0);
    switch (intrinsic) {
      case LaneIntrinsic::Column:
      case LaneIntrinsic::Row:
        defineRows(call, builder_.getInt64(0));
        break;
      case LaneIntrinsic::Any:
        code_.define(&call, {createAnyTest(code_, operand)});
        break;
      case LaneIntrinsic::All:
        code_.define(&call, {createAllTest(code_, operand)});
        break;
      case LaneIntrinsic::Mask:
        // A block in which the mask matters runs only if some lane is on.
        code_.mask = shapes_.of(operand).isUniform() ? nullptr : operand;
        break;
    }
  }

  Values widenInstruction(const Instruction& instruction) {
    if (const auto* phi = dyn_cast<PHINode>(&instruction)) return startPhi(*phi);
    if (isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(instruction)) {
      return widenMemoryAccess(code_, strides_, remarks_, instruction);
    }
    if (const std::optional<Collective> collective = collectiveOf(instruction)) {
      return {widenCollective(code_, instruction, *collective)};
    }
    const auto* intrinsic = dyn_cast<IntrinsicInst>(&instruction);
    if (intrinsic && intrinsic->isAssumeLikeIntrinsic() && instruction.getType()->isVoidTy()) return {};
    Function* callee = definedCallee(instruction);
    if (callee && !isRarePath(*callee)) return widenCall(cast<CallInst>(instruction), *callee);

    const bool isOnce = isa<FenceInst>(instruction) || isBarrier(instruction) || shapes_.isSharedHint(instruction);
    if (isOnce || (!instruction.getType()->isVoidTy() && shapes_.of(&instruction).isLinear))
      return widenLinear(code_, instruction);
    if (std::optional<Values> components = widenVarying(code_, instruction)) return *std::move(components);
    if (!callee) remarks_.scalarised(instruction);
    return replicate(code_, instruction);
  }

  Values widenCall(const CallInst& call, Function& callee) {
    SmallVector<const Value*> sources(call.args());
    if (code_.mask) sources.push_back(code_.mask);
    SmallVector<Shape> shapes;
    Values arguments;
    for (const Value* source : sources) {
      const Shape shape = shapes_.of(source);
      shapes.push_back(shape.rowStride ? shape : Shape::varying());
      arguments.append(shape.rowStride ? Values{code_.base(source)} : code_.components(source));
    }
    CallInst* wide = builder_.CreateCall(widenCallee_(callee, shapes, code_.mask != nullptr), arguments);
    wide->setCallingConv(CallingConv::Fast);
    const auto component = [&](unsigned index) { return builder_.CreateExtractValue(wide, index); };
    return map_to_vector<4>(seq<unsigned>(componentTypes(call.getType()).size()), component);
  }

  Values startPhi(const PHINode& phi) {
    const Shape shape = shapes_.of(&phi);
    SmallVector<Type*, 4> types(shape.rowStride == 0 ? 1 : code_.layout.rows, phi.getType());
    if (!shape.isLinear) types = wideTypes(phi.getType());
    const auto create = [&](Type* type) -> Value* {
      return builder_.CreatePHI(type, phi.getNumIncomingValues(), phi.getName());
    };
    return phis_.emplace_back(&phi, map_to_vector<4>(types, create)).second;
  }

  void completePhi(const PHINode& phi, const Values& wides) {
    for (const auto [source, from] : zip_equal(phi.incoming_values(), phi.blocks())) {
      builder_.SetInsertPoint(ends_.at(from)->getTerminator());
      const Values incoming = shapes_.of(&phi).isLinear ? code_.bases(source) : code_.components(source);
      for (const auto [wide, value] : zip(wides, incoming)) cast<PHINode>(wide)->addIncoming(value, ends_.at(from));
    }
  }

  void widenTerminator(const Instruction& terminator) {
    if (const auto* exit = dyn_cast<ReturnInst>(&terminator)) {
      if (!exit->getReturnValue()) {
        builder_.CreateRetVoid();
        return;
      }
      const Values components = code_.components(exit->getReturnValue());
      builder_.CreateAggregateRet(components.data(), components.size());
      return;
    }
    Instruction* copy = terminator.clone();
    for (Use& operand : copy->operands()) {
      const auto* target = dyn_cast<BasicBlock>(operand);
      operand.set(target ? starts_.at(target) : code_.base(operand));
    }
    builder_.Insert(copy);
  }

  Function& source_;
  const Shapes& shapes_;
  WideCode code_;
  IRBuilder<>& builder_;
  LikelyStrides strides_;
  Remarks& remarks_;
  CalleeWidener widenCallee_;
  DenseMap<const BasicBlock*, BasicBlock*> starts_;
  DenseMap<const BasicBlock*, BasicBlock*> ends_;
  std::vector<std::pair<const PHINode*, Values>> phis_;
};

}  // namespace

Function* widen(Function& source, const Shapes& shapes, LaneLayout layout, const VectorIsa& isa, Remarks& remarks,
                CalleeWidener widenCallee) {
  return Widener(source, shapes, layout, isa, remarks, widenCallee).run();
}

}  // namespace treadle::compiler
