#include "driver/forward/properties.hpp"

#include <CL/cl_ext.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <stdexcept>
#include <string_view>

#include "driver/core/image_format.hpp"
#include "support/bytes.hpp"

namespace treadle::driver::forward {
namespace {

/// These need nothing of the API that is not forwarded. Sub-groups do: their size is a query of each kernel.
constexpr auto kExtensions = std::to_array<std::string_view>(
    {"cl_khr_3d_image_writes", "cl_khr_byte_addressable_store", "cl_khr_depth_images", "cl_khr_expect_assume",
     "cl_khr_extended_bit_ops", "cl_khr_fp16", "cl_khr_fp64", "cl_khr_global_int32_base_atomics",
     "cl_khr_global_int32_extended_atomics", "cl_khr_image2d_from_buffer", "cl_khr_int64_base_atomics",
     "cl_khr_int64_extended_atomics", "cl_khr_local_int32_base_atomics", "cl_khr_local_int32_extended_atomics",
     "cles_khr_int64"});

constexpr auto kFeatures = std::to_array<std::string_view>(
    {"__opencl_c_3d_image_writes", "__opencl_c_atomic_order_acq_rel", "__opencl_c_atomic_order_seq_cst",
     "__opencl_c_atomic_scope_all_devices", "__opencl_c_atomic_scope_device", "__opencl_c_fp64",
     "__opencl_c_generic_address_space", "__opencl_c_images", "__opencl_c_int64",
     "__opencl_c_program_scope_global_variables", "__opencl_c_read_write_images",
     "__opencl_c_work_group_collective_functions"});

/// The queries that core answers for Treadle's compiler, and that no property holds.
constexpr auto kForwardedQueries = std::to_array<cl_device_info>({CL_DEVICE_DOUBLE_FP_CONFIG,
                                                                  CL_DEVICE_GLOBAL_MEM_CACHE_TYPE,
                                                                  CL_DEVICE_HALF_FP_CONFIG,
                                                                  CL_DEVICE_MAX_READ_IMAGE_ARGS,
                                                                  CL_DEVICE_MAX_WRITE_IMAGE_ARGS,
                                                                  CL_DEVICE_MAX_WORK_ITEM_SIZES,
                                                                  CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR,
                                                                  CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT,
                                                                  CL_DEVICE_NATIVE_VECTOR_WIDTH_INT,
                                                                  CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG,
                                                                  CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF,
                                                                  CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT,
                                                                  CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE,
                                                                  CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR,
                                                                  CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT,
                                                                  CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT,
                                                                  CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG,
                                                                  CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF,
                                                                  CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT,
                                                                  CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE,
                                                                  CL_DEVICE_OPENCL_C_VERSION,
                                                                  CL_DEVICE_PROFILE,
                                                                  CL_DEVICE_PROFILING_TIMER_RESOLUTION,
                                                                  CL_DEVICE_SINGLE_FP_CONFIG});

class Answers {
 public:
  explicit Answers(const Description& description) : answers_(description.answers) {}

  /// Empty if the device gave none.
  template <typename T>
  [[nodiscard]] std::vector<T> list(cl_device_info name) const {
    const auto found = answers_.find(name);
    if (found == answers_.end()) return {};
    std::vector<T> values(found->second.size() / sizeof(T));
    std::copy_n(found->second.data(), values.size() * sizeof(T), reinterpret_cast<char*>(values.data()));
    return values;
  }

  template <typename T>
  [[nodiscard]] T value(cl_device_info name, T otherwise = 0) const {
    const std::vector<T> values = list<T>(name);
    return values.empty() ? otherwise : values.back();
  }

  [[nodiscard]] std::string text(cl_device_info name) const {
    const std::vector<char> letters = list<char>(name);
    return {letters.begin(), std::ranges::find(letters, '\0')};
  }

  [[nodiscard]] std::vector<cl_name_version> names(cl_device_info name) const {
    std::vector<cl_name_version> entries = list<cl_name_version>(name);
    for (cl_name_version& entry : entries) entry.name[sizeof entry.name - 1] = '\0';
    return entries;
  }

