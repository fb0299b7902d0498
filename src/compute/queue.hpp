// Puts commands into an OpenCL queue, in an order that is safe for the memory that they use.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "compute/allocation.hpp"
#include "compute/recording.hpp"

namespace treadle::compute {

/// Of a kernel. It refers to what it is made from.
struct Argument {
  Allocation* memory = nullptr;  ///< If it is a buffer.
  std::size_t bytes = 0;
  const void* value = nullptr;    ///< Null for local memory. With a buffer, it is a tensor map.
  cl_channel_type imageType = 0;  ///< If the buffer is passed as an image.

  static Argument of(Allocation& buffer) { return {.memory = &buffer}; }
  static Argument of(Allocation& buffer, const cl_tensor_map_treadle& map) { return {&buffer, sizeof map, &map}; }
  template <typename T>
  static Argument of(std::span<const T> values) {
    return {.bytes = values.size_bytes(), .value = values.data()};
  }
};

/// With the context's mutex held until the launch is made.
void setArguments(const CompiledKernel& kernel, std::span<const Argument> arguments);

/// With a first local size of 0, the driver chooses.
struct Range {
  cl_uint dimensions = 1;
  std::array<std::size_t, 3> global{1, 1, 1};
  std::array<std::size_t, 3> local{};

  [[nodiscard]] const std::size_t* localOrNull() const { return local[0] == 0 ? nullptr : local.data(); }

  /// All groups lie along the first dimension, which every GPU lets be long.
  static Range ofGroups(std::size_t count, std::size_t width, std::size_t height = 1) {
    return {2, {count * width, height, 1}, {width, height, 1}};
  }
};

class Queue {
 public:
  /// In a new context. On a GPU of Treadle's, it is CUDA's default stream.
  static std::shared_ptr<Queue> create(cl_device_id device);

  explicit Queue(cl_command_queue handle);

  [[nodiscard]] cl_command_queue handle() const { return handle_.get(); }
  [[nodiscard]] const std::shared_ptr<Context>& context() const { return context_; }

  enum class Ends : bool { Later, BeforeReturn };

  /// `enqueue` makes one command, and is given the place for its event, or null.
  void submit(std::string_view name, std::span<Allocation* const> memory, Ends ends,
              const std::function<void(cl_event*)>& enqueue);

  void launch(const CompiledKernel& kernel, const Range& range, std::span<const Argument> arguments);

  /// Commands are added to it for as long as it lives.
  std::shared_ptr<Recording> record();

  /// From now on, the event of the latest command is put there.
  void keepLastEvent(Handle<cl_event>& place) { lastEvent_ = &place; }

 private:
  void keepOrder() const;

  Handle<cl_command_queue> handle_;
  std::shared_ptr<Context> context_;
  cl_command_queue_properties flags_;
  std::vector<std::weak_ptr<Recording>> recordings_;
  Handle<cl_event>* lastEvent_ = nullptr;
};

}  // namespace treadle::compute
