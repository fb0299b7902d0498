// The choice of the next statement, and the statements that neither declare, branch nor share memory.
#include "compiler/generated/generator/statements.hpp"

#include <fmt/core.h>

namespace treadle::generated {
namespace {

constexpr int kDeepestNesting = 4;

std::vector<Variable> assignable(const Scope& scope) {
  return scope.variablesWhere([&](const Variable& v) { return v.writable && (scope.converged || !v.steersBarriers); });
}

/// What may be written to a variable, and through which indices, without breaking its shape.
Shape writtenShape(Random& random, const Variable& variable) {
  return variable.shape == Shape::Varying ? randomShape(random) : variable.shape;
}

void emitAssignment(Draft& draft, Scope& scope) {
  Random& random = draft.random;
  const std::vector<Variable> targets = assignable(scope);
  if (targets.empty()) return;
  const Variable target = random.pick(targets);
  Expressions make(draft, scope);
  std::string guard;
  std::string place = make.place(target, target.shape, 1);
  if (target.shape == Shape::Varying && target.extents.size() == 1 && random.percent(15)) {
    const GuardedPlace element = make.guardedPlace(target);
    guard = "if (" + element.condition + ") ";
    place = element.place;
  }

  Type type = target.type;
  if (type.isVector() && random.percent(40)) {
    type.lanes = random.pick({1, 2});
    place += randomSwizzle(random, target.type, type.lanes);
  }
  Shape shape = writtenShape(random, target);
  const char* operation = "=";
  if (type.isInteger() && random.percent(55)) {
    operation = type.kind == Kind::Unsigned ? random.pick({"+=", "+=", "-=", "^="}) : "^=";
    if (target.shape == Shape::Linear) shape = Shape::Uniform;
  }
  draft.code.line(fmt::format("{}{} {} {};", guard, place, operation, make.storable(type, shape, random.below(4))));
}

void emitVectorStore(Draft& draft, Scope& scope) {
  const int lanes = draft.random.pick({2, 3, 4});
  const std::vector<Variable> arrays = scope.variablesWhere([&](const Variable& v) {
    return v.writable && v.addressable && v.shape == Shape::Varying && v.type != kRecord && !v.type.isVector() &&
           v.extents.front() >= lanes;
  });
  if (arrays.empty()) return;
  const Variable array = draft.random.pick(arrays);
  Expressions make(draft, scope);
  draft.code.line(fmt::format("vstore{}({}, {});", lanes, make.storable(array.type.withLanes(lanes), Shape::Varying, 1),
                              make.vectorAddress(array, lanes, randomShape(draft.random))));
}

void emitObservation(Draft& draft, Scope& scope) {
  const Type type = randomType(draft);
  observe(draft, Expressions(draft, scope).value(type, randomShape(draft.random), 1 + draft.random.below(2)), type);
}

void declareAnyArray(Draft& draft, Scope& scope) {
  declareArray(draft, scope, randomType(draft), draft.random.percent(20) ? Shape::Uniform : Shape::Varying);
}

struct Choice {
  void (*emit)(Draft&, Scope&);
  int weight;
  bool allowed = true;
};

void emitStatement(Draft& draft, Scope& scope) {
  const Features& features = draft.features;
  const bool nests = scope.depth < kDeepestNesting && draft.statementsLeft > 1;
  const bool loops = nests && draft.affordableRepeats(scope) >= 3;
  const bool synchronizes = features.barriers && scope.converged;
  const std::initializer_list<Choice> choices{
      {emitAssignment, 26},
      {emitObservation, 10},
      {emitVectorStore, 3, features.vectors},
      {emitCall, 14, !draft.helpers.empty()},
      {declareVariable, 5},
      {declareInteger, 3},
      {declareAnyArray, 1, features.arrays && loops},
      {declarePointer, 3, features.arrays},
      {emitIf, 14, nests},
      {emitSwitch, 3, nests},
      {emitLoop, 12, loops},
      {emitJump, scope.jumps.size() > 1 ? 14 : 2},
      {emitForwardGoto, 4, nests && features.gotos},
      {emitIrreducibleLoop, 5, loops && features.gotos},
      {emitBarrier, 10, synchronizes},
      {emitExchange, 14, synchronizes && scope.inKernel},
      {emitGlobalAtomic, 6, features.atomics && scope.inKernel},
      {emitLoneStore, 3, scope.inKernel},
  };
  std::vector<const Choice*> tickets;
  for (const Choice& choice : choices) tickets.insert(tickets.end(), choice.allowed ? choice.weight : 0, &choice);
  --draft.statementsLeft;
  draft.work += scope.repeats;
  draft.random.pick(tickets)->emit(draft, scope);
}

}  // namespace

Shape randomShape(Random& random) {
  return random.pick({Shape::Uniform, Shape::Linear, Shape::Varying, Shape::Varying});
}

void emitCall(Draft& draft, Scope& scope) {
  Random& random = draft.random;
  const Helper helper = random.pick(draft.helpers);
  if (helper.synchronizes && !scope.converged) return;
  if (draft.work + helper.work * scope.repeats > 2 * draft.workLimit) return;
  draft.work += helper.work * scope.repeats;

  const auto passable = [&](Type type) {
    return random.pick(scope.variablesWhere([&](const Variable& v) {
      return v.type == type && v.writable && v.shape == Shape::Varying && v.storage == Storage::Private &&
             (type == kRecord || (v.addressable && v.extents.front() >= 4));
    }));
  };
  Expressions make(draft, scope);
  const Variable array = passable(draft.helperArrayType);
  std::string arguments = fmt::format("in32, id, k, {}, {}, &{}",
                                      make.value(kUint, helper.synchronizes ? Shape::Uniform : randomShape(random), 1),
                                      make.storable(helper.value, randomShape(random), 1),
                                      array.at(make.index(array.extents.front() - 3, randomShape(random), 0).text));
  if (draft.features.records) {
    arguments += fmt::format(", {}, &{}", make.value(kRecord, Shape::Varying, 0),
                             make.place(passable(kRecord), Shape::Varying, 0));
  }
  draft.code.line(fmt::format("h = h * 31 + {}({});", helper.name, arguments));
}

void emitStatements(Draft& draft, Scope& scope, int count) {
  emitStatement(draft, scope);
  for (int i = 1; i < count && draft.statementsLeft > 0; ++i) emitStatement(draft, scope);
}

void emitBody(Draft& draft, Scope scope) {
  const std::size_t inherited = scope.variables.size();
  ++scope.depth;
  emitStatements(draft, scope, 1 + draft.random.below(scope.depth < 3 ? 4 : 2));
  observeVariables(draft, scope, inherited);
  // A mark of the path taken.
  if (draft.random.percent(40)) draft.code.line(fmt::format("h = h * 31 + {};", draft.random.below(1000)));
}

}  // namespace treadle::generated
