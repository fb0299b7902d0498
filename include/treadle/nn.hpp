// Runs neural networks from ONNX and MNN files. docs/networks.md has the operators and the limits.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "treadle/array.hpp"

namespace treadle::nn {

/// How a model's float32 values are stored. Sums are in float32 in every mode, and inputs and outputs keep their types.
enum class Precision : std::uint8_t {
  Float32,
  Float16,  ///< Weights and activations.
  Int8,     ///< The weights of convolutions and matrix products.
  Int4,     ///< Likewise.
};

/// How convolutions and products with weights read their operands.
enum class Storage : std::uint8_t {
  Buffers,
  Images,  ///< For GPUs whose texture units read faster.
};

struct Options {
  Precision precision = Precision::Float32;
  /// So many input channels share a scale in Int8 and Int4, and with 0 all do. Otherwise it is 0 and 32.
  std::optional<std::int64_t> block{};
  Storage storage = Storage::Buffers;
  /// The most that runs may take, in all, to find the fastest form of each layer. What is found is kept in the cache.
  double tuningSeconds = 0;
};

/// Of one axis of an input or output.
struct Extent {
  std::optional<std::int64_t> fixed{};
  std::string name{};  ///< Such as "batch", or empty.
};

struct Port {
  std::string name;
  std::optional<DType> dtype{};
  std::optional<std::vector<Extent>> shape{};
};

using Arrays = std::map<std::string, Array, std::less<>>;

/// Layers that are fused count as the one that does the most work.
struct LayerTime {
  std::string layer;  ///< Its operator and its name.
  std::int64_t launches = 0;
  double seconds = 0;
};

struct Departure {
  std::string layer;
  double error =
      0;  ///< The norm of the difference over that of the float32 result. Infinite for a new NaN or infinity.
};

/// Threads may share a model, and then take turns. A bad file or input throws std::invalid_argument.
class TREADLE_API Model {
 public:
  explicit Model(const std::filesystem::path& file, const Device& device = Device::preferred(),
                 const Options& options = {});
  Model(Model&&) noexcept;
  Model& operator=(Model&&) noexcept;
  ~Model();

  [[nodiscard]] const Device& device() const;
  /// Those that a run needs.
  [[nodiscard]] const std::vector<Port>& inputs() const;
  [[nodiscard]] const std::vector<Port>& outputs() const;

  /// The results are new contiguous arrays. Inputs on another device are copied.
  [[nodiscard]] Arrays run(const Arrays& inputs) const;

  /// The device's time for each layer of a run, the longest first.
  [[nodiscard]] std::vector<LayerTime> profile(const Arrays& inputs) const;

  /// Loads the file again in float32, and finds the first layer whose error is above the tolerance.
  /// Throws if the file has changed.
  [[nodiscard]] std::optional<Departure> check(const Arrays& inputs, double tolerance = 0.02) const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

/// The names of the ONNX operators that a model may have.
TREADLE_API std::vector<std::string> operators();

}  // namespace treadle::nn
