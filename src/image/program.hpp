// Builds and launches the kernels of kernels/.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compute/integers.hpp"
#include "compute/launch.hpp"
#include "image/format.hpp"
#include "image/kernels/sources.hpp"

namespace treadle::image {

using compute::divideUp;
using compute::Range;
using compute::roundUp;
using compute::storedName;

/// The argument that says where an image lies in its buffer, as in kernels/frame.cl.
struct Placement {
  /// A batch of one stands for every image of a larger one.
  explicit Placement(const Array& batch);

  std::int64_t start;
  std::int64_t image;
  int row;
  int pixel;
  int channel;
  int width;
  int height;
  int padding = 0;
};

/// Each call writes its kernel's text again, to look it up. So the pieces are added to strings that have room for them.
inline constexpr std::size_t kUsualTextBytes = 1000;

inline void append(std::string& text, const auto&... pieces) { (text += ... += pieces); }

/// Definitions, then kernels/frame.cl, then other files.
class Program {
 public:
  Program() { definitions_.reserve(kUsualTextBytes); }

  Program& define(std::string_view name, std::string_view text);
  Program& define(std::string_view name, std::int64_t value);
  Program& define(std::string_view name, DType type) { return define(name, storedName(type)); }
  /// Whole lines.
  Program& define(std::string_view definitions);
  /// One of kernels/sources.hpp. It goes in once.
  Program& use(const std::string_view& file);
  /// All that the other has.
  Program& use(const Program& other);

  [[nodiscard]] const compute::CompiledKernel& kernel(const Device& device, std::string_view name) const;

  template <typename... Arguments>
  void launch(const Device& device, std::string_view name, const Range& range, const Arguments&... arguments) const {
    compute::launch(device, kernel(device, name), range, arguments...);
  }

 private:
  std::string definitions_;
  std::vector<const std::string_view*> files_;
};

inline bool isCpu(const Device& device) { return compute::contextOf(device).properties.isCpu; }

/// The work-items that a group may have, up to `wanted`.
std::int64_t groupItems(const Device& device, std::int64_t wanted);

/// For a kernel that leaves at once if its global id is `count` or more.
Range rangeOver(const Device& device, std::int64_t count);

/// Itself, if it is contiguous and starts its buffer.
Array packed(const Array& array);

/// Its elements, on the host.
std::vector<double> readNumbers(const Array& array);

}  // namespace treadle::image
