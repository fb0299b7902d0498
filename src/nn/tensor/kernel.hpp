// One launch of a kernel of src/nn/kernels. The kernel is declared as `KERNEL void name(PARAMETERS)`, and the calls
// here say what those are. It follows kernels/functions.cl.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compute/queue.hpp"
#include "nn/tensor/tensor.hpp"

namespace treadle::nn {

class Kernel {
 public:
  Kernel(std::string_view name, std::string_view source) : name_(name), source_(source) {}

  /// `name(i)` is then element i, in row-major order, as the working type `name_t`.
  Kernel& read(std::string_view name, const Tensor& x);
  /// Likewise, where i counts elements of memory from the first of the view. `set_name(i, value)` writes one.
  Kernel& memory(std::string_view name, const Array& array);
  /// A pointer to the start of its memory, and no more.
  Kernel& buffer(std::string_view name, const Array& array, bool isWritten);
  /// All of its memory, of float32 or float16, as an image1d_buffer_t with four to a pixel.
  Kernel& image(std::string_view name, const Array& array);
  /// A treadle_tensor_map of its memory.
  Kernel& map(std::string_view name, const Array& array, const cl_tensor_map_treadle& map);
  /// A long.
  Kernel& pass(std::string_view name, std::int64_t value);
  /// A long4, long8 or long16: the least that holds them. The rest are 0.
  Kernel& pass(std::string_view name, const Dims& values);
  /// In the working type.
  Kernel& pass(std::string_view name, const Scalar& value, DType dtype);
  /// A macro. Each value is compiled, so extents that change between runs are passed instead.
  Kernel& define(std::string_view name, std::int64_t value);
  /// OpenCL C that comes before the source. A function that takes PARAMETERS is called with ARGUMENTS.
  Kernel& add(std::string_view text);
  /// If the kernel calls `FAULT()`, the run throws with this reason. It must still keep within its memory.
  Kernel& guard(const std::string& reason);

  /// A work-item for each place, or none. The kernel starts with `PLACE(row, column);`, which declares both as long.
  /// Neighbouring columns are neighbouring lanes.
  void run(std::int64_t rows, std::int64_t columns);
  /// So many groups along the first dimension, each of LANES by SLICES work-items.
  void runGroups(std::int64_t groups, std::int64_t lanes, std::int64_t slices = 1);

 private:
  struct Parameter {
    std::optional<Array> array{};
    std::vector<std::byte> bytes{};
    cl_channel_type imageType = 0;
  };

  void declare(std::string_view type, std::string_view name, Parameter parameter);
  Kernel& view(std::string_view name, const Array& array, bool isWritten);
  void launch(const compute::Range& range);

  std::string_view name_;
  std::string_view source_;
  std::string declarations_;
  std::string names_;
  std::string macros_;
  std::string text_;
  std::vector<Parameter> parameters_;
};

/// Contiguous, on the target.
Array allocate(const Dims& shape, DType dtype);
/// A new contiguous array of the tensor's type, which a kernel may change.
Array copyOf(const Tensor& x);

}  // namespace treadle::nn
