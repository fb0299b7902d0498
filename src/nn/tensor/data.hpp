// What is behind a tensor.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "nn/tensor/formulas.hpp"
#include "nn/tensor/tensor.hpp"

namespace treadle::nn {

class Fusion;

/// Work with a kernel of its own, which can end in formulas on each result.
class Head {
 public:
  virtual ~Head() = default;
  /// Its axes as they are to lie in memory, the outermost first. The last has the columns, and the others the rows.
  [[nodiscard]] virtual Dims order() const = 0;
  virtual void launch(const Fusion& ending) const = 0;
};

/// Weights that are code * scale + offset. The codes are uint8, with the shape (outputs, channels, taps...), and the
/// others float32, with the shape (outputs, blocks). The last block may be short.
struct Quantized {
  Tensor codes;
  Tensor scales;
  Tensor offsets;
  std::int64_t bits;
  std::int64_t block;  ///< Its channels.
  /// Whether the middle code is known to stand for 0, so that the scales give the offsets.
  bool isCentred = false;
};

/// How a tensor will be computed.
struct Pending {
  std::variant<std::string, Fold, std::shared_ptr<const Head>> work;
  std::vector<Tensor> operands{};
  /// That of the head, if it has one.
  std::string layer{};
  /// Its one operand has another shape of the same size.
  bool reshapes = false;
  Tensor::Notify notify{};

  // Of all that is pending below, when this was made. There is one head at most, and then no fold.
  const Head* head = nullptr;
  std::optional<std::int64_t> foldedLength{};
  std::int64_t depth = 1;
  /// In Float16 precision, whether the result is stored so.
  bool isNarrow = false;
};

/// With neither elements nor pending work, it is a constant that was let go.
struct Tensor::Data {
  DType dtype;
  Dims shape;
  bool varies = false;
  bool hasNibbles = false;
  /// In Float16 precision, whether it is made from constants that float16 cannot hold, as masks are.
  bool isHuge = false;
  std::optional<Constant> values{};
  std::optional<Array> array{};
  std::optional<Pending> pending{};
  /// If the file has it as codes: those of it, or of its transpose, if their scales lie as weights need them.
  std::function<std::optional<Quantized>(bool isTransposed)> quantized{};
};

/// Whether what is made from it must not be stored as float16, in that precision.
bool needsFloat32(const Tensor& x);

/// The pending result of the head that x will be fused with, or null.
const Tensor::Data* headBelow(const Tensor& x);
const Head& headIn(const Tensor::Data& result);

/// It starts a chain of formulas.
Tensor resultOf(std::shared_ptr<const Head> head, const Dims& shape, DType dtype);
/// What `make` gives, if it is ever needed.
Tensor later(std::function<Tensor()> make, const Dims& shape, DType dtype);

}  // namespace treadle::nn
