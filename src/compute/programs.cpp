#include "compute/programs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "support/disk_cache.hpp"
#include "support/hash.hpp"
#include "support/log.hpp"

namespace treadle::compute {
namespace {

/// Otherwise its code depends on more than its text and options.
bool isSelfContained(const Source& source) {
  const auto mentions = [&](const char* word) {
    return (source.text + source.options).find(word) != std::string::npos;
  };
  return !mentions("include") && !mentions("__DATE__") && !mentions("__TIME");
}

std::string buildLog(cl_program program, cl_device_id device) {
  std::size_t size = 0;
  TREADLE_CALL(clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_LOG, 0, nullptr, &size);
  std::vector<char> log(size + 1);
  TREADLE_CALL(clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_LOG, size, log.data(), nullptr);
  return log.data();
}

std::string binaryOf(cl_program program, cl_device_id device) {
  const auto devices = infoList<cl_device_id>(program, CL_PROGRAM_DEVICES);
  const std::size_t index = std::ranges::find(devices, device) - devices.begin();
  std::vector<std::string> binaries;
  for (const std::size_t size : infoList<std::size_t>(program, CL_PROGRAM_BINARY_SIZES))
    binaries.emplace_back(size, '\0');
  std::vector<char*> places;
  places.reserve(binaries.size());
  for (std::string& binary : binaries) places.push_back(binary.data());
  query(program, CL_PROGRAM_BINARIES, places.size() * sizeof(char*), places.data());
  return binaries.at(index);
}

}  // namespace

std::shared_ptr<const CompiledKernel> Programs::get(const Source& source, std::source_location place) {
  if (!isSelfContained(source)) return std::make_shared<CompiledKernel>(build(source, place));
  Entry& entry =
      find(support::digest(fmt::format("{1}{0}{2}{0}{3}", '\0', source.kernel, source.options, source.text)));
  const std::scoped_lock lock(entry.mutex);
  if (!entry.kernel.handle) entry.kernel = build(source, place);
  // It lives as long as the context, which the user's Kernel holds.
  return {std::shared_ptr<void>(), &entry.kernel};
}

Programs::Entry& Programs::find(std::string key) {
  const std::scoped_lock lock(mutex_);
  return entries_[std::move(key)];
}

Source Programs::withOwnOptions(Source source) const {
  // Some drivers print a count of warnings, and some take a later language, in which a plain pointer is not private.
  source.options += " -w -cl-std=CL1.2";
  if (properties_.isCpu) source.options += " -DIS_FOR_CPU";
  if (properties_.roundsQuotients) source.options += " -cl-fp32-correctly-rounded-divide-sqrt";
  return source;
}

CompiledKernel Programs::build(const Source& source, std::source_location place) const {
  // Treadle's driver has a cache of its own.
  const bool isStored = !properties_.isOwn && isSelfContained(source);
  const support::DiskCache cache = support::DiskCache::fromSettings();
  const std::string key = support::digest(fmt::format("{1}{0}{2}{0}{3}{0}{4}", '\0', properties_.name,
                                                      properties_.driverVersion, source.options, source.text));

  const std::optional<std::string> binary = isStored ? cache.load(key) : std::nullopt;
  Handle<cl_program> program = binary ? buildBinary(*binary, source.options) : nullptr;
  if (!program) {
    program = buildText(source, place);
    if (isStored && cache.isOn()) cache.store(key, binaryOf(program.get(), device_));
  }
  const CallSite site("clCreateKernel", place);
  return {source.kernel,
          Handle<cl_kernel>(create(site, dispatch(context_).clCreateKernel, program.get(), source.kernel.c_str()))};
}

Handle<cl_program> Programs::buildText(const Source& source, std::source_location place) const {
  support::log(fmt::format("building '{}' for {}", source.kernel, properties_.name));
  const char* text = source.text.c_str();
  Handle<cl_program> program(TREADLE_CREATE(clCreateProgramWithSource, context_, 1, &text, nullptr));
  const cl_int status =
      dispatch(context_).clBuildProgram(program.get(), 1, &device_, source.options.c_str(), nullptr, nullptr);
  if (status == CL_SUCCESS) return program;
  noteReason("", nullptr, 0, nullptr);
  throw Error("clBuildProgram", status, buildLog(program.get(), device_), place);
}

/// Null if the driver no longer takes it.
Handle<cl_program> Programs::buildBinary(std::string_view binary, const std::string& options) const {
  const std::size_t size = binary.size();
  const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
  try {
    Handle<cl_program> program(
        TREADLE_CREATE(clCreateProgramWithBinary, context_, 1, &device_, &size, &bytes, nullptr));
    TREADLE_CALL(clBuildProgram, program.get(), 1, &device_, options.c_str(), nullptr, nullptr);
    return program;
  } catch (const Error& error) {
    support::log(error.what());
    return nullptr;
  }
}

}  // namespace treadle::compute
