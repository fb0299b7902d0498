// The lists that cross the API: of properties, and of results.
#pragma once

#include <CL/cl.h>

#include <algorithm>
#include <cstddef>
#include <vector>

#include "driver/core/error.hpp"

namespace treadle::driver {

/// Calls `accept(name, value)` for each pair of a list that ends in 0. An unknown name, for which that returns false,
/// and a repeated one are the error `code`. Returns a copy with the 0, or an empty one if `list` is null.
template <typename T, typename Accept>
std::vector<T> readProperties(const T* list, cl_int code, const Accept& accept) {
  if (list == nullptr) return {};
  const T* pair = list;
  for (; pair[0] != 0; pair += 2) {
    for (const T* earlier = list; earlier != pair; earlier += 2) {
      require(earlier[0] != pair[0], code, "the property {:#x} is given twice", pair[0]);
    }
    require(accept(pair[0], pair[1]), code, "there is no property {:#x}", pair[0]);
  }
  return {list, pair + 1};
}

/// A list that may be empty is null exactly then.
inline void requireList(const void* list, cl_uint length, const char* what, cl_int code = CL_INVALID_VALUE) {
  require((list == nullptr) == (length == 0), code, "the list of {} must be null exactly if its length, {}, is 0", what,
          length);
}

/// Returns as many of `items` as there is room for, and how many there are.
template <typename T>
void returnList(const std::vector<T>& items, cl_uint capacity, T* destination, cl_uint* count) {
  require(destination == nullptr || capacity != 0, CL_INVALID_VALUE, "the list has room for no entry");
  if (destination != nullptr) std::copy_n(items.begin(), std::min<std::size_t>(capacity, items.size()), destination);
  if (count != nullptr) *count = items.size();
}

template <typename Objects>
auto handlesOf(const Objects& objects) {
  std::vector<decltype(objects.front()->handle())> handles;
  handles.reserve(objects.size());
  for (const auto& object : objects) handles.push_back(object->handle());
  return handles;
}

}  // namespace treadle::driver
