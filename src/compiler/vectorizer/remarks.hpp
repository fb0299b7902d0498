// What the vectorizer tells the author of a kernel: where the code is slower than it looks, and why.
#pragma once

#include <set>

#include "abi/job.hpp"
#include "compiler/vectorizer/analysis/access.hpp"
#include "compiler/vectorizer/analysis/likely_strides.hpp"

namespace treadle::compiler {

class Remarks {
 public:
  void width(std::string cause);
  void scatteredAccess(const Access& access, LikelyStrides& strides);
  void scalarised(const llvm::Instruction& instruction);
  void divergentLoops(const Shapes& shapes);

  std::vector<abi::Remark> list() const { return {remarks_.begin(), remarks_.end()}; }

 private:
  void add(abi::RemarkKind kind, const llvm::DebugLoc& place, std::string cause);

  std::set<abi::Remark> remarks_;
};

}  // namespace treadle::compiler
