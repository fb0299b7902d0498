#include "driver/core/storage.hpp"

#include <algorithm>

namespace treadle::driver {
namespace {

HostMemory allocateOnHost(const Context& context, cl_mem_flags flags, std::size_t bytes) {
  if (flags & CL_MEM_USE_HOST_PTR) return {};
  if (flags & CL_MEM_ALLOC_HOST_PTR) return context.allocateShared(bytes);
  return context.needsReplicas() ? HostMemory::reserve(bytes) : HostMemory(bytes);
}

}  // namespace

Storage::Storage(Context& context, const MemoryOptions& options, std::size_t bytes, std::optional<ImageLayout> image)
    : image_(image), owned_(allocateOnHost(context, options.flags, bytes)), host_(owned_.data(), owned_.size()) {
  if (options.flags & CL_MEM_USE_HOST_PTR) {
    host_ = {static_cast<std::byte*>(options.hostPointer), bytes};
    currentOnHost_.add({0, bytes});
    isShared_ = !image && !context.svm().find(options.hostPointer).empty();
  }
  // Pinned memory often serves only to stage transfers.
  if (!(options.flags & CL_MEM_ALLOC_HOST_PTR)) replicaOn(context.onlyDevice());
}

Storage::Storage(Device& device, std::unique_ptr<DeviceMemory> memory, std::span<std::byte> foreign)
    : owned_(HostMemory::reserve(foreign.size())),
      host_(owned_.data(), foreign.size()),
      foreignAddress_(foreign.data()) {
  replicas_.push_back({.device = &device, .memory = std::move(memory)});
  lend(device);
}

void Storage::initialize(Device* device, const std::byte* contents) {
  const ByteRange all{0, host_.size()};
  makeCurrent(device, all, Access::Discard);
  if (DeviceMemory* memory = device == nullptr ? nullptr : memoryOn(*device)) {
    memory->upload(contents, all);
  } else {
    std::copy_n(contents, host_.size(), host_.data());
  }
}

void Storage::makeCurrent(Device* device, ByteRange range, Access access) {
  if (const ByteRange all{0, host_.size()}; image_ && range != all) {
    range = all;
    if (access == Access::Discard) access = Access::Write;
  }
  const std::scoped_lock lock(mutex_);
  Replica* target = replicaOn(device);
  RangeSet& current = target == nullptr ? currentOnHost_ : target->current;

  for (const Replica& replica : replicas_) {
    if (!replica.isLent || &replica == target) continue;
    for (const ByteRange part : replica.current.within(range)) invalidateAllBut(&replica, part);
  }
  if (access != Access::Discard) {
    if (target != nullptr) fetchDirectly(*target, range);
    for (const ByteRange gap : current.gapsIn(range)) {
      updateHost(gap);
      if (target == nullptr) continue;
      for (const ByteRange part : currentOnHost_.within(gap)) target->memory->upload(host_.data(), part);
    }
  }
  if (access != Access::Read) invalidateAllBut(target, range);
  current.add(range);
}

DeviceMemory* Storage::memoryOn(Device& device) {
  const std::scoped_lock lock(mutex_);
  const Replica* replica = replicaOn(&device);
  return replica == nullptr ? nullptr : replica->memory.get();
}

void Storage::lend(Device& device) {
  makeCurrent(&device, {0, host_.size()}, Access::Write);
  const std::scoped_lock lock(mutex_);
  if (Replica* replica = replicaOn(&device)) replica->isLent = true;
}

Storage::Replica* Storage::replicaOn(Device* device) {
  if (device == nullptr || device->properties().usesHostMemory || isShared_) return nullptr;
  const auto found = std::ranges::find(replicas_, device, &Replica::device);
  if (found != replicas_.end()) return &*found;
  replicas_.push_back({.device = device, .memory = device->allocate(host_.size(), image_ ? &*image_ : nullptr)});
  return &replicas_.back();
}

void Storage::fetchDirectly(Replica& target, ByteRange range) {
  for (const Replica& source : replicas_) {
    if (&source == &target) continue;
    for (const ByteRange gap : target.current.gapsIn(range)) {
      for (const ByteRange part : source.current.within(gap)) {
        if (target.memory->fetch(*source.memory, part)) target.current.add(part);
      }
    }
  }
}

void Storage::updateHost(ByteRange range) {
  for (const Replica& replica : replicas_) {
    for (const ByteRange gap : currentOnHost_.gapsIn(range)) {
      for (const ByteRange part : replica.current.within(gap)) {
        replica.memory->download(host_.data(), part);
        currentOnHost_.add(part);
      }
    }
  }
}

void Storage::invalidateAllBut(const Replica* kept, ByteRange range) {
  if (kept != nullptr) currentOnHost_.remove(range);
  for (Replica& replica : replicas_) {
    if (&replica != kept) replica.current.remove(range);
  }
}

}  // namespace treadle::driver
