// Entry points on contexts.
#include "driver/core/context.hpp"

#include "driver/api/entry.hpp"
#include "driver/api/info.hpp"
#include "driver/api/lists.hpp"
#include "driver/api/platform.hpp"

using namespace treadle::driver;

namespace {

using Notify = void (*)(const char* message, const void* details, size_t detailBytes, void* userData);

std::vector<cl_context_properties> checkProperties(const cl_context_properties* list) {
  return readProperties(list, CL_INVALID_PROPERTY, [](cl_context_properties name, cl_context_properties value) {
    if (name == CL_CONTEXT_PLATFORM) {
      require(reinterpret_cast<cl_platform_id>(value) == Platform::instance().handle(), CL_INVALID_PLATFORM,
              "CL_CONTEXT_PLATFORM is not this platform");
    } else if (name == CL_CONTEXT_INTEROP_USER_SYNC) {
      require(value == CL_TRUE || value == CL_FALSE, CL_INVALID_PROPERTY, "CL_CONTEXT_INTEROP_USER_SYNC is {}", value);
    } else {
      return false;
    }
    return true;
  });
}

Context::ErrorCallback checkCallback(Notify notify, void* userData) {
  require(notify != nullptr || userData == nullptr, CL_INVALID_VALUE, "there is user data but no callback");
  if (notify == nullptr) return nullptr;
  return [=](const char* message) { notify(message, nullptr, 0, userData); };
}

}  // namespace

cl_context clCreateContext(const cl_context_properties* list, cl_uint deviceCount, const cl_device_id* handles,
                           Notify notify, void* userData, cl_int* errorCode) {
  return guardCreate(nullptr, errorCode, [&] {
    auto properties = checkProperties(list);
    require(handles != nullptr && deviceCount != 0, CL_INVALID_VALUE, "the list of devices is empty");
    auto onError = checkCallback(notify, userData);
    std::vector<Device*> devices;
    for (Device* device : lookUpAll<Device>(handles, deviceCount)) {
      if (std::ranges::find(devices, device) == devices.end()) devices.push_back(device);
    }
    return publish(makeRef<Context>(std::move(devices), std::move(properties), std::move(onError)));
  });
}

cl_context clCreateContextFromType(const cl_context_properties* list, cl_device_type type, Notify notify,
                                   void* userData, cl_int* errorCode) {
  return guardCreate(nullptr, errorCode, [&] {
    auto properties = checkProperties(list);
    auto onError = checkCallback(notify, userData);
    std::vector<Device*> devices = Platform::instance().devices(type);
    require(!devices.empty(), CL_DEVICE_NOT_FOUND, "there is no device of type {:#x}", type);
    return publish(makeRef<Context>(std::move(devices), std::move(properties), std::move(onError)));
  });
}

cl_int clRetainContext(cl_context context) { return retainHandle<Context>(context); }

cl_int clReleaseContext(cl_context context) { return releaseHandle<Context>(context); }

cl_int clGetContextInfo(cl_context handle, cl_context_info name, size_t capacity, void* answer, size_t* answerSize) {
  return guard(handle, [&] {
    const Context& context = lookUp<Context>(handle);
    const InfoWriter info(capacity, answer, answerSize);
    switch (name) {
      case CL_CONTEXT_REFERENCE_COUNT:
        return info.value<cl_uint>(context.userReferences());
      case CL_CONTEXT_NUM_DEVICES:
        return info.value<cl_uint>(context.devices().size());
      case CL_CONTEXT_DEVICES:
        return info.array<cl_device_id>(handlesOf(context.devices()));
      case CL_CONTEXT_PROPERTIES:
        return info.array<cl_context_properties>(context.properties());
      default:
        InfoWriter::unknown(name);
    }
  });
}

cl_int clSetContextDestructorCallback(cl_context handle, void (*notify)(cl_context, void*), void* userData) {
  return guard(handle, [&] {
    auto& context = lookUp<Context>(handle);
    require(notify != nullptr, CL_INVALID_VALUE, "the callback is null");
    context.destructorCallbacks().add([=] { notify(handle, userData); });
  });
}
