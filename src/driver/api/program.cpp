// Making programs, and asking about them.
#include "driver/core/program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <optional>

#include "abi/spirv.hpp"
#include "driver/api/device_list.hpp"
#include "driver/api/entry.hpp"
#include "driver/api/info.hpp"

using namespace treadle;
using namespace treadle::driver;

namespace {

std::string joinSource(cl_uint count, const char** strings, const size_t* lengths) {
  require(count > 0 && strings != nullptr, CL_INVALID_VALUE, "there are no strings");
  std::string source;
  for (cl_uint index = 0; index < count; ++index) {
    require(strings[index] != nullptr, CL_INVALID_VALUE, "string {} is null", index);
    const bool hasLength = lengths != nullptr && lengths[index] != 0;
    source.append(strings[index], hasLength ? lengths[index] : std::strlen(strings[index]));
  }
  std::erase(source, '\0');  // Lengths often count the terminator.
  return source;
}

/// Checks only that it is a header and whole instructions. The build checks the rest, and has a log to say what is
/// wrong.
std::string copyModule(const void* bytes, size_t length) {
  constexpr std::size_t kHeaderWords = 5;
  require(bytes != nullptr && length > 0, CL_INVALID_VALUE, "the module is null or empty");
  const auto wordAt = [&](std::size_t index) {
    std::uint32_t word = 0;
    std::memcpy(&word, static_cast<const char*>(bytes) + index * sizeof word, sizeof word);
    return word;
  };
  const std::size_t count = length / sizeof(std::uint32_t);
  require(count > kHeaderWords && wordAt(0) == spv::MagicNumber, CL_INVALID_VALUE, "this is not a SPIR-V module");
  require(length % sizeof(std::uint32_t) == 0, CL_INVALID_VALUE, "the SPIR-V module ends within a word");
  for (std::size_t index = kHeaderWords; index < count;) {
    const std::size_t size = wordAt(index) >> spv::WordCountShift;
    require(size > 0 && size <= count - index, CL_INVALID_VALUE,
            "the SPIR-V module is cut short or damaged: the instruction at word {} has {} words", index, size);
    index += size;
  }
  return {static_cast<const char*>(bytes), length};
}

std::shared_ptr<const DeviceProgram> loadBinary(const Device& device, const unsigned char* bytes, size_t length) {
  require(bytes != nullptr && length > 0, CL_INVALID_VALUE, "a binary is null or empty");
  try {
    return device.compiler().load({reinterpret_cast<const char*>(bytes), length});
  } catch (const abi::FormatError& error) {
    fail(CL_INVALID_BINARY, "the binary is not a Treadle program: {}", error.what());
  }
}

/// Every binary is tried, so that each gets its status.
std::vector<Build> loadBinaries(std::span<Device* const> devices, const size_t* lengths, const unsigned char** binaries,
                                cl_int* statuses) {
  require(lengths != nullptr && binaries != nullptr, CL_INVALID_VALUE, "the lengths or the binaries are null");
  std::vector<Build> builds;
  std::optional<Error> firstError;
  for (std::size_t index = 0; index < devices.size(); ++index) {
    cl_int status = CL_SUCCESS;
    try {
      builds.push_back(
          {.device = devices[index], .program = loadBinary(*devices[index], binaries[index], lengths[index])});
    } catch (const Error& error) {
      status = error.code();
      if (!firstError) firstError = error;
    }
    if (statuses != nullptr) statuses[index] = status;
  }
  if (firstError) throw Error(*firstError);
  return builds;
}

std::string binaryOf(const Build& build) { return build.program ? build.program->binary() : ""; }

void writeBinaries(const std::vector<Build>& builds, const InfoWriter& info) {
  auto* const* destinations = static_cast<char* const*>(info.reserve(builds.size() * sizeof(char*)));
  if (destinations == nullptr) return;
  for (std::size_t index = 0; index < builds.size(); ++index) {
    if (destinations[index] != nullptr) std::ranges::copy(binaryOf(builds[index]), destinations[index]);
  }
}

std::vector<std::string> kernelNames(const Program& program) {
  const Build build = program.runnableBuilds().front();
  std::vector<std::string> names;
  for (const auto& kernel : build.program->kernels()) names.push_back(kernel->description().name);
  return names;
}

void writeProgramInfo(const Program& program, cl_program_info name, const InfoWriter& info) {
  switch (name) {
    case CL_PROGRAM_REFERENCE_COUNT:
      return info.value<cl_uint>(program.userReferences());
    case CL_PROGRAM_CONTEXT:
      return info.value<cl_context>(program.context().handle());
    case CL_PROGRAM_NUM_DEVICES:
      return info.value<cl_uint>(program.devices().size());
    case CL_PROGRAM_DEVICES: {
      std::vector<cl_device_id> handles;
      for (const Device* device : program.devices()) handles.push_back(device->handle());
      return info.array<cl_device_id>(handles);
    }
    case CL_PROGRAM_SOURCE:
      return info.string(program.source());
    case CL_PROGRAM_IL:
      return info.array<char>(program.spirv());
    case CL_PROGRAM_BINARY_SIZES: {
      std::vector<size_t> sizes;
      for (const Build& build : program.builds()) sizes.push_back(binaryOf(build).size());
      return info.array<size_t>(sizes);
    }
    case CL_PROGRAM_BINARIES:
      return writeBinaries(program.builds(), info);
    case CL_PROGRAM_NUM_KERNELS:
      return info.value<size_t>(kernelNames(program).size());
    case CL_PROGRAM_KERNEL_NAMES:
      return info.string(fmt::to_string(fmt::join(kernelNames(program), ";")));
    case CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT:
    case CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT:
      static_cast<void>(program.runnableBuilds());  // Only an executable may be asked.
      return info.boolean(false);
    default:
      InfoWriter::unknown(name);
  }
}

cl_program_binary_type binaryType(const Build& build) {
  if (!build.program) return CL_PROGRAM_BINARY_TYPE_NONE;
  if (!build.isLinkable()) return CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
  return build.program->kind() == abi::ProgramKind::Library ? CL_PROGRAM_BINARY_TYPE_LIBRARY
                                                            : CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT;
}

void writeBuildInfo(const Build& build, cl_program_build_info name, const InfoWriter& info) {
  switch (name) {
    case CL_PROGRAM_BUILD_STATUS:
      return info.value<cl_build_status>(build.status);
    case CL_PROGRAM_BUILD_OPTIONS:
      return info.string(build.options);
    case CL_PROGRAM_BUILD_LOG:
      return info.string(build.log);
    case CL_PROGRAM_BINARY_TYPE:
      return info.value<cl_program_binary_type>(binaryType(build));
    case CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE:
      return info.value<size_t>(build.program ? build.program->globalBytes() : 0);
    default:
      InfoWriter::unknown(name);
  }
}

}  // namespace

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char** strings, const size_t* lengths,
                                     cl_int* errorCode) {
  return guardCreate(context, errorCode, [&] {
    auto& owner = lookUp<Context>(context);
    return publish(makeRef<Program>(owner, Program::Origin::Source, joinSource(count, strings, lengths)));
  });
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint deviceCount, const cl_device_id* deviceList,
                                     const size_t* lengths, const unsigned char** binaries, cl_int* statuses,
                                     cl_int* errorCode) {
  return guardCreate(context, errorCode, [&] {
    auto& owner = lookUp<Context>(context);
    const std::vector<Device*> devices = listedDevices(owner.devices(), deviceCount, deviceList);
    return publish(
        makeRef<Program>(owner, Program::Origin::Binary, loadBinaries(devices, lengths, binaries, statuses)));
  });
}

