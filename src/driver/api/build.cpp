// Building, compiling and linking. Each call ends its work, and calls its callback, before it returns.
#include <string>
#include <vector>

#include "driver/api/device_list.hpp"
#include "driver/api/entry.hpp"
#include "driver/core/program.hpp"

using namespace treadle;
using namespace treadle::driver;

namespace {

using BuildCallback = void (*)(cl_program, void*);

class Notification {
 public:
  Notification(BuildCallback callback, void* data) : callback_(callback), data_(data) {
    require(callback != nullptr || data == nullptr, CL_INVALID_VALUE, "there is user data but no callback");
  }

  void send(cl_program program) const {
    if (callback_ != nullptr) callback_(program, data_);
  }

 private:
  BuildCallback callback_;
  void* data_;
};

std::string textOf(const char* options) { return options != nullptr ? options : ""; }

void requireSuccess(const BuildOutcome& result, cl_int invalidOptions, cl_int failure) {
  const cl_int code = result.outcome == abi::Outcome::InvalidOptions ? invalidOptions : failure;
  require(result.outcome == abi::Outcome::Success, code, "the log says:\n{}", result.log);
}

std::vector<Program*> programsOf(const Context& context, const cl_program* handles, cl_uint count) {
  std::vector<Program*> programs = lookUpAll<Program>(handles, count);
  for (const Program* program : programs) {
    require(&program->context() == &context, CL_INVALID_CONTEXT, "an input belongs to another context");
  }
  return programs;
}

std::vector<abi::SourceFile> headerFiles(const Context& context, cl_uint count, const cl_program* headers,
                                         const char** names) {
  require((count > 0) == (headers != nullptr) && (count > 0) == (names != nullptr), CL_INVALID_VALUE,
          "the number of headers does not agree with their lists");
  std::vector<abi::SourceFile> files;
  for (const Program* header : programsOf(context, headers, count)) {
    const char* name = names[files.size()];
    require(name != nullptr, CL_INVALID_VALUE, "the name of header {} is null", files.size());
    require(header->origin() == Program::Origin::Source, CL_INVALID_OPERATION, "the header '{}' has no source", name);
    files.push_back({.name = name, .text = std::string(header->source())});
  }
  return files;
}

}  // namespace

cl_int clBuildProgram(cl_program program, cl_uint deviceCount, const cl_device_id* deviceList, const char* options,
                      BuildCallback callback, void* data) {
  Ref<Program> subject;  // The callback may release it.
  return guard(program, [&] {
    subject = Ref(lookUp<Program>(program));
    const std::vector<Device*> devices = listedOrAllDevices(subject->devices(), deviceCount, deviceList);
    const Notification notification(callback, data);
    const BuildOutcome result = subject->build(devices, textOf(options));
    notification.send(program);
    requireSuccess(result, CL_INVALID_BUILD_OPTIONS, CL_BUILD_PROGRAM_FAILURE);
  });
}

cl_int clCompileProgram(cl_program program, cl_uint deviceCount, const cl_device_id* deviceList, const char* options,
                        cl_uint headerCount, const cl_program* headers, const char** headerNames,
                        BuildCallback callback, void* data) {
  Ref<Program> subject;  // The callback may release it.
  return guard(program, [&] {
    subject = Ref(lookUp<Program>(program));
    const std::vector<Device*> devices = listedOrAllDevices(subject->devices(), deviceCount, deviceList);
    std::vector<abi::SourceFile> files;
    if (subject->origin() != Program::Origin::Spirv) {
      files = headerFiles(subject->context(), headerCount, headers, headerNames);
    }
    const Notification notification(callback, data);
    const BuildOutcome result = subject->compile(devices, textOf(options), files);
    notification.send(program);
    requireSuccess(result, CL_INVALID_COMPILER_OPTIONS, CL_COMPILE_PROGRAM_FAILURE);
  });
}

cl_program clLinkProgram(cl_context context, cl_uint deviceCount, const cl_device_id* deviceList, const char* options,
                         cl_uint inputCount, const cl_program* inputList, BuildCallback callback, void* data,
                         cl_int* errorCode) {
  cl_program linked = nullptr;
  const cl_int code = guard(context, [&] {
    auto& owner = lookUp<Context>(context);
    std::vector<Build> builds;
    for (Device* device : listedOrAllDevices(owner.devices(), deviceCount, deviceList)) {
      builds.push_back({.device = device});
    }
    require(inputCount > 0 && inputList != nullptr, CL_INVALID_VALUE, "the list of inputs is null or empty");
    const std::vector<Program*> inputs = programsOf(owner, inputList, inputCount);
    const Notification notification(callback, data);

    const Ref<Program> program = makeRef<Program>(owner, Program::Origin::Link, std::move(builds));
    const BuildOutcome result = program->link(inputs, textOf(options));
    // A link that began and failed still gives a program, which holds the log.
    if (result.outcome != abi::Outcome::InvalidOptions) {
      linked = publish(program);
      notification.send(linked);
    }
    requireSuccess(result, CL_INVALID_LINKER_OPTIONS, CL_LINK_PROGRAM_FAILURE);
  });
  if (errorCode != nullptr) *errorCode = code;
  return linked;
}

// The compiler is a process for each job, so there is nothing to unload.

cl_int clUnloadCompiler() { return CL_SUCCESS; }

cl_int clUnloadPlatformCompiler(cl_platform_id platform) {
  return guard(platform, [&] {
    if (findObject(platform, ObjectKind::Platform) == nullptr) {
      refuseHandle(platform, ObjectKind::Platform, CL_INVALID_PLATFORM);
    }
  });
}
