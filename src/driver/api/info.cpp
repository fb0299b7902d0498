#include "driver/api/info.hpp"

#include <algorithm>
#include <string>

#include "driver/core/error.hpp"

namespace treadle::driver {

void InfoWriter::string(std::string_view answer) const {
  if (auto* text = static_cast<char*>(reserve(answer.size() + 1))) *std::ranges::copy(answer, text).out = '\0';
}

void InfoWriter::names(std::span<const cl_name_version> entries) const {
  std::string text;
  for (const cl_name_version& entry : entries) text.append(text.empty() ? "" : " ").append(entry.name);
  string(text);
}

void* InfoWriter::reserve(std::size_t size) const {
  require(destination_ == nullptr || capacity_ >= size, CL_INVALID_VALUE,
          "the answer takes {} bytes, but there is room for {}", size, capacity_);
  if (sizeReturned_ != nullptr) *sizeReturned_ = size;
  return destination_;
}

void InfoWriter::unknown(cl_uint name) { fail(CL_INVALID_VALUE, "there is no query {:#x}", name); }

void InfoWriter::bytes(std::span<const std::byte> answer) const {
  if (auto* destination = static_cast<std::byte*>(reserve(answer.size()))) std::ranges::copy(answer, destination);
}

}  // namespace treadle::driver
