// The CPU's answers to the primitives of the builtin library.
#pragma once

#include <llvm/ADT/StringMap.h>
#include <llvm/IR/IRBuilder.h>

#include <array>

#include "abi/job.hpp"
#include "compiler/cpu/geometry.hpp"

namespace treadle::compiler {

class Primitives {
 public:
  /// `builder` stands at the start of a work-item function.
  Primitives(llvm::IRBuilderBase& builder, const abi::CpuJob& job, bool relaxedMath);

  /// A stand-in of an opaque type for an image's descriptor or a sampler's flags.
  llvm::Value* wrap(llvm::IRBuilderBase& builder, llvm::Type* opaque, llvm::Value* value,
                    const abi::ArgumentFacts& facts);

  /// The value of a call to a primitive; null for another call, or if its argument is not known yet.
  llvm::Value* fold(llvm::CallInst& call);

  /// Once all is inlined, nothing needs the images, samplers and events themselves.
  static void removeOpaqueValues(llvm::Function& function);

 private:
  llvm::Value* unwrap(llvm::Value* opaque, llvm::Type* type);
  llvm::Value* foldFormat(llvm::CallInst& call, bool isOrder);

  llvm::Value* localMemory_;
  llvm::Value* localBytes_;
  llvm::StringMap<llvm::Value*> scalars_;
  llvm::StringMap<std::array<llvm::Value*, kDimensions>> perDimension_;
  llvm::DenseMap<llvm::Value*, llvm::Value*> unwrapped_;
  llvm::DenseMap<llvm::Value*, abi::ArgumentFacts> facts_;
};

}  // namespace treadle::compiler
