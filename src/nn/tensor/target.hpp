// Where and how the calling thread's tensors are computed.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compute/properties.hpp"
#include "compute/recording.hpp"
#include "nn/tensor/tuner.hpp"
#include "support/parts.hpp"
#include "treadle/nn.hpp"

namespace treadle::nn {

/// What only a kernel can find wrong, such as an index out of bounds.
class Faults {
 public:
  /// A kernel reports the fault by writing this number to the flag.
  std::int32_t codeOf(const std::string& message);
  const Array& flag(const Device& device);
  /// If any kernel can report one, this waits for the device. It throws what was reported, once.
  void check();

 private:
  std::vector<std::string> messages_;
  std::optional<Array> flag_;
};

struct Target {
  Device device;
  Options options;
  Faults faults{};
  Tuner tuner{options.tuningSeconds};
  /// While a run is profiled.
  std::weak_ptr<compute::Recording> recording{};
  /// The name of the one that is running.
  std::string layer{};
  /// Whether its inputs depend on the elements of the model's, and not on their shapes alone.
  bool varies = false;

  [[nodiscard]] const compute::Properties& properties() const;
  /// So many work-items make a vector of a CPU, or a warp.
  [[nodiscard]] std::int64_t lanes() const;

  // These are inline, so that a build with one kind of storage drops the kernels of the other.
  [[nodiscard]] bool usesImages() const {
    return !support::kHasNnBuffers || (support::kHasNnImages && options.storage == Storage::Images);
  }
  /// Those of NVIDIA, which take their operands from buffers.
  [[nodiscard]] bool hasTensorCores() const { return !usesImages() && properties().nvidiaArchitecture >= 80; }
};

Target& target();

class UsingTarget {
 public:
  explicit UsingTarget(Target& chosen);
  UsingTarget(const UsingTarget&) = delete;
  UsingTarget& operator=(const UsingTarget&) = delete;
  ~UsingTarget();

 private:
  Target* outer_;
};

/// Work belongs to the layer while this lives.
class InLayer {
 public:
  InLayer(std::string layer, bool varies);
  InLayer(const InLayer&) = delete;
  InLayer& operator=(const InLayer&) = delete;
  ~InLayer();

 private:
  void exchange();

  std::string layer_;
  bool varies_;
};

}  // namespace treadle::nn
