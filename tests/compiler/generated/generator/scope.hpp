// What generated code may use at one point of a function. A block works on a copy of its parent's scope.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "compiler/generated/generator/type.hpp"

namespace treadle::generated {

/// How a value may differ between the work-items of a group. Only `Uniform` is a promise, on which barriers rely;
/// the others steer the generator towards what the vectorizer treats differently.
enum class Shape { Uniform, Linear, Varying };

/// An integer expression with a known range. Arithmetic on these is plain and signed, as in real kernels, and still
/// neither overflows nor leaves an array.
struct Bounded {
  std::string text;
  Type type;
  std::int64_t low = 0;
  std::int64_t high = 0;
  Shape shape = Shape::Uniform;
};

enum class Storage { Private, Shared };

/// Anything that can be read: a variable, a member, the elements of an array, the work-item's share of a buffer.
struct Variable {
  std::string pattern;  ///< With `#` for each index, as in "records[#].m1[#]".
  Type type;
  std::vector<std::int64_t> extents;  ///< One for each `#`.
  Shape shape = Shape::Varying;       ///< Of the contents.
  Storage storage = Storage::Private;
  bool writable = true;
  bool addressable = false;     ///< A plain array: pointers into it are sound.
  bool steersBarriers = false;  ///< Uniform over the whole group, so written only where all of it is present.

  /// The pattern with its first `#` filled.
  std::string at(const std::string& index) const { return std::string(pattern).replace(pattern.find('#'), 1, index); }
};

struct Jump {
  std::string statement;
  bool mayDiverge = true;  ///< Otherwise a barrier depends on all work-items taking it, or none.
};

struct Scope {
  std::vector<Variable> variables;
  std::vector<Bounded> integers;
  std::vector<Jump> jumps;
  bool inKernel = true;
  bool converged = true;  ///< All work-items of a group come here together.
  int depth = 0;
  int repeats = 1;  ///< How often the enclosing loops can run this point.

  template <typename Predicate>
  std::vector<Variable> variablesWhere(const Predicate& predicate) const {
    std::vector<Variable> found;
    for (const Variable& variable : variables) {
      if (predicate(variable)) found.push_back(variable);
    }
    return found;
  }
};

}  // namespace treadle::generated
