// LLVM's SPIR-V back end and llvm-spirv have a few habits that the validator refuses, though their meaning is clear.
#pragma once

#include "compiler/spirv/module.hpp"

namespace treadle::compiler::spirv {

/// Says the same without those habits, and without any extended instructions but those of OpenCL.std.
Module respell(const Module& module);

}  // namespace treadle::compiler::spirv
