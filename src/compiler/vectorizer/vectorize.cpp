#include "compiler/vectorizer/vectorize.hpp"

#include <llvm/Transforms/Utils/Cloning.h>

#include <map>

#include "compiler/passes/call_graph.hpp"
#include "compiler/passes/optimizer.hpp"
#include "compiler/vectorizer/transform/canonicalize_control_flow.hpp"
#include "compiler/vectorizer/transform/linearize.hpp"
#include "compiler/vectorizer/transform/promote_indices.hpp"
#include "compiler/vectorizer/widen/widen.hpp"

namespace treadle::compiler {
namespace {

using namespace llvm;

/// Puts the body under `if (mask)`, with the mask as a last parameter.
Function* addMaskParameter(Function& function) {
  Function* masked = appendParameter(function, Type::getInt1Ty(function.getContext()));
  function.eraseFromParent();
  BasicBlock* body = &masked->getEntryBlock();
  BasicBlock* off = BasicBlock::Create(masked->getContext(), "off", masked);
  IRBuilder<>(off).CreateUnreachable();  // Canonical control flow returns poison instead.
  BranchInst::Create(body, off, masked->getArg(masked->arg_size() - 1),
                     BasicBlock::Create(masked->getContext(), "entry", masked, body));
  return masked;
}

class Vectorizer {
 public:
  Vectorizer(LaneLayout layout, const VectorIsa& isa, Optimizer& optimizer, Remarks& remarks)
      : layout_(layout), isa_(isa), optimizer_(optimizer), remarks_(remarks) {}

  Function* consume(Function& function, ArrayRef<Shape> parameters) {
    canonicalizeControlFlow(function, optimizer_);
    promoteIndices(function, Shapes(function, parameters));
    optimizer_.run(function, "adce");
    {
      const Shapes shapes(function, parameters);
      remarks_.divergentLoops(shapes);
      linearize(function, shapes);
    }
    const auto callee = [this](Function& each, ArrayRef<Shape> shapes, bool masked) {
      return widenCallee(each, shapes, masked);
    };
    Function* wide = widen(function, Shapes(function, parameters), layout_, isa_, remarks_, callee);
    function.eraseFromParent();
    return wide;
  }

 private:
  Function* widenCallee(Function& callee, ArrayRef<Shape> parameters, bool masked) {
    Function*& wide = callees_[{&callee, parameters.vec()}];
    if (!wide) {
      ValueToValueMapTy copies;
      Function* copy = CloneFunction(&callee, copies);
      wide = consume(masked ? *addMaskParameter(*copy) : *copy, parameters);
    }
    return wide;
  }

  LaneLayout layout_;
  VectorIsa isa_;
  Optimizer& optimizer_;
  Remarks& remarks_;
  std::map<std::pair<Function*, std::vector<Shape>>, Function*> callees_;
};

}  // namespace

Function* vectorize(Function& function, LaneLayout layout, const VectorIsa& isa, Optimizer& optimizer,
                    Remarks& remarks) {
  return Vectorizer(layout, isa, optimizer, remarks).consume(function, {});
}

}  // namespace treadle::compiler
