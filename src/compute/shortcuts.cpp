#include "compute/shortcuts.hpp"

#include "compute/internals.hpp"
#include "compute/tape.hpp"

namespace treadle::compute {
namespace {

constexpr std::size_t kMostKeyBytes = 4096;
constexpr std::size_t kMostShortcuts = 512;
/// Many calls are never repeated.
constexpr int kTapedCall = 2;

}  // namespace

void Signature::add(const Array& input) {
  add(input.dtype());
  addAll<std::int64_t>(input.shape());
  addAll<std::int64_t>(input.strides());
  add(input.offset());
  add(memoryOf(input).bytes());
  add(memoryOf(input).alignment());
  inputs_.push_back(input);
}

bool Signature::hasSeparateInputs() const {
  return std::ranges::all_of(inputs_, [this](const Array& input) {
    const auto sharesMemory = [&](const Array& other) { return &memoryOf(other) == &memoryOf(input); };
    return &queueOf(input.device()) == &queueOf(inputs_.front().device()) &&
           std::ranges::count_if(inputs_, sharesMemory) == 1;
  });
}

Array Signature::run(const std::function<Array()>& operation) const {
  if (inputs_.empty() || key_.size() > kMostKeyBytes || !hasSeparateInputs()) return operation();
  const Device& device = inputs_.front().device();
  Shortcuts& shortcuts = contextOf(device).shortcuts;
  const auto [calls, known] = shortcuts.visit(key_);
  if (known) return known->runInPool(inputs_, device).front();
  if (calls != kTapedCall) return operation();

  Tape tape(inputs_);
  Array result = operation();
  if (!tape.madeAllOf(result)) return result;
  std::optional<Replay> replay = tape.finishForPool({&result, 1});
  if (replay && !replay->keepsMemory()) shortcuts.keep(key_, std::move(*replay));
  return result;
}

Shortcuts::Known Shortcuts::visit(const std::string& key) {
  const std::scoped_lock lock(mutex_);
  if (known_.size() > kMostShortcuts) known_.clear();
  Known& known = known_[key];
  known.calls = std::min(known.calls, kTapedCall) + 1;
  return known;
}

void Shortcuts::keep(const std::string& key, Replay replay) {
  const std::scoped_lock lock(mutex_);
  known_[key].replay = std::make_shared<const Replay>(std::move(replay));
}

}  // namespace treadle::compute
