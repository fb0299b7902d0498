/* Treadle's own extensions of OpenCL, for C and C++. docs/nvidia.md describes them.
 *
 * The ICD loader does not export these functions: get each with clGetExtensionFunctionAddressForPlatform, and cast it
 * to the type of its name that ends in _fn. */
#ifndef TREADLE_CL_EXT_H
#define TREADLE_CL_EXT_H

#include <CL/cl.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming, performance-enum-size): this is C, in OpenCL's style.
 */

/* cl_treadle_cuda_interop: memory and streams of a GPU's primary context. Whoever made them goes on owning them. */

/* A buffer that is the `size` bytes of device memory at `pointer`. The flags can only limit access. Its
 * CL_MEM_HOST_PTR is that pointer, from which a library learns how it is aligned and what it overlaps. */
cl_mem clCreateBufferFromCudaPointerTREADLE(cl_context context, cl_mem_flags flags, void* pointer, size_t size,
                                            cl_int* errorCode);
typedef cl_mem (*clCreateBufferFromCudaPointerTREADLE_fn)(cl_context, cl_mem_flags, void*, size_t, cl_int*);

/* The address of a buffer on a GPU. It holds as long as the buffer lives. */
cl_int clGetCudaPointerTREADLE(cl_mem buffer, cl_device_id device, void** pointer);
typedef cl_int (*clGetCudaPointerTREADLE_fn)(cl_mem, cl_device_id, void**);

/* An in-order queue whose commands go into `stream`: a CUstream or cudaStream_t, or null for the default stream. */
cl_command_queue clCreateCommandQueueFromCudaStreamTREADLE(cl_context context, cl_device_id device, void* stream,
                                                           cl_command_queue_properties properties, cl_int* errorCode);
typedef cl_command_queue (*clCreateCommandQueueFromCudaStreamTREADLE_fn)(cl_context, cl_device_id, void*,
                                                                         cl_command_queue_properties, cl_int*);

/* The stream of an in-order queue on a GPU. It holds as long as the queue lives. */
cl_int clGetCudaStreamTREADLE(cl_command_queue queue, void** stream);
typedef cl_int (*clGetCudaStreamTREADLE_fn)(cl_command_queue, void**);

/* cl_treadle_tensor_map: a kernel's argument of the type treadle_tensor_map, for cp.async.bulk.tensor. */

/* The values are those of CUDA's CUtensorMapDataType. */
enum {
  CL_TENSOR_UINT8_TREADLE,
  CL_TENSOR_UINT16_TREADLE,
  CL_TENSOR_UINT32_TREADLE,
  CL_TENSOR_INT32_TREADLE,
  CL_TENSOR_UINT64_TREADLE,
  CL_TENSOR_INT64_TREADLE,
  CL_TENSOR_FLOAT16_TREADLE,
  CL_TENSOR_FLOAT32_TREADLE,
  CL_TENSOR_FLOAT64_TREADLE,
  CL_TENSOR_BFLOAT16_TREADLE,
  CL_TENSOR_FLOAT32_FTZ_TREADLE,
  CL_TENSOR_TFLOAT32_TREADLE,
  CL_TENSOR_TFLOAT32_FTZ_TREADLE
};

/* Dimension 0 is contiguous. */
typedef struct {
  cl_uint element_type;
  cl_uint rank;          /* 1 to 5. */
  cl_ulong offset;       /* Of the first element in the buffer, in bytes: a multiple of 16. */
  cl_ulong extents[5];   /* In elements. */
  cl_ulong strides[4];   /* Of the dimensions from 1 on, in bytes: multiples of 16. */
  cl_uint box[5];        /* The extents of what one instruction copies: 1 to 256. Its rows are multiples of 16 bytes. */
  cl_uint swizzle_bytes; /* 0, or 32, 64 or 128, which a row of the box must not exceed. */
  cl_uint prefetch_bytes; /* The unit in which the L2 cache is filled: 0, 64, 128 or 256. */
  cl_bool fill_with_nan;  /* Otherwise what lies outside the tensor reads as 0. */
} cl_tensor_map_treadle;

cl_int clSetKernelArgTensorMapTREADLE(cl_kernel kernel, cl_uint index, cl_mem buffer, const cl_tensor_map_treadle* map);
typedef cl_int (*clSetKernelArgTensorMapTREADLE_fn)(cl_kernel, cl_uint, cl_mem, const cl_tensor_map_treadle*);

/* NOLINTEND(modernize-use-using, readability-identifier-naming, performance-enum-size) */

#ifdef __cplusplus
}
#endif

#endif
