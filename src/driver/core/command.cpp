#include "driver/core/command.hpp"

namespace treadle::driver {
namespace {

void bring(const Ref<MemoryObject>& memory, Device* device, Access access) {
  if (!memory) return;
  // A view shares its storage with bytes that must be kept.
  const bool partial = memory->size() != memory->storage().host().size();
  memory->storage().makeCurrent(device, access == Access::Discard && partial ? Access::Write : access);
}

}  // namespace

void makeMemoryCurrent(const Command& command, Device& device) {
  if (const auto* migration = std::get_if<Migration>(&command)) {
    for (const auto& object : migration->objects)
      bring(object, migration->toHost ? nullptr : &device, migration->access);
  } else if (const auto* copy = std::get_if<Copy>(&command)) {
    bring(copy->source.memory, &device, Access::Read);
    bring(copy->target.memory, &device, Access::Write);
  } else if (const auto* fill = std::get_if<Fill>(&command)) {
    bring(fill->target.memory, &device, Access::Write);
  } else if (const auto* launch = std::get_if<KernelLaunch>(&command)) {
    for (const MemoryArgument& argument : launch->memory) {
      const bool readOnly = argument.memory && (argument.memory->flags() & CL_MEM_READ_ONLY);
      bring(argument.memory, &device, readOnly ? Access::Read : Access::Write);
    }
  } else if (const auto* call = std::get_if<HostCall>(&command)) {
    for (const auto& object : call->objects) bring(object, nullptr, Access::Write);
  }
}

}  // namespace treadle::driver
