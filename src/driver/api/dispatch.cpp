// The table through which ICD loaders call.
#include "driver/api/dispatch.hpp"

#include <CL/cl_icd.h>

#include <tuple>
#include <type_traits>

#include "driver/api/entry.hpp"

namespace treadle::driver {
namespace {

template <typename Result, typename... Parameters>
Result refuse([[maybe_unused]] Parameters... parameters) {
  const cl_int code = guard(
      nullptr, [] { fail(CL_INVALID_OPERATION, "the platform does not have the extension"); }, "an extension function");
  if constexpr (std::is_pointer_v<Result>) {
    // A function that returns an object has the error code as its last parameter.
    if (cl_int* errorCode = std::get<sizeof...(Parameters) - 1>(std::tie(parameters...))) *errorCode = code;
    return nullptr;
  } else {
    return code;
  }
}

/// Fills the slot, whatever its type, of a function of an extension that we do not have.
struct Absent {
  template <typename Result, typename... Parameters>
  using Function = Result (*)(Parameters...);

  template <typename Result, typename... Parameters>
  constexpr operator Function<Result, Parameters...>() const {
    return refuse<Result, Parameters...>;
  }
  /// The headers give the functions of other operating systems no type.
  operator void*() const { return reinterpret_cast<void*>(refuse<cl_int>); }
};

const cl_icd_dispatch kTable = {
    .clGetPlatformIDs = clGetPlatformIDs,
    .clGetPlatformInfo = clGetPlatformInfo,
    .clGetDeviceIDs = clGetDeviceIDs,
    .clGetDeviceInfo = clGetDeviceInfo,
    .clCreateContext = clCreateContext,
    .clCreateContextFromType = clCreateContextFromType,
    .clRetainContext = clRetainContext,
    .clReleaseContext = clReleaseContext,
    .clGetContextInfo = clGetContextInfo,
    .clCreateCommandQueue = clCreateCommandQueue,
    .clRetainCommandQueue = clRetainCommandQueue,
    .clReleaseCommandQueue = clReleaseCommandQueue,
    .clGetCommandQueueInfo = clGetCommandQueueInfo,
    .clSetCommandQueueProperty = clSetCommandQueueProperty,
    .clCreateBuffer = clCreateBuffer,
    .clCreateImage2D = clCreateImage2D,
    .clCreateImage3D = clCreateImage3D,
    .clRetainMemObject = clRetainMemObject,
    .clReleaseMemObject = clReleaseMemObject,
    .clGetSupportedImageFormats = clGetSupportedImageFormats,
    .clGetMemObjectInfo = clGetMemObjectInfo,
    .clGetImageInfo = clGetImageInfo,
    .clCreateSampler = clCreateSampler,
    .clRetainSampler = clRetainSampler,
    .clReleaseSampler = clReleaseSampler,
    .clGetSamplerInfo = clGetSamplerInfo,
    .clCreateProgramWithSource = clCreateProgramWithSource,
    .clCreateProgramWithBinary = clCreateProgramWithBinary,
    .clRetainProgram = clRetainProgram,
    .clReleaseProgram = clReleaseProgram,
    .clBuildProgram = clBuildProgram,
    .clUnloadCompiler = clUnloadCompiler,
    .clGetProgramInfo = clGetProgramInfo,
    .clGetProgramBuildInfo = clGetProgramBuildInfo,
    .clCreateKernel = clCreateKernel,
    .clCreateKernelsInProgram = clCreateKernelsInProgram,
    .clRetainKernel = clRetainKernel,
    .clReleaseKernel = clReleaseKernel,
    .clSetKernelArg = clSetKernelArg,
    .clGetKernelInfo = clGetKernelInfo,
    .clGetKernelWorkGroupInfo = clGetKernelWorkGroupInfo,
    .clWaitForEvents = clWaitForEvents,
    .clGetEventInfo = clGetEventInfo,
    .clRetainEvent = clRetainEvent,
    .clReleaseEvent = clReleaseEvent,
    .clGetEventProfilingInfo = clGetEventProfilingInfo,
    .clFlush = clFlush,
    .clFinish = clFinish,
    .clEnqueueReadBuffer = clEnqueueReadBuffer,
    .clEnqueueWriteBuffer = clEnqueueWriteBuffer,
    .clEnqueueCopyBuffer = clEnqueueCopyBuffer,
    .clEnqueueReadImage = clEnqueueReadImage,
    .clEnqueueWriteImage = clEnqueueWriteImage,
    .clEnqueueCopyImage = clEnqueueCopyImage,
    .clEnqueueCopyImageToBuffer = clEnqueueCopyImageToBuffer,
    .clEnqueueCopyBufferToImage = clEnqueueCopyBufferToImage,
    .clEnqueueMapBuffer = clEnqueueMapBuffer,
    .clEnqueueMapImage = clEnqueueMapImage,
    .clEnqueueUnmapMemObject = clEnqueueUnmapMemObject,
    .clEnqueueNDRangeKernel = clEnqueueNDRangeKernel,
    .clEnqueueTask = clEnqueueTask,
    .clEnqueueNativeKernel = clEnqueueNativeKernel,
    .clEnqueueMarker = clEnqueueMarker,
    .clEnqueueWaitForEvents = clEnqueueWaitForEvents,
    .clEnqueueBarrier = clEnqueueBarrier,
    .clGetExtensionFunctionAddress = clGetExtensionFunctionAddress,
    .clCreateFromGLBuffer = Absent(),
    .clCreateFromGLTexture2D = Absent(),
    .clCreateFromGLTexture3D = Absent(),
    .clCreateFromGLRenderbuffer = Absent(),
    .clGetGLObjectInfo = Absent(),
    .clGetGLTextureInfo = Absent(),
    .clEnqueueAcquireGLObjects = Absent(),
    .clEnqueueReleaseGLObjects = Absent(),
    .clGetGLContextInfoKHR = Absent(),
    .clGetDeviceIDsFromD3D10KHR = Absent(),
    .clCreateFromD3D10BufferKHR = Absent(),
    .clCreateFromD3D10Texture2DKHR = Absent(),
    .clCreateFromD3D10Texture3DKHR = Absent(),
    .clEnqueueAcquireD3D10ObjectsKHR = Absent(),
    .clEnqueueReleaseD3D10ObjectsKHR = Absent(),
    .clSetEventCallback = clSetEventCallback,
    .clCreateSubBuffer = clCreateSubBuffer,
    .clSetMemObjectDestructorCallback = clSetMemObjectDestructorCallback,
    .clCreateUserEvent = clCreateUserEvent,
    .clSetUserEventStatus = clSetUserEventStatus,
    .clEnqueueReadBufferRect = clEnqueueReadBufferRect,
    .clEnqueueWriteBufferRect = clEnqueueWriteBufferRect,
    .clEnqueueCopyBufferRect = clEnqueueCopyBufferRect,
    .clCreateSubDevicesEXT = Absent(),
    .clRetainDeviceEXT = Absent(),
    .clReleaseDeviceEXT = Absent(),
    .clCreateEventFromGLsyncKHR = Absent(),
    .clCreateSubDevices = clCreateSubDevices,
    .clRetainDevice = clRetainDevice,
    .clReleaseDevice = clReleaseDevice,
    .clCreateImage = clCreateImage,
    .clCreateProgramWithBuiltInKernels = clCreateProgramWithBuiltInKernels,
    .clCompileProgram = clCompileProgram,
    .clLinkProgram = clLinkProgram,
    .clUnloadPlatformCompiler = clUnloadPlatformCompiler,
    .clGetKernelArgInfo = clGetKernelArgInfo,
    .clEnqueueFillBuffer = clEnqueueFillBuffer,
    .clEnqueueFillImage = clEnqueueFillImage,
    .clEnqueueMigrateMemObjects = clEnqueueMigrateMemObjects,
    .clEnqueueMarkerWithWaitList = clEnqueueMarkerWithWaitList,
    .clEnqueueBarrierWithWaitList = clEnqueueBarrierWithWaitList,
    .clGetExtensionFunctionAddressForPlatform = clGetExtensionFunctionAddressForPlatform,
    .clCreateFromGLTexture = Absent(),
    .clGetDeviceIDsFromD3D11KHR = Absent(),
    .clCreateFromD3D11BufferKHR = Absent(),
    .clCreateFromD3D11Texture2DKHR = Absent(),
    .clCreateFromD3D11Texture3DKHR = Absent(),
    .clCreateFromDX9MediaSurfaceKHR = Absent(),
    .clEnqueueAcquireD3D11ObjectsKHR = Absent(),
    .clEnqueueReleaseD3D11ObjectsKHR = Absent(),
    .clGetDeviceIDsFromDX9MediaAdapterKHR = Absent(),
    .clEnqueueAcquireDX9MediaSurfacesKHR = Absent(),
    .clEnqueueReleaseDX9MediaSurfacesKHR = Absent(),
    .clCreateFromEGLImageKHR = Absent(),
    .clEnqueueAcquireEGLObjectsKHR = Absent(),
    .clEnqueueReleaseEGLObjectsKHR = Absent(),
    .clCreateEventFromEGLSyncKHR = Absent(),
    .clCreateCommandQueueWithProperties = clCreateCommandQueueWithProperties,
    .clCreatePipe = clCreatePipe,
    .clGetPipeInfo = clGetPipeInfo,
    .clSVMAlloc = clSVMAlloc,
    .clSVMFree = clSVMFree,
    .clEnqueueSVMFree = clEnqueueSVMFree,
    .clEnqueueSVMMemcpy = clEnqueueSVMMemcpy,
    .clEnqueueSVMMemFill = clEnqueueSVMMemFill,
    .clEnqueueSVMMap = clEnqueueSVMMap,
    .clEnqueueSVMUnmap = clEnqueueSVMUnmap,
    .clCreateSamplerWithProperties = clCreateSamplerWithProperties,
    .clSetKernelArgSVMPointer = clSetKernelArgSVMPointer,
    .clSetKernelExecInfo = clSetKernelExecInfo,
    .clGetKernelSubGroupInfoKHR = clGetKernelSubGroupInfo,
    .clCloneKernel = clCloneKernel,
    .clCreateProgramWithIL = clCreateProgramWithIL,
    .clEnqueueSVMMigrateMem = clEnqueueSVMMigrateMem,
    .clGetDeviceAndHostTimer = clGetDeviceAndHostTimer,
    .clGetHostTimer = clGetHostTimer,
    .clGetKernelSubGroupInfo = clGetKernelSubGroupInfo,
    .clSetDefaultDeviceCommandQueue = clSetDefaultDeviceCommandQueue,
    .clSetProgramReleaseCallback = clSetProgramReleaseCallback,
    .clSetProgramSpecializationConstant = clSetProgramSpecializationConstant,
    .clCreateBufferWithProperties = clCreateBufferWithProperties,
    .clCreateImageWithProperties = clCreateImageWithProperties,
    .clSetContextDestructorCallback = clSetContextDestructorCallback,
};

}  // namespace

const void* dispatchTable() { return &kTable; }

}  // namespace treadle::driver