cl_program clCreateProgramWithBuiltInKernels(cl_context context, cl_uint deviceCount, const cl_device_id* deviceList,
                                             const char* /*names*/, cl_int* errorCode) {
  return guardCreate(context, errorCode, [&]() -> cl_program {
    listedDevices(lookUp<Context>(context).devices(), deviceCount, deviceList);
    fail(CL_INVALID_VALUE, "no device has built-in kernels");
  });
}

cl_program clCreateProgramWithIL(cl_context context, const void* il, size_t length, cl_int* errorCode) {
  return guardCreate(context, errorCode, [&] {
    auto& owner = lookUp<Context>(context);
    const auto takesSpirv = [](const Device* device) { return !device->properties().spirv.versions.empty(); };
    require(std::ranges::any_of(owner.devices(), takesSpirv), CL_INVALID_OPERATION, "no device takes SPIR-V");
    return publish(makeRef<Program>(owner, Program::Origin::Spirv, copyModule(il, length)));
  });
}

cl_int clSetProgramSpecializationConstant(cl_program program, cl_uint id, size_t size, const void* value) {
  return guard(program, [&] {
    auto& subject = lookUp<Program>(program);
    require(subject.origin() == Program::Origin::Spirv, CL_INVALID_PROGRAM, "the program is not a SPIR-V module");
    const std::size_t expected = subject.specConstantSize(id);
    require(size == expected, CL_INVALID_VALUE, "the constant has {} bytes, not {}", expected, size);
    require(value != nullptr, CL_INVALID_VALUE, "the value is null");
    subject.specialize({.id = id, .bytes = {static_cast<const char*>(value), size}});
  });
}

cl_int clSetProgramReleaseCallback(cl_program program, void (* /*callback*/)(cl_program, void*), void* /*data*/) {
  return guard(program, [&] {
    lookUp<Program>(program);
    fail(CL_INVALID_OPERATION, "no device has destructors of program-scope variables");
  });
}

cl_int clRetainProgram(cl_program program) { return retainHandle<Program>(program); }

cl_int clReleaseProgram(cl_program program) { return releaseHandle<Program>(program); }

cl_int clGetProgramInfo(cl_program program, cl_program_info name, size_t capacity, void* value, size_t* size) {
  return guard(program, [&] { writeProgramInfo(lookUp<Program>(program), name, {capacity, value, size}); });
}

cl_int clGetProgramBuildInfo(cl_program program, cl_device_id device, cl_program_build_info name, size_t capacity,
                             void* value, size_t* size) {
  return guard(program, [&] {
    const auto& subject = lookUp<Program>(program);
    writeBuildInfo(subject.buildFor(lookUp<Device>(device)), name, {capacity, value, size});
  });
}
