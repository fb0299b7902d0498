// What the tests of a GPU's own features share.
#pragma once

#include <gmock/gmock.h>

#include <numeric>

#include "driver/commands.hpp"

namespace treadle::test {

class OnGpu : public testing::Test {
 protected:
  template <typename T>
  T ask(cl_device_info name) const {
    return info<T>(clGetDeviceInfo, gpu.id(), name);
  }

  bool has(std::string_view extension) const {
    return infoString(clGetDeviceInfo, gpu.id(), CL_DEVICE_EXTENSIONS).find(extension) != std::string::npos;
  }

  const Device gpu{0, CL_DEVICE_TYPE_GPU};
};

inline std::vector<int> countTo(std::size_t end, int first = 0) {
  std::vector<int> numbers(end);
  std::iota(numbers.begin(), numbers.end(), first);
  return numbers;
}

inline Event enqueue(cl_command_queue queue, cl_kernel kernel, std::size_t items, const WaitList& after = {}) {
  Event event;
  check(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &items, nullptr, after.size(), after.data(), event.out()),
        "clEnqueueNDRangeKernel");
  return event;
}

/// The driver sees the end of such a launch in other ways.
inline void enqueueWithoutEvent(cl_command_queue queue, cl_kernel kernel, std::size_t items) {
  check(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &items, nullptr, 0, nullptr, nullptr),
        "clEnqueueNDRangeKernel");
}

}  // namespace treadle::test
