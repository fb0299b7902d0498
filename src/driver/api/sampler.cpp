// Entry points on samplers.
#include "driver/core/sampler.hpp"

#include "driver/api/entry.hpp"
#include "driver/api/info.hpp"
#include "driver/api/lists.hpp"

using namespace treadle::driver;

namespace {

/// Returns false if there is no such property.
bool setProperty(SamplerState& state, cl_sampler_properties name, cl_sampler_properties value) {
  switch (name) {
    case CL_SAMPLER_NORMALIZED_COORDS:
      require(value == CL_TRUE || value == CL_FALSE, CL_INVALID_VALUE, "{} is not CL_TRUE or CL_FALSE", value);
      state.normalizedCoordinates = value == CL_TRUE;
      return true;
    case CL_SAMPLER_ADDRESSING_MODE:
      require(value >= CL_ADDRESS_NONE && value <= CL_ADDRESS_MIRRORED_REPEAT, CL_INVALID_VALUE,
              "{:#x} is not an addressing mode", value);
      state.addressing = value;
      return true;
    case CL_SAMPLER_FILTER_MODE:
      require(value == CL_FILTER_NEAREST || value == CL_FILTER_LINEAR, CL_INVALID_VALUE, "{:#x} is not a filter mode",
              value);
      state.filter = value;
      return true;
    default:
      return false;
  }
}

}  // namespace

cl_sampler clCreateSamplerWithProperties(cl_context handle, const cl_sampler_properties* list, cl_int* errorCode) {
  return guardCreate(handle, errorCode, [&] {
    auto& context = lookUp<Context>(handle);
    SamplerState state;
    auto properties =
        readProperties(list, CL_INVALID_VALUE, [&](auto name, auto value) { return setProperty(state, name, value); });
    return publish(makeRef<Sampler>(context, state, std::move(properties)));
  });
}

cl_sampler clCreateSampler(cl_context handle, cl_bool normalizedCoordinates, cl_addressing_mode addressing,
                           cl_filter_mode filter, cl_int* errorCode) {
  return guardCreate(handle, errorCode, [&] {
    auto& context = lookUp<Context>(handle);
    SamplerState state;
    setProperty(state, CL_SAMPLER_NORMALIZED_COORDS, normalizedCoordinates);
    setProperty(state, CL_SAMPLER_ADDRESSING_MODE, addressing);
    setProperty(state, CL_SAMPLER_FILTER_MODE, filter);
    return publish(makeRef<Sampler>(context, state, std::vector<cl_sampler_properties>()));
  });
}

cl_int clRetainSampler(cl_sampler sampler) { return retainHandle<Sampler>(sampler); }

cl_int clReleaseSampler(cl_sampler sampler) { return releaseHandle<Sampler>(sampler); }

cl_int clGetSamplerInfo(cl_sampler handle, cl_sampler_info name, size_t capacity, void* answer, size_t* answerSize) {
  return guard(handle, [&] {
    const Sampler& sampler = lookUp<Sampler>(handle);
    const InfoWriter info(capacity, answer, answerSize);
    switch (name) {
      case CL_SAMPLER_REFERENCE_COUNT:
        return info.value<cl_uint>(sampler.userReferences());
      case CL_SAMPLER_CONTEXT:
        return info.value<cl_context>(sampler.context().handle());
      case CL_SAMPLER_NORMALIZED_COORDS:
        return info.boolean(sampler.state().normalizedCoordinates);
      case CL_SAMPLER_ADDRESSING_MODE:
        return info.value<cl_addressing_mode>(sampler.state().addressing);
      case CL_SAMPLER_FILTER_MODE:
        return info.value<cl_filter_mode>(sampler.state().filter);
      case CL_SAMPLER_PROPERTIES:
        return info.array<cl_sampler_properties>(sampler.properties());
      default:
        InfoWriter::unknown(name);
    }
  });
}
