// What happens to a module before it is translated.
#pragma once

#include <span>
#include <vector>

#include "abi/job.hpp"
#include "compiler/spirv/module.hpp"

namespace treadle::compiler::spirv {

/// With their default values.
std::vector<abi::SpecConstant> specConstantsOf(const Module& module);

/// Returns a valid module, in which the constants have the given values. Throws BuildError if `module` is not valid, or
/// declares what abi/spirv.hpp does not list.
Module admit(const Module& module, std::span<const abi::SpecConstant> constants);

}  // namespace treadle::compiler::spirv
