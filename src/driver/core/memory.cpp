#include "driver/core/memory.hpp"

#include <cstring>

namespace treadle::driver {

MemoryObject::MemoryObject(Context& context, cl_mem_object_type type, MemoryOptions options, std::size_t size)
    : ContextObject(context),
      storage_(std::make_shared<Storage>(size, options.flags & CL_MEM_USE_HOST_PTR ? options.hostPointer : nullptr)),
      type_(type),
      flags_(options.flags),
      properties_(std::move(options.properties)),
      size_(size) {}

MemoryObject::MemoryObject(MemoryObject& parent, cl_mem_object_type type, MemoryOptions options, std::size_t offset,
                           std::size_t size)
    : ContextObject(parent.context()),
      parent_(parent),
      storage_(parent.storage_),
      type_(type),
      flags_(options.flags),
      properties_(std::move(options.properties)),
      offset_(parent.offset_ + offset),
      size_(size) {}

void MemoryObject::addMapping(const void* pointer) {
  const std::scoped_lock lock(mutex_);
  mappings_.insert(pointer);
}

bool MemoryObject::removeMapping(const void* pointer) {
  const std::scoped_lock lock(mutex_);
  return !mappings_.extract(pointer).empty();
}

cl_uint MemoryObject::mappingCount() const {
  const std::scoped_lock lock(mutex_);
  return mappings_.size();
}

Buffer::Buffer(Context& context, const MemoryOptions& options, std::size_t size)
    : MemoryObject(context, CL_MEM_OBJECT_BUFFER, options, size) {
  if (options.flags & CL_MEM_COPY_HOST_PTR) std::memcpy(hostAddress(), options.hostPointer, size);
}

Buffer::Buffer(Buffer& parent, cl_mem_flags flags, std::size_t offset, std::size_t size)
    : MemoryObject(parent, CL_MEM_OBJECT_BUFFER, {.flags = flags}, offset, size) {}

}  // namespace treadle::driver
