// Collects the text and the arguments of a generated kernel, as the steps of a chain write them.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "image/program.hpp"

namespace treadle::image {

/// An expression for each channel.
using Pixel = std::vector<std::string>;

/// The statements see `image`, `y` and the Offset `column`, and fill the holes BEFORE and EACH of a loop. A sweep and a
/// tally also have the column as the int `x`, and a sweep has the hole AFTER.
class Code : public Program {
 public:
  /// If it `mergesChannels`, each channel of a pixel is a column of its own. Inputs are kept apart from `out`.
  Code(Device device, bool mergesChannels, const Array* out);

  [[nodiscard]] const Device& device() const { return device_; }
  /// How many of an image's channels one work-item sees.
  [[nodiscard]] int seen(int channels) const { return mergesChannels_ ? 1 : channels; }

  /// Whether it only overwrites `out`, so that a pixel may be done twice.
  [[nodiscard]] bool canRepeat() const { return out_ != nullptr && !readsOut_; }
  [[nodiscard]] std::int64_t bytesRead() const { return bytesRead_; }

  /// The names of a pointer to an image, and of its Frame.
  struct Image {
    std::string elements;
    std::string frame;

    /// Whether the channels of a pixel lie side by side.
    bool isInterleaved;

    /// In the work-item's own column.
    [[nodiscard]] std::string at(int channel, std::string_view row = "y") const;
    [[nodiscard]] std::string at(std::string_view column, std::string_view row) const;
  };

  /// An input of which a work-item reads only its own pixel, so that it may be `out` itself.
  Image readOwn(const Array& batch);
  Image read(const Array& batch);
  Image write(const Array& batch) { return bind(batch, "global"); }

  // A work-item's own pixel.
  Pixel load(const Image& image, DType type, int channels);
  void store(const Image& image, DType type, const Pixel& pixel);

  // Each gives an expression. A number is saturated to its type.
  std::string buffer(const Array& array);
  std::string number(double value, DType type);
  Pixel numbers(const Values& values, DType type, int channels);
  /// A pointer into the address space that `space`, if any, is defined as. If `isFixed`, few values are built into the
  /// code.
  std::string table(std::span<const double> values, DType type, std::string_view space, bool isFixed);

  /// The name of a new constant in the loop.
  std::string let(std::string_view type, std::string_view expression);
  std::string let(DType type, std::string_view expression) { return let(storedName(type), expression); }
  void before(std::string_view statement) { before_ += statement; }
  void each(std::string_view statement) { each_ += statement; }
  void after(std::string_view statement) { after_ += statement; }

  /// Writes the node's statements, unless they are there already.
  Pixel pixelOf(const Node& node);

  /// With the holes defined, and without the file of the kernel itself.
  [[nodiscard]] Program program() const;
  /// The kernel's parameters are `first`, and then PARAMETERS.
  void run(const compute::CompiledKernel& kernel, const Range& range, const compute::Argument& first) const;

 private:
  /// A buffer, or else so many of the bytes in `values_`.
  struct Given {
    std::shared_ptr<compute::Allocation> memory;
    std::size_t bytes = 0;
  };

  Image bind(const Array& batch, std::string_view qualifiers);
  std::string pointerTo(const Array& array, std::string_view qualifiers);
  std::string parameter(std::string_view type, std::span<const std::byte> value);
  std::string freshName(char prefix);

  Device device_;
  bool mergesChannels_;
  const Array* out_;
  bool readsOut_ = false;
  std::int64_t bytesRead_ = 0;
  int names_ = 0;
  std::string types_;
  std::string parameters_;
  std::string before_;
  std::string each_;
  std::string after_;
  std::vector<Given> arguments_;
  std::vector<std::byte> values_;
  std::vector<std::pair<const Node*, Pixel>> written_;
};

/// The elements of a private array.
Pixel elementsOf(std::string_view array, int count);

}  // namespace treadle::image
