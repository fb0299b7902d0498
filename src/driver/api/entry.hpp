// What every entry point is made of: the boundary that no exception crosses, and handles turned into objects.
//
//   cl_int clFlush(cl_command_queue queue) {
//     return guard(queue, [&] { lookUp<Queue>(queue)...; });
//   }
#pragma once

#include <CL/cl.h>

#include <span>
#include <type_traits>
#include <vector>

#include "driver/core/error.hpp"
#include "driver/core/object.hpp"

namespace treadle::driver {

/// For a catch block. Tells the log, and the context of `subject` if that is a valid handle, and returns the code.
cl_int reportCurrentException(const char* function, const void* subject) noexcept;

/// Runs the body of an entry point that returns an error code. `subject` is the handle that the call is about.
template <typename Body>
cl_int guard(const void* subject, const Body& body, const char* function = __builtin_FUNCTION()) noexcept {
  try {
    body();
    return CL_SUCCESS;
  } catch (...) {
    return reportCurrentException(function, subject);
  }
}

/// Likewise, for an entry point that returns a handle or a pointer, which is null after an error.
template <typename Body>
auto guardCreate(const void* subject, cl_int* errorCode, const Body& body,
                 const char* function = __builtin_FUNCTION()) noexcept {
  std::invoke_result_t<Body> result = nullptr;
  const cl_int code = guard(subject, [&] { result = body(); }, function);
  if (errorCode != nullptr) *errorCode = code;
  return result;
}

/// Null unless `handle` is a live object of that kind, which this process may use.
Object* findObject(const void* handle, ObjectKind kind) noexcept;
[[noreturn]] void refuseHandle(const void* handle, ObjectKind kind, cl_int code);

/// The object of a handle. For buffers and images, see api/memory_checks.hpp.
template <typename T>
T& lookUp(typename T::HandleType handle, cl_int code = T::kInvalid) {
  Object* object = findObject(handle, T::kKind);
  if (object == nullptr) refuseHandle(handle, T::kKind, code);
  return static_cast<T&>(*object);
}

template <typename T>
std::vector<T*> lookUpAll(const typename T::HandleType* handles, cl_uint count, cl_int code = T::kInvalid) {
  std::vector<T*> objects;
  objects.reserve(count);
  for (const auto handle : std::span(handles, count)) objects.push_back(&lookUp<T>(handle, code));
  return objects;
}

/// Gives the application a reference.
template <typename T>
auto publish(const Ref<T>& object) {
  object->retainForUser();
  return object->handle();
}

/// The whole of clRetain*.
template <typename T>
cl_int retainHandle(typename T::HandleType handle, const char* function = __builtin_FUNCTION()) noexcept {
  return guard(handle, [&] { lookUp<T>(handle).retainForUser(); }, function);
}

/// The whole of clRelease*.
template <typename T>
cl_int releaseHandle(typename T::HandleType handle, const char* function = __builtin_FUNCTION()) noexcept {
  const auto release = [&] {
    require(lookUp<T>(handle).releaseForUser(), T::kInvalid, "the application holds no reference to release");
  };
  return guard(handle, release, function);
}

}  // namespace treadle::driver
