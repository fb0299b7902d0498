// The state of a program while it is being generated.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "compiler/generated/case.hpp"
#include "compiler/generated/generator/random.hpp"
#include "compiler/generated/generator/scope.hpp"

namespace treadle::generated {

/// Each kernel uses a random subset of the language. With everything always on, one feature would hide the faults of
/// another, and the compiler's simplest paths would never be taken.
struct Features {
  bool vectors = false;
  bool reals = false;
  bool arrays = false;
  bool records = false;
  bool gotos = false;
  bool atomics = false;
  bool barriers = false;
};

/// A function `uint name(in32, int id, uint uniform, value, T* array[, Record copy, Record* record])`.
struct Helper {
  std::string name;
  Type value;
  bool synchronizes = false;
  int work = 0;
};

/// Source text in the layout that the reducer needs: a statement is one line, or runs from a line that ends in `{` to
/// the next one that is indented no deeper. What must stay together, such as an array and the loop that fills it,
/// shares a line.
class Code {
 public:
  void line(const std::string& text) { text_ += std::string(2 * depth_, ' ') + text + "\n"; }
  void open(const std::string& head) {
    line(head.empty() ? "{" : head + " {");
    ++depth_;
  }
  void close(const std::string& tail = "", const std::string& lastWords = "") {
    --depth_;
    line(lastWords + "}" + tail);
  }
  const std::string& text() const { return text_; }

 private:
  std::string text_;
  int depth_ = 0;
};

struct Draft {
  explicit Draft(std::uint64_t seed) : random(seed) {}

  std::string freshName(const std::string& stem) { return stem + std::to_string(names++); }
  /// How many more times the code at `scope` can afford to repeat something. Oclgrind is slow.
  int affordableRepeats(const Scope& scope) const { return std::max(1, (workLimit - work) / (4 * scope.repeats)); }

  Random random;
  Features features;
  Launch launch;
  Code code;
  std::vector<Variable> recordMembers;  ///< Their patterns follow the name of a Record.
  std::vector<Helper> helpers;
  Type helperArrayType;
  std::vector<Variable> tiles;  ///< Memory that a group shares, with an element for each of its work-items.
  int names = 0;
  int statementsLeft = 0;
  int work = 0;  ///< An estimate of the statements that one work-item runs.
  int workLimit = 0;
};

}  // namespace treadle::generated
