// Ownership of OpenCL objects, and OpenCL errors as exceptions. Handles convert to the plain types, so a test can
// mix them with direct calls of the API.
#pragma once

#include <CL/cl.h>

#include <source_location>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace treadle::test {

class OpenClError : public std::runtime_error {
 public:
  OpenClError(cl_int code, const std::string& message) : std::runtime_error(message), code_(code) {}
  cl_int code() const { return code_; }

 private:
  cl_int code_;
};

/// Throws an OpenClError that names the call and its place, unless `status` is CL_SUCCESS.
void check(cl_int status, std::string_view call, std::source_location place = std::source_location::current());

/// Calls a function whose last parameter receives the status: `create("clCreateUserEvent", clCreateUserEvent,
/// context)`.
template <typename Function, typename... Arguments>
auto create(std::string_view call, Function function, const Arguments&... arguments) {
  cl_int status = CL_SUCCESS;
  auto result = function(arguments..., &status);
  check(status, call);
  return result;
}

/// Owns one reference to an object.
template <typename Object, cl_int (*Release)(Object)>
class Handle {
 public:
  Handle() = default;
  explicit Handle(Object object) : object_(object) {}
  Handle(Handle&& other) noexcept : object_(other.release()) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(object_, other.object_);
    return *this;
  }
  ~Handle() { reset(); }

  operator Object() const { return object_; }
  Object get() const { return object_; }
  /// For calls that take a list of objects.
  const Object* address() const { return &object_; }
  /// For calls that return an object through a pointer, as enqueues do with events.
  Object* out() {
    reset();
    return &object_;
  }
  Object release() { return std::exchange(object_, nullptr); }
  void reset() {
    if (object_ != nullptr) Release(release());
  }

 private:
  Object object_ = nullptr;
};

using Context = Handle<cl_context, clReleaseContext>;
using Queue = Handle<cl_command_queue, clReleaseCommandQueue>;
using Memory = Handle<cl_mem, clReleaseMemObject>;
using Sampler = Handle<cl_sampler, clReleaseSampler>;
using Program = Handle<cl_program, clReleaseProgram>;
using Kernel = Handle<cl_kernel, clReleaseKernel>;
using Event = Handle<cl_event, clReleaseEvent>;

/// The answer of a clGet*Info function: `info<cl_uint>(clGetDeviceInfo, device, CL_DEVICE_ADDRESS_BITS)`.
template <typename T, typename Function, typename... Arguments>
T info(Function function, const Arguments&... arguments) {
  T value{};
  check(function(arguments..., sizeof(T), static_cast<void*>(&value), nullptr), "clGet*Info");
  return value;
}

template <typename T, typename Function, typename... Arguments>
std::vector<T> infoList(Function function, const Arguments&... arguments) {
  size_t bytes = 0;
  check(function(arguments..., 0, nullptr, &bytes), "clGet*Info");
  std::vector<T> values(bytes / sizeof(T));
  check(function(arguments..., bytes, static_cast<void*>(values.data()), nullptr), "clGet*Info");
  return values;
}

template <typename Function, typename... Arguments>
std::string infoString(Function function, const Arguments&... arguments) {
  std::vector<char> text = infoList<char>(function, arguments...);
  text.push_back('\0');
  return text.data();
}

}  // namespace treadle::test
