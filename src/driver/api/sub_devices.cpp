// Making sub-devices, and counting their references.
#include <algorithm>
#include <bit>

#include "driver/api/entry.hpp"
#include "driver/core/device.hpp"

using namespace treadle::driver;

namespace {

using Property = cl_device_partition_property;

/// `end` is where the list must end.
std::vector<Property> copyList(const Property* list, const Property* end) {
  require(*end == 0, CL_INVALID_VALUE, "the properties go on after one scheme of partition");
  return {list, end + 1};
}

std::vector<Ref<Device>> divideEqually(Device& device, const Property* list) {
  const cl_uint units = device.properties().computeUnits;
  const Property each = list[1];
  require(each > 0, CL_INVALID_VALUE, "a part cannot have {} compute units", each);
  require(each <= units, CL_INVALID_DEVICE_PARTITION_COUNT, "a part cannot have {} of the {} compute units", each,
          units);
  require(each != units, CL_DEVICE_PARTITION_FAILED, "a part of {} compute units is the whole device", each);
  return device.divide({.counts = std::vector<cl_uint>(units / each, each), .type = copyList(list, list + 2)});
}

std::vector<Ref<Device>> divideByCounts(Device& device, const Property* list) {
  Partition partition;
  Property left = device.properties().computeUnits;
  const Property* count = list + 1;
  for (; *count != CL_DEVICE_PARTITION_BY_COUNTS_LIST_END; ++count) {
    require(*count > 0 && *count <= left, CL_INVALID_DEVICE_PARTITION_COUNT,
            "a part cannot have {} compute units, when {} are left", *count, left);
    partition.counts.push_back(*count);
    left -= *count;
  }
  require(!partition.counts.empty(), CL_INVALID_VALUE, "the list of counts is empty");
  // The specification ends the list twice, but applications do not always, so the second 0 is not read.
  partition.type = copyList(list, count);
  partition.type.push_back(0);
  return device.divide(partition);
}

std::vector<Ref<Device>> divideByDomain(Device& device, const Property* list) {
  const cl_device_affinity_domain supported = device.properties().affinityDomains;
  const cl_device_affinity_domain wanted = list[1];
  require(std::has_single_bit(wanted) && (wanted & supported), CL_INVALID_VALUE,
          "{:#x} is not an affinity domain of the device", wanted);
  Partition partition{.domain = wanted, .type = copyList(list, list + 2)};
  if (wanted != CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE) return device.divide(partition);

  // The bits go from the outermost domain inwards.
  for (cl_device_affinity_domain domain = 1; domain < wanted; domain <<= 1) {
    if (!(domain & supported)) continue;
    partition.domain = partition.type[1] = domain;
    if (std::vector<Ref<Device>> parts = device.divide(partition); parts.size() > 1) return parts;
  }
  fail(CL_DEVICE_PARTITION_FAILED, "the compute units of the device share every affinity domain");
}

std::vector<Ref<Device>> divide(Device& device, const Property* list) {
  require(device.properties().maxSubDevices != 0, CL_INVALID_VALUE, "the device cannot be partitioned");
  require(list != nullptr, CL_INVALID_VALUE, "the properties are null");
  switch (list[0]) {
    case CL_DEVICE_PARTITION_EQUALLY:
      return divideEqually(device, list);
    case CL_DEVICE_PARTITION_BY_COUNTS:
      return divideByCounts(device, list);
    case CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN:
      return divideByDomain(device, list);
    default:
      fail(CL_INVALID_VALUE, "{:#x} is not a scheme of partition", list[0]);
  }
}

bool isRoot(cl_device_id handle) {
  const auto* device = static_cast<const Device*>(findObject(handle, ObjectKind::Device));
  return device != nullptr && device->parent() == nullptr;
}

}  // namespace

cl_int clCreateSubDevices(cl_device_id device, const cl_device_partition_property* list, cl_uint capacity,
                          cl_device_id* handles, cl_uint* count) {
  return guard(device, [&] {
    const std::vector<Ref<Device>> parts = divide(lookUp<Device>(device), list);
    if (handles != nullptr) {
      require(capacity >= parts.size(), CL_INVALID_VALUE, "there is room for {} of the {} sub-devices", capacity,
              parts.size());
      std::ranges::transform(parts, handles, publish<Device>);
    }
    if (count != nullptr) *count = parts.size();
  });
}

// Root devices are not counted.
cl_int clRetainDevice(cl_device_id device) { return isRoot(device) ? CL_SUCCESS : retainHandle<Device>(device); }

cl_int clReleaseDevice(cl_device_id device) { return isRoot(device) ? CL_SUCCESS : releaseHandle<Device>(device); }
