// Entry points that make buffers, and those on memory objects of any kind.
#include "driver/api/entry.hpp"
#include "driver/api/info.hpp"
#include "driver/api/memory_checks.hpp"

using namespace treadle;
using namespace treadle::driver;

namespace {

cl_mem createBuffer(cl_context handle, const cl_mem_properties* list, cl_mem_flags flags, size_t size,
                    void* hostPointer) {
  auto& context = lookUp<Context>(handle);
  const MemoryOptions options{.flags = flags, .hostPointer = hostPointer, .properties = checkMemoryProperties(list)};
  checkMemoryFlags(flags);
  require(size != 0 && size <= context.maxAllocationBytes(), CL_INVALID_BUFFER_SIZE,
          "the size, {}, is not between 1 and {}", size, context.maxAllocationBytes());
  checkHostPointer(flags, hostPointer);
  if (const std::span<std::byte> svm = context.svm().find(hostPointer); !svm.empty()) {
    const size_t available = svm.data() + svm.size() - static_cast<std::byte*>(hostPointer);
    require(size <= available, CL_INVALID_BUFFER_SIZE, "the SVM allocation has only {} of the {} bytes", available,
            size);
  }
  return publish(makeRef<Buffer>(context, options, size));
}

}  // namespace

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void* hostPointer, cl_int* errorCode) {
  return guardCreate(context, errorCode, [&] { return createBuffer(context, nullptr, flags, size, hostPointer); });
}

cl_mem clCreateBufferWithProperties(cl_context context, const cl_mem_properties* list, cl_mem_flags flags, size_t size,
                                    void* hostPointer, cl_int* errorCode) {
  return guardCreate(context, errorCode, [&] { return createBuffer(context, list, flags, size, hostPointer); });
}

cl_mem clCreateSubBuffer(cl_mem handle, cl_mem_flags flags, cl_buffer_create_type type, const void* description,
                         cl_int* errorCode) {
  return guardCreate(handle, errorCode, [&] {
    Buffer& parent = lookUpBuffer(handle);
    require(parent.parent() == nullptr, CL_INVALID_MEM_OBJECT, "the buffer is itself a sub-buffer");
    const cl_mem_flags allFlags = inheritFlags(parent, flags);
    require(type == CL_BUFFER_CREATE_TYPE_REGION, CL_INVALID_VALUE, "{:#x} is not CL_BUFFER_CREATE_TYPE_REGION", type);
    require(description != nullptr, CL_INVALID_VALUE, "the region is null");
    const auto [origin, size] = *static_cast<const cl_buffer_region*>(description);
    checkRange(parent, origin, size);
    require(size != 0, CL_INVALID_BUFFER_SIZE, "the size is 0");
    require(origin % abi::kMaxAlignment == 0, CL_MISALIGNED_SUB_BUFFER_OFFSET,
            "the origin, {}, is not a multiple of {}", origin, abi::kMaxAlignment);
    return publish(makeRef<Buffer>(parent, allFlags, origin, size));
  });
}

cl_int clRetainMemObject(cl_mem memory) { return retainHandle<MemoryObject>(memory); }

cl_int clReleaseMemObject(cl_mem memory) { return releaseHandle<MemoryObject>(memory); }

cl_int clSetMemObjectDestructorCallback(cl_mem handle, void (*notify)(cl_mem, void*), void* userData) {
  return guard(handle, [&] {
    auto& memory = lookUp<MemoryObject>(handle);
    require(notify != nullptr, CL_INVALID_VALUE, "the callback is null");
    memory.destructorCallbacks().add([=] { notify(handle, userData); });
  });
}

cl_int clGetMemObjectInfo(cl_mem handle, cl_mem_info name, size_t capacity, void* answer, size_t* answerSize) {
  return guard(handle, [&] {
    const MemoryObject& memory = lookUp<MemoryObject>(handle);
    void* hostPointer = memory.flags() & CL_MEM_USE_HOST_PTR ? memory.hostAddress() : nullptr;
    if (memory.isBuffer() && memory.storage().foreignAddress() != nullptr)
      hostPointer = memory.storage().foreignAddress() + memory.offset();
    const InfoWriter info(capacity, answer, answerSize);
    switch (name) {
      case CL_MEM_TYPE:
        return info.value<cl_mem_object_type>(memory.type());
      case CL_MEM_FLAGS:
        return info.value<cl_mem_flags>(memory.flags());
      case CL_MEM_SIZE:
        return info.value<size_t>(memory.size());
      case CL_MEM_HOST_PTR:
        return info.value<void*>(hostPointer);
      case CL_MEM_MAP_COUNT:
        return info.value<cl_uint>(memory.mappingCount());
      case CL_MEM_REFERENCE_COUNT:
        return info.value<cl_uint>(memory.userReferences());
      case CL_MEM_CONTEXT:
        return info.value<cl_context>(memory.context().handle());
      case CL_MEM_ASSOCIATED_MEMOBJECT:
        return info.value<cl_mem>(memory.parent() == nullptr ? nullptr : memory.parent()->handle());
      case CL_MEM_OFFSET:
        return info.value<size_t>(memory.isBuffer() ? memory.offset() : 0);
      case CL_MEM_USES_SVM_POINTER:
        return info.boolean(!memory.context().svm().find(hostPointer).empty());
      case CL_MEM_PROPERTIES:
        return info.array<cl_mem_properties>(memory.properties());
      default:
        InfoWriter::unknown(name);
    }
  });
}

cl_int clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem handle, void* pointer, cl_uint waitCount,
                               const cl_event* waitList, cl_event* event) {
  return guard(queue, [&] {
    const Enqueue enqueue(queue, waitCount, waitList, event);
    auto& memory = lookUp<MemoryObject>(handle);
    enqueue.requireContext(memory.context(), "memory object");
    const std::optional<ByteRange> mapped = memory.removeMapping(pointer);
    require(mapped.has_value(), CL_INVALID_VALUE, "the object is not mapped at {}", pointer);
    // A map is the host's copy itself, so nothing may move that another map could cover by the time that this runs. An
    // image would move whole, and so waits until it is used.
    const bool moves = enqueue.context().needsReplicas() && memory.isBuffer() && memory.mappingCount() == 0;
    enqueue.submit(CL_COMMAND_UNMAP_MEM_OBJECT,
                   moves ? Command(Migration{.objects = {Ref(memory)}, .part = mapped}) : Marker{});
  });
}

cl_int clEnqueueMigrateMemObjects(cl_command_queue queue, cl_uint count, const cl_mem* handles,
                                  cl_mem_migration_flags flags, cl_uint waitCount, const cl_event* waitList,
                                  cl_event* event) {
  return guard(queue, [&] {
    const Enqueue enqueue(queue, waitCount, waitList, event);
    require(handles != nullptr && count != 0, CL_INVALID_VALUE, "the list of memory objects is empty");
    Migration migration{.toHost = (flags & CL_MIGRATE_MEM_OBJECT_HOST) != 0};
    for (MemoryObject* memory : lookUpAll<MemoryObject>(handles, count)) {
      enqueue.requireContext(memory->context(), "memory object");
      migration.objects.emplace_back(memory);
    }
    migration.access = checkMigrationFlags(flags);
    enqueue.submit(CL_COMMAND_MIGRATE_MEM_OBJECTS, std::move(migration));
  });
}
