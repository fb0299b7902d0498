// Random statements. Each function appends to the draft's code, and adds what it declares to the scope. Every function
// that is generated has a running checksum `uint h`, in which values are observed, the work-item's number `id`, a small
// uniform `int k` and the input `in32`.
#pragma once

#include "compiler/generated/generator/expressions.hpp"

namespace treadle::generated {

// statements.cpp
void emitStatements(Draft& draft, Scope& scope, int count);
/// A few statements in a scope of their own, between braces that the caller writes.
void emitBody(Draft& draft, Scope scope);
void emitCall(Draft& draft, Scope& scope);
Shape randomShape(Random& random);

// declarations.cpp
/// Adds a variable and, if it is a Record, its members.
void addVariable(const Draft& draft, Scope& scope, Variable variable);
void declareVariable(Draft& draft, Scope& scope);
void declareInteger(Draft& draft, Scope& scope);
void declareArray(Draft& draft, Scope& scope, Type type, Shape shape);
void declareRecord(Draft& draft, Scope& scope);
void declareUnion(Draft& draft, Scope& scope);
void declarePointer(Draft& draft, Scope& scope);
/// Mixes one value into the checksum.
void observe(Draft& draft, const std::string& value, Type type);
/// Mixes most of the scope's private variables, from number `first` on, into the checksum.
void observeVariables(Draft& draft, const Scope& scope, std::size_t first);

// control_flow.cpp
void emitIf(Draft& draft, Scope& scope);
void emitSwitch(Draft& draft, Scope& scope);
void emitLoop(Draft& draft, Scope& scope);
void emitJump(Draft& draft, Scope& scope);
void emitForwardGoto(Draft& draft, Scope& scope);
void emitIrreducibleLoop(Draft& draft, Scope& scope);

// sharing.cpp
/// Gives each work-item elements of an output buffer that no other touches.
void claimOutput(Draft& draft, Scope& scope);
void declareTile(Draft& draft, Scope& scope);
void emitBarrier(Draft& draft, Scope& scope);
void emitExchange(Draft& draft, Scope& scope);
void emitGlobalAtomic(Draft& draft, Scope& scope);
void emitLoneStore(Draft& draft, Scope& scope);

}  // namespace treadle::generated
