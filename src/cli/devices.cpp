#include <fmt/format.h>

#include <string_view>

#include "cli/commands.hpp"
#include "cli/driver.hpp"
#include "cli/units.hpp"
#include "client/cpu_target.hpp"

namespace treadle::cli {
namespace {

void printRow(std::string_view label, const auto& value) { fmt::print("  {:<17}{}\n", label, value); }

}  // namespace

void listDevices() {
  const abi::CpuTarget target = client::chooseCpuTarget(support::settings());
  int index = 0;
  for (const Device& device : Device::all()) {
    fmt::print("{}: {}\n", index++, device.text(CL_DEVICE_NAME));
    printRow("version", device.text(CL_DEVICE_VERSION));
    if ((device.value<cl_device_type>(CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU) != 0) {
      printRow("instruction set", client::nameOf(target.isa));
    }
    printRow("compute units", device.value<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS));
    printRow("global memory", inBinaryUnits(device.value<cl_ulong>(CL_DEVICE_GLOBAL_MEM_SIZE)));
    printRow("local memory", inBinaryUnits(device.value<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE)));
    printRow("largest group", device.value<std::size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE));
  }
}

}  // namespace treadle::cli
