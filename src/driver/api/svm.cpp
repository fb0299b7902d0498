// Entry points on shared virtual memory, which is the host's own: maps and migrations have nothing to move.
#include <bit>
#include <cstdint>

#include "driver/api/entry.hpp"
#include "driver/api/memory_checks.hpp"

using namespace treadle;
using namespace treadle::driver;

namespace {

using FreeFunction = void (*)(cl_command_queue queue, cl_uint count, void* pointers[], void* userData);

constexpr cl_uint kMaxSvmAlignment = 4096;

/// A range that starts in an allocation must end in it. Any other is plain host memory.
Place svmPlace(const Enqueue& enqueue, const void* pointer, size_t size) {
  Place place = hostPlace(pointer);
  if (const std::span<std::byte> allocation = enqueue.queue().context().svm().find(pointer); !allocation.empty()) {
    const size_t available = allocation.data() + allocation.size() - place.pointer;
    require(size <= available, CL_INVALID_VALUE, "the SVM allocation has only {} of the {} bytes", available, size);
  }
  return place;
}

void freeAll(Context& context, std::span<void* const> pointers) {
  for (const void* pointer : pointers) {
    if (pointer != nullptr && !context.svm().free(pointer)) {
      Context::report(&context, "a pointer to be freed is not the start of an SVM allocation of this context");
    }
  }
}

}  // namespace

void* clSVMAlloc(cl_context handle, cl_svm_mem_flags flags, size_t size, cl_uint alignment) {
  return guardCreate(handle, nullptr, [&] {
    auto& context = lookUp<Context>(handle);
    require(!(flags & (CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS)), CL_INVALID_VALUE,
            "only coarse-grain SVM is supported");
    require((flags & ~kKernelAccessFlags) == 0, CL_INVALID_VALUE, "{:#x} is not a valid set of SVM flags", flags);
    checkMemoryFlags(flags);
    require(size != 0 && size <= context.maxAllocationBytes(), CL_INVALID_VALUE,
            "the size, {}, is not between 1 and {}", size, context.maxAllocationBytes());
    require(std::popcount(alignment) <= 1 && alignment <= kMaxSvmAlignment, CL_INVALID_VALUE,
            "the alignment, {}, is not a power of two up to {}", alignment, kMaxSvmAlignment);
    return context.svm().allocate(size, alignment);
  });
}

void clSVMFree(cl_context context, void* pointer) {
  guard(context, [&] { freeAll(lookUp<Context>(context), {&pointer, 1}); });
}

cl_int clEnqueueSVMFree(cl_command_queue queue, cl_uint count, void* pointers[], FreeFunction freeFunction,
                        void* userData, cl_uint waitCount, const cl_event* waitList, cl_event* event) {
  return guard(queue, [&] {
    const Enqueue enqueue(queue, waitCount, waitList, event);
    require((pointers == nullptr) == (count == 0), CL_INVALID_VALUE,
            "the list of pointers must be null exactly if its length, {}, is 0", count);
    auto call = [=, &context = enqueue.queue().context(), list = std::vector(pointers, pointers + count)]() mutable {
      if (freeFunction != nullptr) {
        freeFunction(queue, count, list.data(), userData);
      } else {
        freeAll(context, list);
      }
    };
    enqueue.submit(CL_COMMAND_SVM_FREE, HostCall{std::move(call)});
  });
}

cl_int clEnqueueSVMMemcpy(cl_command_queue queue, cl_bool blocking, void* target, const void* source, size_t size,
                          cl_uint waitCount, const cl_event* waitList, cl_event* event) {
  return guard(queue, [&] {
    const Enqueue enqueue(queue, waitCount, waitList, event);
    Copy copy{
        .source = svmPlace(enqueue, source, size), .target = svmPlace(enqueue, target, size), .region = {size, 1, 1}};
    checkNoOverlap(copy);
    enqueue.submit(CL_COMMAND_SVM_MEMCPY, std::move(copy), blocking);
  });
}

cl_int clEnqueueSVMMemFill(cl_command_queue queue, void* pointer, const void* pattern, size_t patternSize, size_t size,
                           cl_uint waitCount, const cl_event* waitList, cl_event* event) {
  return guard(queue, [&] {
    const Enqueue enqueue(queue, waitCount, waitList, event);
    const auto address = reinterpret_cast<std::uintptr_t>(pointer);
    enqueue.submit(CL_COMMAND_SVM_MEMFILL, Fill{.target = svmPlace(enqueue, pointer, size),
                                                .region = {size, 1, 1},
                                                .pattern = checkPattern(pattern, patternSize, address, size)});
  });
}

cl_int clEnqueueSVMMap(cl_command_queue queue, cl_bool blocking, cl_map_flags flags, void* pointer, size_t size,
                       cl_uint waitCount, const cl_event* waitList, cl_event* event) {
  return guard(queue, [&] {
    const Enqueue enqueue(queue, waitCount, waitList, event);
    svmPlace(enqueue, pointer, size);
    require(size != 0, CL_INVALID_VALUE, "the size is 0");
    checkMapFlags(flags);
    enqueue.submit(CL_COMMAND_SVM_MAP, Marker{}, blocking);
  });
}

cl_int clEnqueueSVMUnmap(cl_command_queue queue, void* pointer, cl_uint waitCount, const cl_event* waitList,
                         cl_event* event) {
  return guard(queue, [&] {
    const Enqueue enqueue(queue, waitCount, waitList, event);
    require(pointer != nullptr, CL_INVALID_VALUE, "the pointer is null");
    enqueue.submit(CL_COMMAND_SVM_UNMAP, Marker{});
  });
}

cl_int clEnqueueSVMMigrateMem(cl_command_queue queue, cl_uint count, const void** pointers, const size_t* sizes,
                              cl_mem_migration_flags flags, cl_uint waitCount, const cl_event* waitList,
                              cl_event* event) {
  return guard(queue, [&] {
    const Enqueue enqueue(queue, waitCount, waitList, event);
    require(pointers != nullptr && count != 0, CL_INVALID_VALUE, "the list of pointers is empty");
    for (cl_uint i = 0; i < count; ++i) {
      require(!enqueue.queue().context().svm().find(pointers[i]).empty(), CL_INVALID_VALUE,
              "pointer {} is not in an SVM allocation of this context", i);
      svmPlace(enqueue, pointers[i], sizes == nullptr ? 0 : sizes[i]);
    }
    checkMigrationFlags(flags);
    enqueue.submit(CL_COMMAND_SVM_MIGRATE_MEM, Marker{});
  });
}
