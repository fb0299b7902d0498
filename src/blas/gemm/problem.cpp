#include "blas/gemm/problem.hpp"

#include <fmt/format.h>

#include "compute/integers.hpp"
#include "compute/launch.hpp"

namespace treadle::blas {

using namespace compute;

void Problem::cutIntoTiles(std::int64_t height, std::int64_t width) {
  tileRows = height;
  tileColumns = width;
  rowTiles = divideUp(rows, height);
  columnTiles = divideUp(columns, width);
}

void Problem::splitDepthInto(std::int64_t parts) {
  constexpr std::int64_t kMultiple = 64;
  if (parts <= 1) return;
  splitDepth = roundUp(divideUp(depth, parts), kMultiple);
  splits = divideUp(depth, splitDepth);
}

GemmParameters GemmParameters::forParts() const {
  GemmParameters parts = *this;
  parts.output = workingOf(input);
  parts.activation = Activation::None;
  parts.hasBias = false;
  return parts;
}

std::string GemmParameters::definitions() const {
  constexpr std::array kActivations{
      "(x)",
      "(x < 0 ? (Part)0 : x)",
      "(1 / (1 + exp(-x)))",
      "tanh(x)",
      "(x / 2 * erfc(-x * sqrt((Part)0.5f)))",
      "(x / (1 + exp(-x)))",
  };
  return fmt::format("#define ACTIVATE(x) {}\n{}", kActivations.at(static_cast<std::size_t>(activation)),
                     define({{"HAS_BIAS", hasBias},
                             {"IS_LISTED", isListed},
                             {"A_ALONG_DEPTH", isAAlongDepth},
                             {"B_ALONG_DEPTH", isBAlongDepth}}));
}

}  // namespace treadle::blas
