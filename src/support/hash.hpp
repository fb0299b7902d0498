// Content hashes, for cache keys and checksums.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace treadle::support {

inline constexpr std::size_t kDigestLength = 32;

/// XXH3-128, as kDigestLength hexadecimal digits.
std::string digest(std::string_view bytes);

}  // namespace treadle::support
