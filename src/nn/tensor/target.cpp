#include "nn/tensor/target.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "compute/internals.hpp"
#include "compute/tape.hpp"

namespace treadle::nn {
namespace {

thread_local Target* current = nullptr;

}  // namespace

std::int32_t Faults::codeOf(const std::string& message) {
  auto found = std::ranges::find(messages_, message);
  if (found == messages_.end()) found = messages_.insert(found, message);
  return static_cast<std::int32_t>(found - messages_.begin()) + 1;
}

const Array& Faults::flag(const Device& device) {
  const compute::Tape::Pause pause;
  if (!flag_) flag_ = Array::from(std::array<std::int32_t, 1>{}, device);
  return *flag_;
}

void Faults::check() {
  if (!flag_) return;
  const compute::Tape::Pause pause;
  const std::int32_t code = flag_->toVector<std::int32_t>().front();
  if (code == 0) return;
  const std::int32_t none = 0;
  flag_->write(&none);
  throw std::invalid_argument(messages_.at(code - 1));
}

const compute::Properties& Target::properties() const { return compute::contextOf(device).properties; }

std::int64_t Target::lanes() const {
  constexpr std::int64_t kWarp = 32;
  return properties().isGpu ? kWarp : std::clamp<std::int64_t>(properties().vectorBytes / 4, 8, 16);
}

Target& target() { return *current; }

UsingTarget::UsingTarget(Target& chosen) : outer_(std::exchange(current, &chosen)) {}
UsingTarget::~UsingTarget() { current = outer_; }

InLayer::InLayer(std::string layer, bool varies) : layer_(std::move(layer)), varies_(varies) { exchange(); }
InLayer::~InLayer() { exchange(); }

void InLayer::exchange() {
  std::swap(layer_, current->layer);
  std::swap(varies_, current->varies);
  if (const auto recording = current->recording.lock()) recording->label(current->layer);
}

}  // namespace treadle::nn
