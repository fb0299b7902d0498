// The weights of a convolution, in the order in which its kernel reads them.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "nn/tensor/kernel.hpp"
#include "nn/tensor/tensor.hpp"

namespace treadle::nn {

/// The outputs of each group are cut into panels of `vectors` times the target's lanes, and the last is padded with 0.
class Weights {
 public:
  static constexpr std::int64_t kWordBits = 32;

  DType dtype;  ///< Of the model's tensor.
  std::int64_t groups;
  std::int64_t outputs;   ///< Of a group.
  std::int64_t channels;  ///< Likewise.
  Dims taps;
  std::int64_t vectors = 1;
  /// (groups, panels, taps, channels, a panel's outputs). Quantised, a word holds several channels,
  /// the first in its lowest bits.
  /// For a depthwise convolution it is (taps, groups).
  Array packed;

  // If quantised.
  std::int64_t bits = 0;
  std::int64_t block = 0;
  std::optional<Array> scales{};   ///< (groups, panels, blocks, a panel's outputs).
  std::optional<Array> offsets{};  ///< Without them, the middle code stands for 0.

  /// Made for the first input that is large enough.
  std::shared_ptr<Weights> winograd{};
  /// `packed` as float32, made for the first such input on tensor cores.
  std::optional<Array> widened{};
  bool varies = false;

  [[nodiscard]] bool isDepthwise() const { return channels == 1 && outputs == 1 && !taps.empty(); }
  [[nodiscard]] std::int64_t width() const;
  [[nodiscard]] std::int64_t panels() const;
  /// For a kernel with kernels/codes.cl.
  void passCodes(Kernel& kernel) const;
};

}  // namespace treadle::nn
