// Arithmetic that treats the components of a floatN alike can as well be done in the order of memory. Between a load
// and a store, that spares the shuffles into components and back.
#pragma once

#include <llvm/ADT/DenseMap.h>

#include <vector>

#include "compiler/passes/emit_control.hpp"

namespace treadle::compiler {

/// The same elements in both orders, as `deinterleave` and `interleave` have them.
struct Shuffled {
  Values components;
  Values chunks;
};

class RoundTrips {
 public:
  void noteLoad(const Shuffled& loaded) { loads_[loaded.components.front()] = loaded; }
  void noteStore(const Shuffled& stored) { stores_.push_back(stored); }

  /// Once the function is whole. What it replaces is left dead.
  void shorten() const;

 private:
  llvm::DenseMap<const llvm::Value*, Shuffled> loads_;
  std::vector<Shuffled> stores_;
};

}  // namespace treadle::compiler
