// A rule emits the IR for one kind of instruction, and returns its result if it has one. Each file here has a table.
#pragma once

#include <functional>
#include <map>

#include "compiler/spirv/operation.hpp"

namespace treadle::compiler::spirv {

using Rule = std::function<llvm::Value*(const Operation&)>;
using Rules = std::map<Op, Rule>;

Rules arithmeticRules();
Rules controlFlowRules();
Rules groupRules();
Rules imageRules();
Rules memoryRules();
Rules synchronizationRules();
Rules valueRules();

/// An instruction of the set OpenCL.std.
llvm::Value* emitOpenClStd(Word number, const Operation& op);

/// "work_group_" or "sub_group_", as the scope of execution in the first operand says.
std::string groupPrefix(const Operation& op);

/// For hints.
inline llvm::Value* ignore(const Operation& /*op*/) { return nullptr; }

}  // namespace treadle::compiler::spirv
