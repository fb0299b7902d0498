// Enumerators, as users spell them.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <stdexcept>
#include <string>
#include <string_view>

namespace treadle::compute {

/// Letter case and underscores do not count.
inline std::string canonical(std::string_view name) {
  std::string plain;
  for (const unsigned char letter : name) {
    if (letter != '_') plain += static_cast<char>(std::tolower(letter));
  }
  return plain;
}

/// The names are in the enumeration's order.
template <typename Enum, typename Names = std::initializer_list<std::string_view>>
Enum named(std::string_view name, const Names& names) {
  const auto* found = std::ranges::find(names, name);
  if (found == names.end()) found = std::ranges::find(names, canonical(name), canonical);
  if (found == names.end())
    throw std::invalid_argument(fmt::format("'{}' is none of '{}'", name, fmt::join(names, "', '")));
  return static_cast<Enum>(found - names.begin());
}

}  // namespace treadle::compute
