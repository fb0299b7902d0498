// libcuda.so.1, opened at run time.
#pragma once

#include "driver/cuda/types.hpp"

namespace treadle::driver::cuda {

class Library {
 public:
  /// These throw std::runtime_error.
  Library();
  [[nodiscard]] void* find(const char* name) const;

 private:
  void* handle_;
};

/// Throws CL_MEM_OBJECT_ALLOCATION_FAILURE or CL_OUT_OF_RESOURCES, with CUDA's words.
[[noreturn]] void throwFailure(Result result, const char* function);

template <typename... Parameters>
class Call {
 public:
  Call(const Library& library, const char* name)
      : function_(reinterpret_cast<Result (*)(Parameters...)>(library.find(name))), name_(name) {}

  Result attempt(Parameters... arguments) const { return function_(arguments...); }
  void operator()(Parameters... arguments) const { check(attempt(arguments...)); }

  /// For a query: false if the work is not done yet.
  [[nodiscard]] bool isReady(Parameters... arguments) const {
    const Result result = attempt(arguments...);
    if (result != Result::NotReady) check(result);
    return result != Result::NotReady;
  }

 private:
  void check(Result result) const {
    if (result != Result::Success) throwFailure(result, name_);
  }

  Result (*function_)(Parameters...);
  const char* name_;
};

struct Api {
  Library library;

  Call<unsigned> init{library, "cuInit"};
  Call<int*> driverVersion{library, "cuDriverGetVersion"};
  Call<Result, const char**> errorString{library, "cuGetErrorString"};

  Call<int*> deviceCount{library, "cuDeviceGetCount"};
  Call<int*, int> device{library, "cuDeviceGet"};
  Call<char*, int, int> deviceName{library, "cuDeviceGetName"};
  Call<unsigned char*, int> deviceUuid{library, "cuDeviceGetUuid_v2"};
  Call<std::size_t*, int> deviceBytes{library, "cuDeviceTotalMem_v2"};
  Call<int*, Attribute, int> deviceAttribute{library, "cuDeviceGetAttribute"};

  Call<ContextHandle*, int> retainPrimaryContext{library, "cuDevicePrimaryCtxRetain"};
  Call<ContextHandle*> currentContext{library, "cuCtxGetCurrent"};
  Call<ContextHandle> pushContext{library, "cuCtxPushCurrent_v2"};
  Call<ContextHandle*> popContext{library, "cuCtxPopCurrent_v2"};

  Call<std::byte**, std::size_t> allocate{library, "cuMemAlloc_v2"};
  Call<std::byte*> free{library, "cuMemFree_v2"};
  Call<std::byte**, std::size_t, unsigned> allocatePinned{library, "cuMemHostAlloc"};
  Call<std::byte*> freePinned{library, "cuMemFreeHost"};
  Call<PoolHandle*, const PoolDescription*> createPool{library, "cuMemPoolCreate"};
  Call<PoolHandle, int, void*> setPoolAttribute{library, "cuMemPoolSetAttribute"};
  Call<std::byte**, std::size_t, PoolHandle, StreamHandle> allocateFromPool{library, "cuMemAllocFromPoolAsync"};
  Call<std::byte*, StreamHandle> freeToPool{library, "cuMemFreeAsync"};
  Call<unsigned, const PointerAttribute*, void**, const void*> pointerAttributes{library, "cuPointerGetAttributes"};

  Call<void*, const void*, std::size_t, StreamHandle> copy{library, "cuMemcpyAsync"};
  Call<const Copy3d*, StreamHandle> copy3d{library, "cuMemcpy3DAsync_v2"};
  Call<std::byte*, std::uint8_t, std::size_t, StreamHandle> fill8{library, "cuMemsetD8Async"};
  Call<std::byte*, std::uint16_t, std::size_t, StreamHandle> fill16{library, "cuMemsetD16Async"};
  Call<std::byte*, std::uint32_t, std::size_t, StreamHandle> fill32{library, "cuMemsetD32Async"};

