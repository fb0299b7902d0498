#include "driver/api/device_features.hpp"

#include <algorithm>

#include "driver/cl_additions.hpp"
#include "driver/core/error.hpp"

namespace treadle::driver {
namespace {

void requireExtension(const DeviceProperties& device, std::string_view extension) {
  require(device.has(extension), CL_INVALID_VALUE, "the query belongs to {}, which the device lacks", extension);
}

cl_device_atomic_capabilities atomicCapabilities(const DeviceProperties& device) {
  cl_device_atomic_capabilities all = CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP;
  if (device.has("__opencl_c_atomic_order_acq_rel")) all |= CL_DEVICE_ATOMIC_ORDER_ACQ_REL;
  if (device.has("__opencl_c_atomic_order_seq_cst")) all |= CL_DEVICE_ATOMIC_ORDER_SEQ_CST;
  if (device.has("__opencl_c_atomic_scope_device")) all |= CL_DEVICE_ATOMIC_SCOPE_DEVICE;
  if (device.has("__opencl_c_atomic_scope_all_devices")) all |= CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES;
  return all;
}

/// `precision` is the name that the device lists if it has the type.
cl_device_fp_atomic_capabilities_ext floatAtomicCapabilities(const DeviceProperties& device,
                                                             std::string_view precision) {
  requireExtension(device, "cl_ext_float_atomics");
  if (!device.has(precision)) return 0;
  return CL_DEVICE_GLOBAL_FP_ATOMIC_LOAD_STORE_EXT | CL_DEVICE_GLOBAL_FP_ATOMIC_ADD_EXT |
         CL_DEVICE_GLOBAL_FP_ATOMIC_MIN_MAX_EXT | CL_DEVICE_LOCAL_FP_ATOMIC_LOAD_STORE_EXT |
         CL_DEVICE_LOCAL_FP_ATOMIC_ADD_EXT | CL_DEVICE_LOCAL_FP_ATOMIC_MIN_MAX_EXT;
}

cl_uint maxSubGroupCount(const DeviceProperties& device) {
  if (!device.hasSubGroups()) return 0;
  const bool kernelsChoose = device.has("cl_intel_required_subgroup_size");
  return device.maxWorkGroupSize / (kernelsChoose ? std::ranges::min(device.subGroupSizes) : device.subGroupSize);
}

void writeExtensionInfo(const DeviceProperties& device, cl_device_info name, const InfoWriter& info) {
  switch (name) {
    case CL_DEVICE_SUB_GROUP_SIZES_INTEL:
      requireExtension(device, "cl_intel_required_subgroup_size");
      return info.array<size_t>(device.subGroupSizes);
    case CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT:
      return info.value<cl_bitfield>(floatAtomicCapabilities(device, "cl_ext_float_atomics"));
    case CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT:
      return info.value<cl_bitfield>(floatAtomicCapabilities(device, "cl_khr_fp64"));
    case CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT:
      return info.value<cl_bitfield>(floatAtomicCapabilities(device, "cl_khr_fp16"));
    case CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR:
      requireExtension(device, "cl_khr_integer_dot_product");
      return info.value<cl_bitfield>(CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED_KHR |
                                     CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_KHR);
    // They are no faster than the same arithmetic written out.
    case CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT_KHR:
    case CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED_KHR:
      requireExtension(device, "cl_khr_integer_dot_product");
      return info.value<cl_device_integer_dot_product_acceleration_properties_khr>({});
    default:
      InfoWriter::unknown(name);
  }
}

}  // namespace

void writeFeatureInfo(const DeviceProperties& device, cl_device_info name, const InfoWriter& info) {
  constexpr cl_device_fp_config kHalfConfig = CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST | CL_FP_FMA;
  switch (name) {
    case CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT:
      return info.boolean(device.has("__opencl_c_generic_address_space"));
    case CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT:
      return info.boolean(device.has("__opencl_c_work_group_collective_functions"));
    case CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT:
      return info.boolean(true);
    case CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE:
    case CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE:
      return info.value<size_t>(device.has("__opencl_c_program_scope_global_variables") ? device.globalVariableBytes
                                                                                        : 0);
    case CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES:
      return info.value<cl_device_atomic_capabilities>(atomicCapabilities(device));
    case CL_DEVICE_ATOMIC_FENCE_CAPABILITIES:
      return info.value<cl_device_atomic_capabilities>(atomicCapabilities(device) | CL_DEVICE_ATOMIC_ORDER_ACQ_REL |
                                                       CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM);
    case CL_DEVICE_MAX_NUM_SUB_GROUPS:
      return info.value<cl_uint>(maxSubGroupCount(device));
    case CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS:
      return info.boolean(device.hasSubGroups());
    case CL_DEVICE_HALF_FP_CONFIG:
      return info.value<cl_device_fp_config>(device.has("cl_khr_fp16") ? kHalfConfig : 0);
    case CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF:
      return info.value<cl_uint>(device.has("cl_khr_fp16") ? 1 : 0);
    // Halves are computed as floats.
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF:
      return info.value<cl_uint>(device.has("cl_khr_fp16") ? device.vectorBytes / sizeof(cl_float) : 0);
    default:
      return writeExtensionInfo(device, name, info);
  }
}

}  // namespace treadle::driver
