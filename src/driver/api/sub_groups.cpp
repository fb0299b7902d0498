// How a kernel's work-groups divide into sub-groups: runs of consecutive linear ids, of which only the last is short.
#include <algorithm>
#include <array>
#include <cstring>

#include "abi/sub_groups.hpp"
#include "driver/api/device_list.hpp"
#include "driver/api/entry.hpp"
#include "driver/api/info.hpp"
#include "driver/cl_additions.hpp"
#include "driver/core/kernel.hpp"

using namespace treadle;
using namespace treadle::driver;

namespace {

/// The one to three numbers that a query is about.
struct Input {
  size_t bytes;
  const void* values;

  [[nodiscard]] size_t product(size_t maxCount) const {
    require(values != nullptr, CL_INVALID_VALUE, "the query's input is null");
    require(bytes > 0 && bytes % sizeof(size_t) == 0 && bytes <= maxCount * sizeof(size_t), CL_INVALID_VALUE,
            "the query's input has {} bytes, but must be at most {} of size_t", bytes, maxCount);
    std::array<size_t, 3> factors{1, 1, 1};
    std::memcpy(factors.data(), values, bytes);
    return factors[0] * factors[1] * factors[2];
  }
};

size_t subGroupCount(size_t items, size_t subGroupSize) { return (items + subGroupSize - 1) / subGroupSize; }

/// All zero if no group of that many dimensions has `count` whole sub-groups.
abi::Size3 localSizeFor(const DeviceKernel& kernel, size_t subGroupSize, size_t count, size_t dimensions) {
  if (const auto& required = kernel.description().requiredLocalSize) {
    const auto [x, y, z] = *required;
    const bool fits = std::all_of(required->begin() + dimensions, required->end(), [](auto size) { return size == 1; });
    return fits && subGroupCount(x * y * z, subGroupSize) == count ? *required : abi::Size3{};
  }
  if (count == 0 || count > kernel.maxWorkGroupSize() / subGroupSize) return {};
  return {count * subGroupSize, 1, 1};
}

}  // namespace

cl_int clGetKernelSubGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_sub_group_info name, size_t inputSize,
                               const void* inputValues, size_t capacity, void* value, size_t* size) {
  return guard(kernel, [&] {
    const auto& subject = lookUp<Kernel>(kernel);
    const Device& target = namedOrOnlyDevice(subject.program().devices(), device);
    const DeviceKernel& built = *subject.on(target, CL_INVALID_DEVICE);
    require(target.properties().hasSubGroups(), CL_INVALID_OPERATION, "the device has no sub-groups");

    const size_t requiredSize = built.description().requiredSubGroupSize;
    const size_t subGroupSize = abi::subGroupSizeOf(built.description(), target.properties().subGroupSize);
    const Input input{inputSize, inputValues};
    const InfoWriter info(capacity, value, size);
    switch (name) {
      case CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE:
        std::ignore = input.product(3);
        return info.value<size_t>(subGroupSize);
      case CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE:
        return info.value<size_t>(subGroupCount(input.product(3), subGroupSize));
      case CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT: {
        const size_t dimensions = capacity == 0 ? 3 : std::clamp<size_t>(capacity / sizeof(size_t), 1, 3);
        const abi::Size3 local = localSizeFor(built, subGroupSize, input.product(1), dimensions);
        return info.array<size_t>(std::span(local).first(dimensions));
      }
      case CL_KERNEL_MAX_NUM_SUB_GROUPS:
        return info.value<size_t>(subGroupCount(built.maxWorkGroupSize(), subGroupSize));
      case CL_KERNEL_COMPILE_NUM_SUB_GROUPS:
        return info.value<size_t>(0);
      case CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL:
        return info.value<size_t>(requiredSize);
      default:
        InfoWriter::unknown(name);
    }
  });
}