  Call<ArrayHandle*, const ArrayDescription*> createArray{library, "cuArray3DCreate_v2"};
  Call<ArrayHandle> destroyArray{library, "cuArrayDestroy"};
  Call<SurfaceHandle*, const Resource*> createSurface{library, "cuSurfObjectCreate"};
  Call<SurfaceHandle> destroySurface{library, "cuSurfObjectDestroy"};
  Call<TextureHandle*, const Resource*, const TextureDescription*, const void*> createTexture{library,
                                                                                              "cuTexObjectCreate"};
  Call<TextureHandle> destroyTexture{library, "cuTexObjectDestroy"};
  /// The map, the element type, the rank, the address, extents, strides, the box, steps, and four modes.
  Call<void*, int, unsigned, void*, const std::uint64_t*, const std::uint64_t*, const unsigned*, const unsigned*, int,
       int, int, int>
      encodeTensorMap{library, "cuTensorMapEncodeTiled"};

  Call<StreamHandle*, unsigned> createStream{library, "cuStreamCreate"};
  Call<StreamHandle> destroyStream{library, "cuStreamDestroy_v2"};
  Call<StreamHandle, ContextHandle*> streamContext{library, "cuStreamGetCtx"};
  Call<StreamHandle> queryStream{library, "cuStreamQuery"};
  Call<StreamHandle> synchronize{library, "cuStreamSynchronize"};
  Call<StreamHandle, EventHandle, unsigned> awaitEvent{library, "cuStreamWaitEvent"};
  Call<StreamHandle, std::byte*, std::uint32_t, unsigned> writeWord{library, "cuStreamWriteValue32_v2"};

  Call<EventHandle*, unsigned> createEvent{library, "cuEventCreate"};
  Call<EventHandle> destroyEvent{library, "cuEventDestroy_v2"};
  Call<EventHandle, StreamHandle> recordEvent{library, "cuEventRecord"};
  Call<EventHandle> queryEvent{library, "cuEventQuery"};
  Call<float*, EventHandle, EventHandle> millisecondsBetween{library, "cuEventElapsedTime"};

  Call<CaptureMode*> exchangeCaptureMode{library, "cuThreadExchangeStreamCaptureMode"};
  Call<StreamHandle, CaptureMode> beginCapture{library, "cuStreamBeginCapture_v2"};
  Call<StreamHandle, GraphHandle*> endCapture{library, "cuStreamEndCapture"};
  Call<GraphHandle> destroyGraph{library, "cuGraphDestroy"};
  Call<GraphExecHandle*, GraphHandle, std::uint64_t> instantiateGraph{library, "cuGraphInstantiateWithFlags"};
  Call<GraphExecHandle> destroyGraphExec{library, "cuGraphExecDestroy"};
  Call<GraphExecHandle, StreamHandle> launchGraph{library, "cuGraphLaunch"};

  /// The library, the code, the assembler's options and their count, and the loader's.
  Call<LibraryHandle*, const void*, const JitOption*, void**, unsigned, const int*, void**, unsigned> loadLibrary{
      library, "cuLibraryLoadData"};
  Call<LibraryHandle> unloadLibrary{library, "cuLibraryUnload"};
  Call<ModuleHandle*, LibraryHandle> moduleOf{library, "cuLibraryGetModule"};
  Call<FunctionHandle*, ModuleHandle, const char*> findFunction{library, "cuModuleGetFunction"};
  Call<int*, int, FunctionHandle> functionAttribute{library, "cuFuncGetAttribute"};
  Call<FunctionHandle, int, int> setFunctionAttribute{library, "cuFuncSetAttribute"};
  /// The function, the grid, the block, bytes of shared memory, the stream, the parameters, and null.
  Call<FunctionHandle, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, StreamHandle,
       const void* const*, void**>
      launch{library, "cuLaunchKernel"};
};

/// Throws std::runtime_error if the library is missing, or lacks a function.
const Api& cu();

/// While it lives, the thread's calls do not ruin a graph that the host captures meanwhile.
class RelaxedCaptures {
 public:
  RelaxedCaptures() { cu().exchangeCaptureMode.attempt(&mode_); }
  RelaxedCaptures(const RelaxedCaptures&) = delete;
  RelaxedCaptures& operator=(const RelaxedCaptures&) = delete;
  ~RelaxedCaptures() { cu().exchangeCaptureMode.attempt(&mode_); }

 private:
  CaptureMode mode_ = CaptureMode::Relaxed;
};

}  // namespace treadle::driver::cuda