 private:
  const std::map<cl_device_info, std::string>& answers_;
};

void addLanguage(DeviceProperties& device, const Answers& answers) {
  device.extensions = hostExtensions();
  const std::string extensions = " " + answers.text(CL_DEVICE_EXTENSIONS) + " ";
  for (const std::string_view name : kExtensions) {
    if (extensions.find(fmt::format(" {} ", name)) == std::string::npos) continue;
    device.extensions.push_back(nameVersion(name, CL_MAKE_VERSION(1, 0, 0)));
  }
  for (const cl_name_version& feature : answers.names(CL_DEVICE_OPENCL_C_FEATURES)) {
    if (std::ranges::count(kFeatures, feature.name) != 0) device.languageFeatures.push_back(feature);
  }
  device.languageVersions = answers.names(CL_DEVICE_OPENCL_C_ALL_VERSIONS);
  if (!device.languageVersions.empty()) return;
  // A driver before OpenCL 3.0 has no list.
  for (const int minor : {0, 1, 2})
    device.languageVersions.push_back(nameVersion("OpenCL C", CL_MAKE_VERSION(1, minor, 0)));
}

void addImages(DeviceProperties& device, const Answers& answers, std::span<const cl_image_format> formats) {
  const auto size = [&](cl_device_info name) { return answers.value<std::size_t>(name); };
  device.images = {.max2dExtent = std::min(size(CL_DEVICE_IMAGE2D_MAX_WIDTH), size(CL_DEVICE_IMAGE2D_MAX_HEIGHT)),
                   .max3dExtent = std::min({size(CL_DEVICE_IMAGE3D_MAX_WIDTH), size(CL_DEVICE_IMAGE3D_MAX_HEIGHT),
                                            size(CL_DEVICE_IMAGE3D_MAX_DEPTH)}),
                   .maxLayers = size(CL_DEVICE_IMAGE_MAX_ARRAY_SIZE),
                   .maxBufferPixels = size(CL_DEVICE_IMAGE_MAX_BUFFER_SIZE),
                   .maxArguments = answers.value<cl_uint>(CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS),
                   .maxSamplers = answers.value<cl_uint>(CL_DEVICE_MAX_SAMPLERS),
                   .pitchAlignment = answers.value<cl_uint>(CL_DEVICE_IMAGE_PITCH_ALIGNMENT),
                   .baseAlignment = answers.value<cl_uint>(CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT)};
  // Core can fill only these.
  for (const cl_image_format& format : libraryImageFormats()) {
    const auto isSame = [&](const cl_image_format& other) { return sameFormat(format, other); };
    if (std::ranges::any_of(formats, isSame)) device.imageFormats.push_back(format);
  }
}

void addAnswers(DeviceProperties& device, const Answers& answers, const Description& description) {
  for (const cl_device_info name : kForwardedQueries) {
    if (description.answers.contains(name)) device.forwardedAnswers[name] = description.answers.at(name);
  }
  device.forwardedAnswers[CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT] =
      support::bytesOf(answers.value<cl_bool>(CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT));
  device.forwardedAnswers[CL_DEVICE_MEM_BASE_ADDR_ALIGN] =
      support::bytesOf(std::max(answers.value<cl_uint>(CL_DEVICE_MEM_BASE_ADDR_ALIGN), 8 * abi::kMaxAlignment));
}

}  // namespace

std::vector<cl_name_version> hostExtensions() {
  return {nameVersion("cl_khr_command_buffer", CL_MAKE_VERSION(0, 9, 8)),
          nameVersion("cl_khr_command_buffer_mutable_dispatch", CL_MAKE_VERSION(0, 9, 5)),
          nameVersion("cl_khr_create_command_queue", CL_MAKE_VERSION(1, 0, 0)),
          nameVersion("cl_khr_device_uuid", CL_MAKE_VERSION(1, 0, 0)),
          nameVersion("cl_khr_extended_versioning", CL_MAKE_VERSION(1, 0, 0)),
          nameVersion("cl_khr_icd", CL_MAKE_VERSION(1, 0, 0))};
}

DeviceProperties propertiesOf(const Description& description, const std::string& place) {
  const Answers answers(description);
  const std::string name = answers.text(CL_DEVICE_NAME);
  if (answers.value<cl_uint>(CL_DEVICE_ADDRESS_BITS) != 64 || !answers.value<cl_bool>(CL_DEVICE_ENDIAN_LITTLE)) {
    throw std::runtime_error(name + " is not a little-endian device of 64 bits");
  }
  DeviceProperties device{
      .type = answers.value<cl_device_type>(CL_DEVICE_TYPE) & ~cl_device_type{CL_DEVICE_TYPE_DEFAULT},
      .name = description.server.empty() ? name : fmt::format("{} at {}", name, description.server),
      .vendor = answers.text(CL_DEVICE_VENDOR),
      .vendorId = answers.value<cl_uint>(CL_DEVICE_VENDOR_ID),
      .identity = fmt::format("{} {}", name, place),
      .hasCompiler = answers.value<cl_bool>(CL_DEVICE_COMPILER_AVAILABLE) != 0,
      .computeUnits = answers.value<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS),
      .clockMegahertz = answers.value<cl_uint>(CL_DEVICE_MAX_CLOCK_FREQUENCY),
      .maxWorkGroupSize = answers.value<std::size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE),
      .maxWorkGroupDepth = answers.value<std::size_t>(CL_DEVICE_MAX_WORK_ITEM_SIZES),
      .preferredWorkGroupMultiple = answers.value<std::size_t>(CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, 1),
      .maxParameterBytes = answers.value<std::size_t>(CL_DEVICE_MAX_PARAMETER_SIZE),
      .maxConstantArguments = answers.value<cl_uint>(CL_DEVICE_MAX_CONSTANT_ARGS),
      .printfBytes = answers.value<std::size_t>(CL_DEVICE_PRINTF_BUFFER_SIZE),
      .globalMemoryBytes = answers.value<cl_ulong>(CL_DEVICE_GLOBAL_MEM_SIZE),
      .maxAllocationBytes = answers.value<cl_ulong>(CL_DEVICE_MAX_MEM_ALLOC_SIZE),
      .constantBufferBytes = answers.value<cl_ulong>(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE),
      .globalVariableBytes = answers.value<std::size_t>(CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE),
      .localMemoryBytes = answers.value<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE),
      .localMemoryType = answers.value<cl_device_local_mem_type>(CL_DEVICE_LOCAL_MEM_TYPE),
      .cacheBytes = answers.value<cl_ulong>(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE),
      .cacheLineBytes = answers.value<cl_uint>(CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE),
      .correctsErrors = answers.value<cl_bool>(CL_DEVICE_ERROR_CORRECTION_SUPPORT) != 0};
  addLanguage(device, answers);
  addImages(device, answers, description.imageFormats);
  addAnswers(device, answers, description);
  return device;
}

}  // namespace treadle::driver::forward
