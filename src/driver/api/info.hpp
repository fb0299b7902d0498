// The answer to a clGet*Info call. Each case names the type that the specification gives the query:
//
//   case CL_MEM_SIZE: return info.value<size_t>(memory.size());
#pragma once

#include <CL/cl.h>

#include <cstddef>
#include <span>
#include <string_view>
#include <type_traits>

namespace treadle::driver {

class InfoWriter {
 public:
  InfoWriter(std::size_t capacity, void* destination, std::size_t* sizeReturned)
      : capacity_(capacity), destination_(destination), sizeReturned_(sizeReturned) {}

  template <typename T>
  void value(const std::type_identity_t<T>& answer) const {
    array<T>({&answer, 1});
  }

  template <typename T>
  void array(std::span<const std::type_identity_t<T>> answer) const {
    bytes(std::as_bytes(answer));
  }

  void boolean(bool answer) const { value<cl_bool>(answer ? CL_TRUE : CL_FALSE); }
  void string(std::string_view answer) const;
  /// As one string, with spaces between them.
  void names(std::span<const cl_name_version> entries) const;

  /// For an answer that the caller writes itself: checks and reports its size, and returns where it goes, or null.
  [[nodiscard]] void* reserve(std::size_t size) const;

  /// Throws CL_INVALID_VALUE.
  [[noreturn]] static void unknown(cl_uint name);

 private:
  void bytes(std::span<const std::byte> answer) const;

  std::size_t capacity_;
  void* destination_;
  std::size_t* sizeReturned_;
};

}  // namespace treadle::driver
