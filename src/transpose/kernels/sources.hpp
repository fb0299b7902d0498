// The text of each file here, with what it includes. cmake/Embed.cmake defines them.
#pragma once

#include <string_view>

namespace treadle::kernels {

extern const std::string_view kCycles;
extern const std::string_view kSwap;

}  // namespace treadle::kernels
