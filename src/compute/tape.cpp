#include "compute/tape.hpp"

#include <utility>

#include "compute/internals.hpp"

namespace treadle::compute {
namespace {

/// The time to plan grows with their square.
constexpr std::size_t kMostLaunches = 8192;

thread_local Tape* running = nullptr;
thread_local bool isPaused = false;

}  // namespace

Tape::Tape(std::span<const Array> inputs) {
  for (const Array& input : inputs) {
    slots_[&memoryOf(input)] = replay_.slots_.size();
    replay_.slots_.emplace_back();
  }
  running = this;
}

Tape::~Tape() { running = nullptr; }

std::optional<Replay> Tape::finish(std::span<const Array> outputs, const Device& device) {
  const Context& context = contextOf(device);
  std::optional<Replay> replay = finishForPool(outputs);
  // NVIDIA's own driver crashes as it releases sub-buffers that overlap.
  if (!replay || context.properties.mayBeNvidiasDriver) return std::nullopt;
  replay->plan(info<cl_uint>(context.device, CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8);
  if (std::cmp_greater(replay->workspaceBytes_, context.properties.maxAllocationBytes)) return std::nullopt;
  return replay;
}

std::optional<Replay> Tape::finishForPool(std::span<const Array> outputs) {
  running = nullptr;
  if (isSpoilt_) return std::nullopt;
  for (const Array& output : outputs) {
    const std::size_t slot = slotOf(memoryOf(output));
    replay_.slots_[slot].isScratch = false;
    replay_.outputs_.push_back({slot, {output.dtype(), output.shape()}});
  }
  for (Replay::Slot& slot : replay_.slots_) slot.isScratch = slot.isScratch && slot.first;
  return std::move(replay_);
}

bool Tape::madeAllOf(const Array& array) const {
  const auto found = slots_.find(&memoryOf(array));
  return found != slots_.end() && replay_.slots_[found->second].isScratch && array.isContiguous() &&
         std::cmp_equal(array.size() * sizeOf(array.dtype()), memoryOf(array).bytes());
}

Tape::Pause::Pause() : wasPaused_(std::exchange(isPaused, true)) {}
Tape::Pause::~Pause() { isPaused = wasPaused_; }

std::size_t Tape::slotOf(Allocation& memory) {
  const auto [found, isNew] = slots_.emplace(&memory, replay_.slots_.size());
  if (isNew) replay_.slots_.push_back({.memory = memory.shared_from_this()});
  return found->second;
}

void Tape::noteAllocation(const Allocation& memory, bool isPooled) {
  if (running == nullptr) return;
  // Another may have had its address.
  running->slots_.erase(&memory);
  if (isPaused || !isPooled) return;
  running->slots_[&memory] = running->replay_.slots_.size();
  running->replay_.slots_.push_back({.isScratch = true, .bytes = memory.bytes()});
}

void Tape::noteLaunch(const CompiledKernel& kernel, const Range& range, std::span<const Argument> arguments) {
  if (running == nullptr || isPaused || running->isSpoilt_) return;
  Replay& replay = running->replay_;
  Replay::Launch launch{&kernel, range};
  for (const Argument& argument : arguments) {
    Replay::Stored& stored = launch.arguments.emplace_back();
    stored.bytes = argument.bytes;
    stored.imageType = argument.imageType;
    if (const auto* value = static_cast<const std::byte*>(argument.value))
      stored.value.assign(value, value + argument.bytes);
    if (argument.memory == nullptr) continue;
    stored.slot = running->slotOf(*argument.memory);
    Replay::Slot& slot = replay.slots_[*stored.slot];
    slot.last = replay.launches_.size();
    slot.first = slot.first.value_or(slot.last);
  }
  replay.launches_.push_back(std::move(launch));
  if (replay.launches_.size() > kMostLaunches) spoil();
}

void Tape::noteTransfer() {
  if (!isPaused) spoil();
}

void Tape::spoil() {
  if (running != nullptr) running->isSpoilt_ = true;
}

}  // namespace treadle::compute
