#include "driver/core/storage.hpp"

#include <algorithm>

namespace treadle::driver {

Storage::Storage(std::size_t bytes, void* hostPointer)
    : owned_(hostPointer == nullptr ? HostMemory(bytes) : HostMemory()),
      host_(hostPointer == nullptr ? owned_.data() : static_cast<std::byte*>(hostPointer), bytes) {}

void Storage::makeCurrent(Device* device, Access access) {
  const std::scoped_lock lock(mutex_);
  Replica* target = device == nullptr || device->properties().usesHostMemory ? nullptr : &replicaOn(*device);
  bool& targetCurrent = target == nullptr ? hostCurrent_ : target->current;

  if (!targetCurrent && access != Access::Discard) {
    updateHost();
    if (target != nullptr) target->memory->upload(host_);
  }
  if (access != Access::Read) {
    hostCurrent_ = false;
    for (Replica& replica : replicas_) replica.current = false;
  }
  targetCurrent = true;
}

Storage::Replica& Storage::replicaOn(Device& device) {
  const auto found = std::ranges::find(replicas_, &device, &Replica::device);
  if (found != replicas_.end()) return *found;
  return replicas_.emplace_back(Replica{.device = &device, .memory = device.allocate(host_.size()), .current = false});
}

void Storage::updateHost() {
  if (hostCurrent_) return;
  std::ranges::find(replicas_, true, &Replica::current)->memory->download(host_);
  hostCurrent_ = true;
}

}  // namespace treadle::driver
