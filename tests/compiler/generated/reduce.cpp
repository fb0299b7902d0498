#include "compiler/generated/reduce.hpp"

#include <algorithm>
#include <numeric>
#include <sstream>
#include <vector>

namespace treadle::generated {
namespace {

using Lines = std::vector<std::string>;

std::size_t indentation(const std::string& line) { return std::min(line.find_first_not_of(' '), line.size()); }

std::string joined(const Lines& lines) {
  std::string text;
  for (const std::string& line : lines) text += line + "\n";
  return text;
}

/// The line after the statement that starts at `first`.
std::size_t endOfStatement(const Lines& lines, std::size_t first) {
  if (!lines[first].ends_with('{')) return first + 1;
  std::size_t last = first + 1;
  while (last + 1 < lines.size() && indentation(lines[last]) > indentation(lines[first])) ++last;
  return std::min(last + 1, lines.size());
}

bool closesBlock(const Lines& lines, std::size_t line) {
  return line > 0 && indentation(lines[line]) < indentation(lines[line - 1]) + (lines[line - 1].ends_with('{') ? 1 : 0);
}

class Reducer {
 public:
  Reducer(const std::string& source, std::function<bool(const std::string&)> stillFails)
      : stillFails_(std::move(stillFails)) {
    std::istringstream stream(source);
    for (std::string line; std::getline(stream, line);) lines_.push_back(line);
  }

  std::string reduce() {
    for (std::size_t before = 0; before != lines_.size();) {
      before = lines_.size();
      // Outer statements first, since they take the most with them; the last first, since it may use the others.
      for (std::size_t depth = 2; depth <= deepest(); depth += 2) shrinkAt(depth);
      shrinkAt(0);
    }
    return joined(lines_);
  }

 private:
  std::size_t deepest() const {
    return std::transform_reduce(lines_.begin(), lines_.end(), std::size_t{0}, std::ranges::max, indentation);
  }

  void shrinkAt(std::size_t depth) {
    for (std::size_t first = lines_.size(); first-- > 0;) {
      // Without its pragmas, a kernel's sums and products could be fused.
      if (indentation(lines_[first]) != depth || closesBlock(lines_, first) || lines_[first].starts_with('#')) continue;
      const std::size_t end = endOfStatement(lines_, first);
      if (replace(first, end, {}) || end - first < 3 || depth == 0) continue;
      Lines contents(lines_.begin() + first + 1, lines_.begin() + end - 1);
      for (std::string& line : contents) line.erase(0, 2);
      replace(first, end, contents);
    }
  }

  bool replace(std::size_t first, std::size_t end, const Lines& replacement) {
    Lines candidate = lines_;
    candidate.insert(candidate.erase(candidate.begin() + first, candidate.begin() + end), replacement.begin(),
                     replacement.end());
    if (!stillFails_(joined(candidate))) return false;
    lines_ = std::move(candidate);
    return true;
  }

  Lines lines_;
  std::function<bool(const std::string&)> stillFails_;
};

}  // namespace

std::string reduceSource(const std::string& source, const std::function<bool(const std::string&)>& stillFails) {
  return Reducer(source, stillFails).reduce();
}

Case reduce(const Case& kernel, const Target& target) {
  const int status = run(kernel, target).status;
  const auto stillFails = [&](const std::string& source) {
    const Case candidate{.launch = kernel.launch, .source = source};
    const Outcome outcome = run(candidate, target);
    if (outcome.status != status) return false;
    const Outcome reference = run(candidate, oclgrind());
    return !objection(reference) && difference(reference, outcome);
  };
  return {.launch = kernel.launch, .source = reduceSource(kernel.source, stillFails)};
}

}  // namespace treadle::generated
