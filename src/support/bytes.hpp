#pragma once

#include <string>
#include <type_traits>

namespace treadle::support {

/// As they lie in memory.
template <typename T>
  requires std::is_trivially_copyable_v<T>
std::string bytesOf(const T& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

}  // namespace treadle::support
