// Runs LLVM's own function passes, named as for `opt`, with alias analysis that knows OpenCL's address spaces.
// The further pass `name-address-spaces` turns generic pointers into named ones where it can, and `simplify-fully`
// is what -O3 does to a function before it vectorizes. `simplify-first` and `unroll-and-simplify` are ours.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <memory>

namespace llvm {
class Function;
class TargetMachine;
}  // namespace llvm

namespace treadle::compiler {

class Optimizer {
 public:
  /// Without a machine, the passes assume no particular target.
  explicit Optimizer(llvm::TargetMachine* machine = nullptr);
  ~Optimizer();

  /// Keeps no analysis between calls, so the caller may change anything meanwhile.
  void run(llvm::Function& function, llvm::StringRef pipeline);

 private:
  struct Managers;
  std::unique_ptr<Managers> managers_;
};

}  // namespace treadle::compiler
