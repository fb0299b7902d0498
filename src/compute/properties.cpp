#include "compute/properties.hpp"

#include <CL/cl_ext.h>
#include <fmt/format.h>

#include <algorithm>

#include "compute/integers.hpp"
#include "compute/loader.hpp"

namespace treadle::compute {
namespace {

constexpr cl_uint kNvidiaVendorId = 0x10DE;

bool hasExtension(cl_device_id device, std::string_view name) {
  return fmt::format(" {} ", infoText(device, CL_DEVICE_EXTENSIONS)).find(fmt::format(" {} ", name)) !=
         std::string::npos;
}

}  // namespace

Properties::Properties(cl_device_id device)
    : platform(info<cl_platform_id>(device, CL_DEVICE_PLATFORM)),
      name(fmt::format("{}: {}", infoText(platform, CL_PLATFORM_NAME), infoText(device, CL_DEVICE_NAME))),
      driverVersion(
          fmt::format("{}, {}", infoText(platform, CL_PLATFORM_VERSION), infoText(device, CL_DRIVER_VERSION))),
      isOwn(name.starts_with("Treadle")),
      isGpu(info<cl_device_type>(device, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU),
      isCpu(info<cl_device_type>(device, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU),
      sharesMemory(isCpu && info<cl_bool>(device, CL_DEVICE_HOST_UNIFIED_MEMORY)),
      hasDoubles(info<cl_uint>(device, CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE) != 0),
      roundsQuotients(info<cl_device_fp_config>(device, CL_DEVICE_SINGLE_FP_CONFIG) &
                      CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT),
      computeUnits(info<cl_uint>(device, CL_DEVICE_MAX_COMPUTE_UNITS)),
      vectorBytes(info<cl_uint>(device, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT) * sizeof(float)),
      maxGroupItems(std::min(info<std::size_t>(device, CL_DEVICE_MAX_WORK_GROUP_SIZE),
                             infoList<std::size_t>(device, CL_DEVICE_MAX_WORK_ITEM_SIZES).at(1))),
      localBytes(info<cl_ulong>(device, CL_DEVICE_LOCAL_MEM_SIZE)),
      cacheBytes(info<cl_ulong>(device, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE)),
      memoryBytes(info<cl_ulong>(device, CL_DEVICE_GLOBAL_MEM_SIZE)),
      maxAllocationBytes(info<cl_ulong>(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE)) {
  if (hasExtension(device, "cl_intel_subgroups") && hasExtension(device, "cl_intel_required_subgroup_size"))
    subGroupSizes = infoList<std::size_t>(device, CL_DEVICE_SUB_GROUP_SIZES_INTEL);
  sharesVirtualMemory = !isCpu && info<cl_bool>(device, CL_DEVICE_HOST_UNIFIED_MEMORY) &&
                        !infoText(device, CL_DEVICE_VERSION).starts_with("OpenCL 1.") &&
                        info<cl_device_svm_capabilities>(device, CL_DEVICE_SVM_CAPABILITIES) != 0;

  const auto isOfCuda = [](cl_device_id each) { return hasExtension(each, "cl_treadle_cuda_interop"); };
  if (isOfCuda(device) || name.starts_with("NVIDIA CUDA")) {
    nvidiaArchitecture = static_cast<int>((10 * info<cl_uint>(device, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV)) +
                                          info<cl_uint>(device, CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV));
  }
  mayBeNvidiasDriver = !isOfCuda(device) && info<cl_uint>(device, CL_DEVICE_VENDOR_ID) == kNvidiaVendorId;
  if (!isOfCuda(device)) return;
  const std::vector<cl_device_id> gpus = devicesOf(platform, CL_DEVICE_TYPE_GPU);
  cudaOrdinal = std::count_if(gpus.begin(), std::ranges::find(gpus, device), isOfCuda);
}

std::int64_t Properties::groupItems(std::int64_t wanted) const {
  return powerOfTwoBelow(std::min(wanted, maxGroupItems));
}

}  // namespace treadle::compute
