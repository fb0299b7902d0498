// What the driver says of a launch must be what the kernel then sees.
#include <CL/cl_ext.h>
#include <gmock/gmock.h>

#include <array>

#include "commands.hpp"

namespace treadle::test {
namespace {

using testing::ElementsAre;

TEST(SuggestedLocalSize, IsWhatALaunchGets) {
  const Device device;
  const auto suggest = TREADLE_EXTENSION(device, clGetKernelSuggestedLocalWorkSizeKHR);
  const Kernel sizes = device.kernel(R"(
    kernel void sizes(global ulong* out) {
      if (get_global_id(0) + get_global_id(1) == 0) vstore2((ulong2)(get_local_size(0), get_local_size(1)), 0, out);
    })",
                                     "sizes");
  const auto seen = device.buffer<size_t>(2);
  std::vector<size_t> suggestion(2);
  EXPECT_EQ(suggest(device.queue(), sizes, 2, nullptr, suggestion.data(), suggestion.data()), CL_INVALID_KERNEL_ARGS);

  for (const std::vector<size_t>& global : {std::vector<size_t>{4096, 6}, {6, 1000}, {10007, 1}}) {
    device.launch(sizes, {.global = global}, seen);
    ASSERT_EQ(suggest(device.queue(), sizes, 2, nullptr, global.data(), suggestion.data()), CL_SUCCESS);
    EXPECT_EQ(suggestion, device.read(seen));
  }
}

TEST(SuggestedLocalSize, SuitsALaunchOfAKernelThatCannotSeeIt) {
  const Device device;
  const Kernel blind = device.kernel("kernel void blind() {}", "blind");
  const size_t global = 3 * 10007;
  size_t local = 0;
  ASSERT_EQ(TREADLE_EXTENSION(device, clGetKernelSuggestedLocalWorkSizeKHR)(device.queue(), blind, 1, nullptr, &global,
                                                                            &local),
            CL_SUCCESS);
  EXPECT_EQ(global % local, 0);
}

}  // namespace
}  // namespace treadle::test
