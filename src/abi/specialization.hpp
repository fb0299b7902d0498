// What a launch reveals. The compiler makes one variant of a kernel for each distinct Specialization; the default
// value promises nothing, and gives the general variant.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "abi/kernel.hpp"

namespace treadle::abi {

struct ArgumentFacts {
  /// Pointers with different classes reach no common byte. Class 0 may overlap everything.
  std::uint16_t aliasClass = 0;
  std::uint32_t channelOrder = 0;        ///< Of an image: CL_RGBA and the like, or 0 if not known.
  std::uint32_t channelType = 0;         ///< Of an image: CL_FLOAT and the like, or 0 if not known.
  std::optional<std::uint32_t> sampler;  ///< A sampler's flags.

  bool operator==(const ArgumentFacts&) const = default;
};

struct Specialization {
  /// The size of every group. Without it, the last group of each dimension may be smaller than the others.
  std::optional<Size3> localSize;
  bool zeroOffset = false;
  bool smallRange = false;               ///< Offset plus global size is below 2^31 in each dimension.
  std::vector<ArgumentFacts> arguments;  ///< Empty, or one for each argument.

  bool operator==(const Specialization&) const = default;
};

}  // namespace treadle::abi
