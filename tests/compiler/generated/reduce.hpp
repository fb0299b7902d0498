// Shrinks a failing kernel by dropping statements, and by replacing blocks with their contents.
#pragma once

#include <functional>
#include <string>

#include "compiler/generated/compare.hpp"

namespace treadle::generated {

/// The least of `source` found for which `stillFails` holds. Statements are told by their lines and indentation.
std::string reduceSource(const std::string& source, const std::function<bool(const std::string&)>& stillFails);

/// A smaller case that Oclgrind still accepts, and that still fails on `target` in the same manner.
Case reduce(const Case& kernel, const Target& target);

}  // namespace treadle::generated
