#include "compute/replay.hpp"

#include <algorithm>
#include <map>

#include "compute/integers.hpp"
#include "compute/internals.hpp"

namespace treadle::compute {
namespace {

/// By then the driver has tuned the kernels that take longest. It tunes none within a command buffer.
constexpr std::int64_t kRunsBeforeRecording = 32;

}  // namespace

// The largest first, each at the lowest place that is free for all of its life.
void Replay::plan(std::int64_t alignment) {
  std::vector<Slot*> waiting;
  for (Slot& slot : slots_) {
    if (slot.isScratch) waiting.push_back(&slot);
  }
  std::ranges::sort(waiting, std::greater(), &Slot::bytes);
  std::vector<const Slot*> placed;
  for (Slot* slot : waiting) {
    for (const Slot* other : placed) {
      if (other->last < slot->first || slot->last < other->first) continue;
      if (slot->offset + slot->bytes <= other->offset) break;
      slot->offset = std::max(slot->offset, roundUp(other->offset + other->bytes, alignment));
    }
    placed.insert(std::ranges::upper_bound(placed, slot->offset, {}, &Slot::offset), slot);
    workspaceBytes_ = std::max(workspaceBytes_, slot->offset + slot->bytes);
  }
}

void Replay::bind(const Array& workspace) {
  for (Slot& slot : slots_) {
    if (!slot.isScratch) continue;
    const cl_buffer_region region{static_cast<std::size_t>(slot.offset), static_cast<std::size_t>(slot.bytes)};
    const Handle<cl_mem> part(
        TREADLE_CREATE(clCreateSubBuffer, workspace.buffer(), 0, CL_BUFFER_CREATE_TYPE_REGION, &region));
    slot.memory = std::make_shared<Allocation>(queueOf(workspace.device()).context(), part.get());
  }
  boundTo_ = workspace.buffer();
}

void Replay::unbind() {
  for (Launch& launch : launches_) launch.recorded.reset();
  runs_ = 0;
  for (Slot& slot : slots_) {
    if (slot.isScratch) slot.memory.reset();
  }
  boundTo_ = nullptr;
}

std::vector<Allocation*> Replay::boundMemory() const {
  std::vector<Allocation*> memory(slots_.size());
  std::ranges::transform(slots_, memory.begin(), [](const Slot& slot) { return slot.memory.get(); });
  return memory;
}

std::vector<Argument> Replay::argumentsOf(const Launch& launch, std::span<Allocation* const> memory) {
  std::vector<Argument> arguments;
  arguments.reserve(launch.arguments.size());
  for (const auto& [slot, bytes, value, imageType] : launch.arguments)
    arguments.push_back({slot ? memory[*slot] : nullptr, bytes, value.empty() ? nullptr : value.data(), imageType});
  return arguments;
}

// The launches that use an input or an output have other arguments in each run, and stay as they are.
void Replay::record(Queue& queue) {
  const std::vector<Allocation*> memory = boundMemory();
  const auto changes = [&](const Launch& launch) {
    return std::ranges::any_of(launch.arguments,
                               [&](const Stored& each) { return each.slot && memory[*each.slot] == nullptr; });
  };
  for (auto first = launches_.begin(); first != launches_.end();) {
    const auto end = std::find_if(first, launches_.end(), changes);
    if (end - first > 1) {
      CommandBuffer commands(queue);
      for (const Launch& launch : std::span(first, end))
        commands.add(*launch.kernel, launch.range, argumentsOf(launch, memory));
      commands.finalize();
      first->recorded = std::move(commands);
      first->end = end - launches_.begin();
    }
    first = std::find_if_not(end, launches_.end(), changes);
  }
}

std::vector<Array> Replay::run(std::span<const Array> inputs, const Array& workspace) {
  Queue& queue = queueOf(workspace.device());
  if (boundTo_ != workspace.buffer()) bind(workspace);
  if (++runs_ == kRunsBeforeRecording && queue.context()->properties.isOwn) record(queue);

  std::vector<Allocation*> memory = boundMemory();
  std::vector<Array> results = bindEnds(memory, inputs, workspace.device());
  for (std::size_t index = 0; index < launches_.size();) {
    if (const Launch& launch = launches_[index++]; launch.recorded) {
      launch.recorded->run();
      index = launch.end;
    } else {
      queue.launch(*launch.kernel, launch.range, argumentsOf(launch, memory));
    }
  }
  return results;
}

std::vector<Array> Replay::runInPool(std::span<const Array> inputs, const Device& device) const {
  std::vector<Allocation*> memory = boundMemory();
  std::vector<Array> results = bindEnds(memory, inputs, device);
  std::map<std::size_t, Array> scratch;
  for (std::size_t index = 0; const Launch& launch : launches_) {
    for (const Stored& argument : launch.arguments) {
      if (!argument.slot || memory[*argument.slot] != nullptr) continue;
      const Array taken = Array::empty({slots_[*argument.slot].bytes}, DType::UInt8, device);
      memory[*argument.slot] = &memoryOf(taken);
      scratch.emplace(*argument.slot, taken);
    }
    queueOf(device).launch(*launch.kernel, launch.range, argumentsOf(launch, memory));
    std::erase_if(scratch, [&](const auto& each) { return slots_[each.first].last == index; });
    ++index;
  }
  return results;
}

bool Replay::keepsMemory() const {
  return std::ranges::any_of(slots_, [](const Slot& slot) { return slot.memory != nullptr; });
}

std::vector<Array> Replay::bindEnds(std::span<Allocation*> memory, std::span<const Array> inputs,
                                    const Device& device) const {
  std::ranges::transform(inputs, memory.begin(), [](const Array& input) { return &memoryOf(input); });
  std::vector<Array> results;
  results.reserve(outputs_.size());
  for (const auto& [slot, layout] : outputs_) {
    results.push_back(Array::empty(layout.shape, layout.dtype, device));
    memory[slot] = &memoryOf(results.back());
  }
  return results;
}

}  // namespace treadle::compute
