// Branches, loops and jumps. Each construct decides at its start whether the group stays converged inside it. If so,
// its own conditions and the jumps to its labels are uniform, and it may hold barriers. Every loop has a counter that
// ends it.
#include <fmt/core.h>

#include "compiler/generated/generator/statements.hpp"

namespace treadle::generated {
namespace {

/// The shape of a construct's conditions.
Shape steeringShape(Draft& draft, const Scope& scope) {
  const bool favourBarriers = draft.features.barriers && scope.converged;
  if (draft.random.percent(favourBarriers ? 60 : 35)) return Shape::Uniform;
  return draft.random.percent(35) ? Shape::Linear : Shape::Varying;
}

Scope steeredBy(Scope scope, Shape shape) {
  scope.converged = scope.converged && shape == Shape::Uniform;
  return scope;
}

/// Adds a jump to the construct that `scope` is the inside of, hiding an outer one of the same spelling.
void offerJump(Scope& scope, const std::string& statement) {
  std::erase_if(scope.jumps, [&](const Jump& jump) { return jump.statement == statement; });
  scope.jumps.push_back({statement, !scope.converged});
}

void emitBlock(Draft& draft, const std::string& head, const Scope& scope) {
  draft.code.open(head);
  emitBody(draft, scope);
  draft.code.close();
}

/// Sometimes with a side effect that only those work-items have that evaluate its second half.
std::string branchCondition(Draft& draft, const Scope& scope, Shape shape) {
  Expressions make(draft, scope);
  std::string first = make.condition(shape, draft.random.below(3));
  if (draft.random.percent(85)) return first;
  return fmt::format("{} {} (h += {}, {})", first, draft.random.pick({"&&", "||"}),
                     make.value(kUint, Shape::Varying, 0), make.condition(shape, 0));
}

struct LoopForm {
  Bounded counter;
  std::string start;
  std::string head;
  std::string tail;
  int trips = 0;  ///< At most.
};

/// Counts from 0 to a small bound, perhaps with a second way out.
LoopForm countingLoop(Draft& draft, const Scope& scope, Shape shape, int trips) {
  Random& random = draft.random;
  Expressions make(draft, scope);
  const std::string i = draft.freshName("i");
  const Type type = random.pick({kInt, kInt, kInt, kUint, kUlong, kUchar});
  std::string test = i + " < " + (random.percent(30) ? std::to_string(trips) : make.index(trips + 1, shape, 1).text);
  if (random.percent(20)) test += " && " + make.condition(shape, 0);

  LoopForm loop{.counter = {i, type, 0, trips + 1}, .start = "0", .trips = trips};
  const int form = random.below(6);
  if (form == 0) {
    loop.head = "do";
    loop.tail = " while (++" + test + ");";
  } else {
    loop.head = form == 1 ? "while (++" + test + ")" : fmt::format("for (; {}; ++{})", test, i);
  }
  return loop;
}

/// Walks up or down a range from a start that depends on the work-item, as in `for (i = id; i < n; i += size)`.
LoopForm stridingLoop(Draft& draft, const Scope& scope, Shape shape, int trips) {
  const Bounded start = convert(Expressions(draft, scope).index(4096, std::min(shape, Shape::Linear), 1), kInt);
  const std::int64_t step = (start.high - start.low) / trips + draft.random.between(1, 3);
  const std::int64_t span = step * trips;
  const std::string i = draft.freshName("i");
  const bool upwards = draft.random.percent(70);
  const std::int64_t low = upwards ? start.low : start.high - span - step;
  return {.counter = {i, kInt, low, low + span + step, start.shape},
          .start = start.text,
          .head = upwards ? fmt::format("for (; {0} < {1}; {0} += {2})", i, start.low + span, step)
                          : fmt::format("for (; {0} > {1}; {0} -= {2})", i, start.high - span, step),
          .trips = trips};
}

}  // namespace

void emitIf(Draft& draft, Scope& scope) {
  const Shape shape = steeringShape(draft, scope);
  Scope inside = steeredBy(scope, shape);
  emitBlock(draft, "if (" + branchCondition(draft, scope, shape) + ")", inside);
  if (draft.random.percent(15)) {
    const Shape nextShape = steeringShape(draft, scope);
    inside = steeredBy(inside, nextShape);
    emitBlock(draft, "else if (" + branchCondition(draft, scope, nextShape) + ")", inside);
  }
  if (draft.random.percent(45)) emitBlock(draft, "else", inside);
}

void emitSwitch(Draft& draft, Scope& scope) {
  Random& random = draft.random;
  const Shape shape = steeringShape(draft, scope);
  const int cases = 2 + random.below(3);
  Scope inside = steeredBy(scope, shape);
  offerJump(inside, "break;");
  ++inside.depth;
  draft.code.open("switch (" + Expressions(draft, scope).index(cases + 2, shape, 1).text + ")");
  const int defaultCase = random.below(cases + 1);
  for (int i = 0; i < cases; ++i) {
    std::string labels = i == defaultCase ? "default:" : fmt::format("case {}:", i);
    if (i == 0 && random.percent(40)) labels += fmt::format(" case {}:", cases);
    emitBlock(draft, labels, inside);
    if (random.percent(70)) draft.code.line("break;");
  }
  draft.code.close();
}

void emitLoop(Draft& draft, Scope& scope) {
  Random& random = draft.random;
  const Shape shape = steeringShape(draft, scope);
  const int trips = std::min(random.pick({2, 3, 4, 5, 7, 9, 20}), draft.affordableRepeats(scope));
  // A divergent loop with a uniform bound is left only by its jumps.
  const Shape boundShape = random.percent(40) ? Shape::Uniform : shape;
  LoopForm loop = (random.percent(75) ? countingLoop : stridingLoop)(draft, scope, boundShape, trips);

  Scope inside = steeredBy(scope, shape);
  inside.repeats *= loop.trips;
  inside.integers.insert(inside.integers.end(), 3, loop.counter);
  offerJump(inside, "break;");
  offerJump(inside, "continue;");
  draft.code.line(fmt::format("{} {} = {};", loop.counter.type.name(), loop.counter.text, loop.start));
  draft.code.open(loop.head);
  emitBody(draft, inside);
  if (inside.converged && random.percent(25)) {
    // Past the last barrier, work-items may go on to the next trip apart.
    inside.converged = false;
    offerJump(inside, "continue;");
    draft.code.line("if (" + branchCondition(draft, inside, Shape::Varying) + ") continue;");
    emitBody(draft, inside);
  } else if (shape != Shape::Uniform && random.percent(50)) {
    draft.code.line("if (" + branchCondition(draft, inside, shape) + ") break;");
  }
  draft.code.close(loop.tail);

  // The counter lives on: uniform within a divergent loop, but not after it.
  loop.counter.shape = std::max(loop.counter.shape, shape);
  if (shape == Shape::Uniform && !scope.converged) loop.counter.shape = Shape::Linear;
  scope.integers.push_back(loop.counter);
  if (random.percent(60)) observe(draft, loop.counter.text, loop.counter.type);
}

void emitJump(Draft& draft, Scope& scope) {
  std::vector<Jump> jumps = scope.jumps;
  if (!scope.converged) std::erase_if(jumps, [](const Jump& jump) { return !jump.mayDiverge; });
  if (jumps.empty()) return;
  const int count = static_cast<int>(jumps.size());
  const Jump& jump = jumps[std::max(draft.random.below(count), draft.random.below(count))];
  // In a converged construct, a jump that leaves it unevenly would strand the others at its barriers.
  const bool diverges = jump.mayDiverge && (!scope.converged || !draft.features.barriers);
  const Shape shape = diverges ? randomShape(draft.random) : Shape::Uniform;
  Expressions make(draft, scope);
  std::string condition = make.condition(shape, 1);
  // Most work-items should reach most of the kernel.
  if (jump.statement.find("return") != std::string::npos) condition += " && " + make.condition(shape, 0);
  draft.code.line(fmt::format("if ({}) {}", condition, jump.statement));
}

void emitForwardGoto(Draft& draft, Scope& scope) {
  const std::string label = draft.freshName("skip");
  const Shape shape = steeringShape(draft, scope);
  Scope inside = steeredBy(scope, shape);
  offerJump(inside, "goto " + label + ";");
  draft.code.open("if (" + branchCondition(draft, scope, shape) + ")");
  emitBody(draft, inside);
  draft.code.line(fmt::format("if ({}) goto {};", branchCondition(draft, scope, shape), label));
  draft.code.close();
  emitBlock(draft, "", inside);
  draft.code.line(label + ":;");
}

/// Blocks that jump to each other, in a cycle with several ways in.
void emitIrreducibleLoop(Draft& draft, Scope& scope) {
  Random& random = draft.random;
  const Shape shape = steeringShape(draft, scope);
  const int trips = std::min(2 + random.below(3), draft.affordableRepeats(scope));
  const std::string fuel = draft.freshName("fuel");
  std::vector<std::string> labels(2 + random.below(2));
  for (std::string& label : labels) label = draft.freshName("state");

  Scope inside = steeredBy(scope, shape);
  inside.repeats *= trips;
  ++inside.depth;
  draft.code.line(fmt::format("int {} = {};", fuel, trips));
  draft.code.line(fmt::format("if ({}) goto {};", branchCondition(draft, scope, shape), labels.back()));
  for (const std::string& label : labels) {
    draft.code.line(label + ":;");
    emitBlock(draft, "", inside);
    const std::string target = label == labels.back() ? labels.front() : random.pick(labels);
    draft.code.line(
        fmt::format("if ({} && --{} > 0) goto {};", Expressions(draft, inside).condition(shape, 0), fuel, target));
  }
  observe(draft, fuel, kInt);
}

}  // namespace treadle::generated
